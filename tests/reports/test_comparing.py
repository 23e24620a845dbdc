import re
from datetime import date
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from reports.models import Edition
from subjects.models import Subject
from tests.support.published import checked, publish, report, words

pytestmark = pytest.mark.django_db

NONE = dict.fromkeys(("score", "low", "high")) | {"checked": 0, "confidence": "none", "reasons": ""}


def edition(name, low=40, high=60, *, number=1, cause="sample", **fields):
    subject = fields.pop("subject", None) or Subject.objects.get_or_create(name=name)[0]
    made = report(subject=subject, **fields)
    score = {"checked": 9, "score": (low + high) // 2, "low": low, "high": high}
    score = NONE | score | {"confidence": "low"}
    return Edition.objects.create(
        report=made,
        number=number,
        cause=cause,
        size=made.size,
        documents_read=made.size,
        candidates_found=20,
        scores={"factual": NONE, "promise": score, "prediction": NONE, "overall": score},
    )


def compared(client, *subjects):
    return client.get("/compare/", {"subject": subjects})


def typed(client, *names):
    return client.get("/compare/", {f"name{n}": name for n, name in enumerate(names, start=1)})


def test_subjects_are_in_order_of_name_and_each_pair_is_told_apart_or_not(client):
    edition("Auk", 45, 70), edition("Brant", 10, 44), edition("Coot", 70, 95)
    page = words(compared(client, "coot", "auk", "brant"))
    assert page.index("Auk: 57, likely") < page.index("Brant: 27,") < page.index("Coot: 82,")
    assert "The record can’t tell Auk and Coot apart" in page
    assert "The records of Auk and Brant differ" in page
    assert "Auk: insufficient record" in page
    assert "Nothing can be compared here" in page
    assert page.count("Machine-generated and unreviewed (local engine).") == 3
    assert "not made alike" not in page


@pytest.mark.parametrize(
    ("fields", "said", "blurs"),
    [
        ({"engine": "hosted"}, "The engines differ", True),
        ({"method_version": "0.2.0+ffffffff"}, "The method versions differ", True),
        ({"as_of": date(2023, 1, 9)}, "Auk: 1 February 2025; Brant: 9 January 2023.", False),
        ({"size": 15}, "The depths differ", False),
    ],
)
def test_reports_that_were_not_made_alike_say_so(client, fields, said, blurs):
    edition("Auk", 10, 30), edition("Brant", 70, 90, **fields)
    page = words(compared(client, "auk", "brant"))
    assert said in page
    assert ("the gap may come from" in page) == blurs
    assert ("The records of Auk and Brant differ" in page) != blurs


def test_a_pinned_comparison_stays_what_it_was(client):
    edition("Auk"), edition("Brant")
    pinned = compared(client, "auk", "brant").context["pinned"]
    assert pinned.endswith("/compare/?subject=auk@1&subject=brant@1")
    edition("Auk", 80, 90, number=2)
    page = words(client.get(pinned))
    assert "Auk: 50," in page
    assert "Not current" in page
    assert "Auk: 85," in words(compared(client, "auk", "brant"))


def test_a_held_score_is_neither_compared_nor_charted(client, settings):
    settings.RELIABILITY_HELD_ENGINES = {"local"}
    made = report("Auk")
    for number in range(5):
        checked(made, f"We will open line {number}.", "false")
    publish(made), edition("Auk", number=2), edition("Brant")
    page = words(compared(client, "auk@1", "brant"))
    assert "Auk: held for review" in page
    assert "Auk: 22" not in page
    assert "Auk and Brant d" not in page
    response = client.get("/subjects/auk/")
    assert [len(chart.marks) for chart in response.context["history"].charts] == [1, 1]
    assert "Held for review" in words(response)


def test_names_aliases_and_pasted_addresses_lead_to_one_address(client):
    edition("Åuk Ltd"), edition("Coot")
    edition("", subject=Subject.objects.create(name="Brant", aliases=["BG"]))
    response = typed(
        client, "https://example.org/subjects/coot/editions/1/#claims", "", " AUK", "bg"
    )
    assert response.url == "/compare/?subject=auk-ltd&subject=brant&subject=coot@1"
    form = client.get(response.url).context["form"]
    assert typed(client, *(field.value() or "" for field in form)).url == response.url


@pytest.mark.parametrize(
    ("names", "error"),
    [
        (["Auk", ""], "Name at least 2 subjects"),
        (["", ""], "Name at least 2 subjects"),
        (["Auk", "B", "C", "D", "E"], "At most 4 subjects"),
        (["Auk", "<b>Dodo</b>"], "No subject with a published report is called “<b>Dodo</b>”"),
        (["Auk", "auk"], "Auk is named twice"),
        (["Auk", "x" * 401], "too long"),
        (["Auk", "a\0b"], "Null characters"),
    ],
)
def test_a_bad_choice_is_named_and_what_was_typed_is_kept(client, names, error):
    edition("Auk")
    response = typed(client, *names)
    assert response.status_code == 400
    assert error in words(response)
    assert [field.value() for field in response.context["form"]][:2] == names[:2]
    assert "<b>" not in response.text


@pytest.mark.parametrize("other", ["dodo", "auk@1", "brant@2", "brant@" + "9" * 30, "a b", "gone"])
def test_a_bad_address_shows_no_comparison(client, other):
    edition("Auk"), edition("Brant"), edition("Gone")
    Subject.objects.filter(name="Gone").update(consent_withdrawn_on=date(2025, 3, 1))
    response = compared(client, "auk", other)
    assert response.status_code == 400
    assert "likely between" not in response.text
    assert "Gone" not in response.text + typed(client, "Auk", "gon").text


@pytest.mark.parametrize(("name", "offered"), [("Bratn", ["brant"]), ("Coot", ["coot", "coot-2"])])
def test_a_near_miss_or_a_shared_name_is_offered_and_never_guessed(client, name, offered):
    edition("Auk"), edition("Brant")
    for item in ("Q1", "Q2"):
        edition("", subject=Subject.objects.create(name="Coot", wikidata_id=item))
    links = re.findall(r'href="(/compare/\?name[^"]+)"', typed(client, "Auk", name).text)
    reached = sorted(client.get(unescape(link)).url for link in links)
    assert reached == [f"/compare/?subject=auk&subject={slug}" for slug in offered]


def test_a_report_starts_a_comparison_with_its_subject_filled_in(client):
    edition("Auk")
    page = client.get("/subjects/auk/").text
    assert 'href="/compare/?subject=auk"' in page
    assert "Scores by edition" not in page
    response = compared(client, "auk")
    assert response.status_code == 200
    assert 'value="Auk"' in response.text


def test_the_latest_editions_are_charted_and_all_are_listed_with_no_more_queries(client):
    def visit():
        with CaptureQueriesContext(connection) as queries:
            return client.get("/subjects/auk/"), len(queries)

    edition("Auk"), edition("Auk", number=2)
    few = visit()[1]
    for number in range(3, 62):
        edition("Auk", number=number)
    edition("Auk", 70, 90, number=62, cause="follow_up", engine="hosted")
    response, many = visit()
    history, page = response.context["history"], words(response)
    assert many == few
    assert len(history.charts[1].marks) == 60
    assert len(history.method_changes) == 1
    assert 'y1="10%" y2="30%"/><circle cx="99.17%" cy="20%"' in response.text
    assert "Edition 62 (current), as of 1 February 2025 After a follow-up" in page
    assert "80 70 to 90" in page
    assert "The charts begin at edition 3" in page
    assert page.count(", as of 1 February 2025 A") == 62
