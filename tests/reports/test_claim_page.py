import re
from datetime import date

import pytest

from method.statements import Status
from tests.support.published import checked, document, publish, report, statement, words

pytestmark = pytest.mark.django_db
QUOTE = "We hope to open it in June."


@pytest.fixture
def tern():
    return report(model_revisions={"maker/reader": "f00d"})


@pytest.fixture
def page_of(client, tern):
    def get(claim):
        publish(tern)
        return client.get(f"/claims/{claim.public_id}/")

    return get


def test_a_claims_page_holds_all_that_led_to_its_verdict_in_order(tern, page_of):
    claim = checked(
        tern,
        QUOTE,
        "true",
        "true",
        "mixed",
        headings=["Plans", "The coast line"],
        restatement="Tern Rail will open the coast line in June 2022.",
        speaker="The chair",
        hedge="hope to",
        due=date(2022, 6, 30),
        evidence=[{"context": "The coast line"}],
    )
    response = page_of(claim)
    parts = [
        "A promise by Tern Rail",
        "Plans › The coast line",
        "Our plans 4 March 2021",
        "will open the coast line",
        "The chair",
        "“hope to”",
        "Due30 June 2022",
        "On time",
        "2 of 3 judges",
        "votes differed",
        "Confidence 60%",
        "Machine-generated and unreviewed. The local engine",
        f"Fixed on {claim.test.fixed_at.day} {claim.test.fixed_at:%B %Y at %H:%M:%S} UTC",
        "What mostly_false would take.",
        "Context: The coast line The line opened on Monday.",
        "Third Mixed 90% confident",
        "0.1.0+0a1b2c3d",
        "maker/reader at f00d",
    ]
    assert sorted(parts, key=words(response).index) == parts
    assert f"busy year. <mark>{QUOTE}</mark> More will" in response.text


def test_evidence_is_in_date_order_and_keeps_the_numbers_that_judges_cite(tern, page_of):
    evidence = [
        {"document": document("https://example.net/undated", published=None)},
        {},
        {"dated": date(2021, 9, 1)},
    ]
    claim = checked(tern, QUOTE, "true", evidence=evidence, reasoning="See [3][1], not [9].")
    html = page_of(claim).text
    assert re.findall(r'id="evidence-(\d)"', html) == ["3", "2", "1"]
    assert re.findall(r'href="#evidence-(\d)"', html) == ["3", "1"] * 3


@pytest.mark.parametrize(
    ("item", "label"),
    [
        ({"relation": "own"}, "The subject’s own page"),
        ({"relation": "affiliated"}, "Affiliated with the subject"),
        ({"relation": "independent"}, "Independent source"),
        ({"stance": "contradicts"}, "Against the claim"),
        ({"verified": False}, "Unverified Not found in the stored page"),
    ],
)
def test_evidence_says_how_it_stands(tern, page_of, item, label):
    assert label in words(page_of(checked(tern, QUOTE, "true", evidence=[item])))


def test_with_no_evidence_the_page_says_that_no_judge_was_asked(tern, page_of):
    page = words(page_of(checked(tern, QUOTE)))
    assert "no judge was asked" in page
    assert "The judges" not in page
    assert "Confidence" not in page


@pytest.mark.parametrize("status", [status for status in Status if status != "checked"])
def test_every_statement_has_a_page_that_explains_its_status(tern, page_of, status):
    page = words(page_of(statement(tern, QUOTE, status)))
    assert f"Not scored {status.label} {status.meaning}" in page


def test_an_unverified_quote_is_marked_so_and_not_put_in_the_subjects_mouth(tern, page_of):
    response = page_of(statement(tern, QUOTE, "unverified_quote"))
    assert "Unverified words attributed to Tern Rail" in words(response)
    assert "unverified" in re.search("<title>.*</title>", response.text)[0]


def test_a_repeat_and_the_claim_that_counts_link_to_each_other(tern, page_of):
    claim = checked(tern, QUOTE, "true")
    repeat = statement(tern, "It opens in June.", "repeat", repeat_of=claim)
    assert f'href="/claims/{claim.public_id}/"' in page_of(repeat).text
    assert f'href="/claims/{repeat.public_id}/"' in page_of(claim).text


def test_a_claim_keeps_its_address_when_a_newer_report_leaves_it_out(client, tern):
    claim = checked(tern, QUOTE, "true")
    publish(tern)
    publish(report(subject=tern.subject, as_of=date(2026, 1, 1)))
    assert "This belongs to edition 1." in words(client.get(f"/claims/{claim.public_id}/"))
