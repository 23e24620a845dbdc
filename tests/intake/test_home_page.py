import pytest

from subjects.models import Subject
from tests.support.published import fill, publish, report, words

pytestmark = pytest.mark.usefixtures("wikidata")


@pytest.fixture
def reports():
    publish(report(subject=Subject.objects.create(name="Ørsted", aliases=["DONG Energy"])))
    publish(fill(report("Tern Rail")))


def test_an_empty_install_says_how_to_make_a_first_report(client):
    assert "reliability demo" in words(client.get("/"))


def test_recent_reports_come_latest_first_with_their_scores_and_the_notice(client, reports):
    page = words(client.get("/"))
    assert page.index("Tern Rail") < page.index("likely between 40 and 79") < page.index("Ørsted")
    assert page.count("Machine-generated and unreviewed (local engine)") == 2


@pytest.mark.parametrize("query", ["orsted", "ØRSTED A/S", "orstde", "  dong energy\r\n"])
def test_a_search_lists_the_subject_that_was_meant_and_no_other(client, reports, query):
    response = client.get("/", {"q": query})
    assert 'href="/subjects/orsted/"' in response.text
    assert "Tern Rail" not in response.text


def test_a_search_with_no_match_says_so_and_keeps_what_was_typed(client, reports):
    response = client.get("/", {"q": "Zinc <Works>"})
    assert "There is no report on “Zinc <Works>”" in words(response)
    assert 'value="Zinc &lt;Works&gt;"' in response.text


@pytest.mark.parametrize(
    ("query", "message"),
    [("tern " * 2000, "200 characters or fewer"), ("tern\0", "hidden character")],
    ids=["too long", "NUL"],
)
def test_a_bad_search_gets_its_error_in_the_summary_and_at_the_field(client, query, message):
    response = client.get("/", {"q": query})
    assert words(response).count(message) == 2
    assert 'href="#id_q"' in response.text


def test_a_subject_is_listed_once_however_many_editions_it_has(client):
    tern = report()
    publish(tern)
    publish(tern, size=15)
    assert words(client.get("/", {"q": "tern"})).count("Tern Rail") == 1
