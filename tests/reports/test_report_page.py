import re
from html import unescape

import pytest

from tests.support.published import checked, filled_edition, publish, report, words

pytestmark = pytest.mark.django_db
PAGE = "/subjects/tern-rail/"


@pytest.fixture
def edition():
    return filled_edition()


def listed(response):
    return re.findall(r'href="/claims/\w+/">([^<]+)', response.text)


def test_the_parts_of_a_report_come_in_their_order(client, edition):
    page = words(client.get(PAGE))
    parts = [
        "Tern Rail As of 1 February 2025",
        "Machine-generated and unreviewed. The local engine",
        "60, likely between 40 and 79.",
        "Low confidence: 6 checked claims. 6 resolved promises",
        "Overall, a weaker signal 60",
        "90% of 10 statements",
        "We will open line 1",
        "We will repaint the depot",
        "8 of the 12 documents found",
        "0.1.0+0a1b2c3d",
    ]
    assert sorted(parts, key=page.index) == parts


def test_a_kind_with_under_five_claims_has_no_number_and_no_bar(client, edition):
    response = client.get(PAGE)
    assert words(response).count("Insufficient record") == 2
    assert re.findall(r'class="band" x1="(\d+)%" x2="(\d+)%"', response.text) == [("40", "79")]


def test_a_score_leads_to_the_very_claims_that_made_it(client, edition):
    link = re.search(r'href="([^"#]+)#claims">See the 6 resolved promises', client.get(PAGE).text)
    claims = listed(client.get(PAGE + unescape(link[1])))
    assert claims == [f"We will open line {number} in 2022." for number in range(1, 7)]


@pytest.mark.parametrize(
    ("filters", "count"),
    [
        ({"kind": "", "answer": ""}, 8),
        ({"kind": "promise"}, 7),
        ({"kind": " Factual "}, 1),
        ({"answer": "false"}, 2),
        ({"answer": "unresolvable"}, 1),
        ({"kind": "factual", "answer": "false"}, 0),
    ],
)
def test_claims_are_filtered_by_kind_and_answer(client, edition, filters, count):
    response = client.get(PAGE, filters)
    assert len(listed(response)) == count
    assert ("No claim matches" in response.text) == (count == 0)


def test_an_unknown_filter_gets_an_error_and_hides_nothing(client, edition):
    response = client.get(PAGE, {"kind": "rumour\0"})
    assert "Choose the kind from the list." in words(response)
    assert len(listed(response)) == 8


def test_an_unreadable_document_is_mentioned_with_its_reason(client, edition):
    page = words(client.get(PAGE))
    assert "Of those drawn, 1 could not be read" in page
    assert "The page holds no text." in page


def test_a_report_with_no_statements_says_so(client):
    publish(report())
    page = words(client.get(PAGE))
    assert "No statements were found" in page
    assert "None" not in page


def test_an_earlier_edition_keeps_its_address_and_points_to_the_current_one(client, edition):
    checked(edition.report, "We will add a night train in 2023.", "true")
    publish(edition.report, size=15)
    earlier, current = words(client.get(f"{PAGE}editions/1/")), words(client.get(PAGE))
    assert "Read the current report" in earlier
    assert "night train" not in earlier
    assert "Read the current report" not in current
    assert "night train" in current
    assert f"http://testserver{PAGE}editions/2/" in current
