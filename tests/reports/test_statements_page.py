import pytest

from method.statements import Status
from tests.support.published import filled_edition, publish, report, statement, words

pytestmark = pytest.mark.django_db
PAGE = "/subjects/tern-rail/editions/1/statements/"


def test_unscored_statements_are_grouped_under_the_meaning_of_their_status(client):
    filled_edition()
    page = words(client.get(PAGE))
    parts = [Status.NOT_YET_DUE.meaning, "We will electrify", Status.OPINION.meaning, "lovely"]
    assert sorted(parts, key=page.index) == parts
    assert "We will open line" not in page


def test_an_unverified_quote_carries_its_mark_in_the_list(client):
    tern = report()
    statement(tern, "We will fly.", "unverified_quote")
    publish(tern)
    assert "We will fly. Unverified" in words(client.get(PAGE))


@pytest.mark.parametrize(("page", "count"), [("", 50), ("2", 10), ("999", 10), ("two", 50)])
def test_a_long_list_is_paged_and_keeps_its_filter(client, page, count):
    tern = report()
    statement(tern, "Trains are lovely.", "opinion")
    for number in range(60):
        statement(tern, f"Things will improve, part {number}.", "vague")
    publish(tern)
    response = client.get(PAGE, {"status": "vague", "page": page})
    assert response.text.count('href="/claims/') == count
    assert "?status=vague&amp;page=" in response.text
