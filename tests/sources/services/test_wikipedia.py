import pytest

from sources.net.fetcher import Fetcher
from sources.services import mediawiki
from sources.services.results import Result
from sources.services.wikipedia import Wikipedia
from sources.web import Outage, SourceError
from tests.support import services
from tests.support.internet import Reply, json_reply
from tests.support.services import WIKIPEDIA_URL


@pytest.fixture
def wikipedia(fetcher):
    return Wikipedia(fetcher, gap=0)


@pytest.fixture
def cited(internet, wikipedia):
    def cited(links, title="Norvik", limit=50, **options):
        services.wikipedia(internet, None, {"Norvik": links}.get, **options)
        return [result.url for result in wikipedia.cited(title, limit=limit)]

    return cited


def test_an_article_has_wikipedias_own_address_and_no_date(internet, wikipedia):
    title = "Nørvik & Co? (firm)"
    services.wikipedia(internet, lambda query: [("", title)])
    assert wikipedia.search("norvik", limit=5) == [
        Result("https://en.wikipedia.org/wiki/N%C3%B8rvik_%26_Co%3F_(firm)", title)
    ]


def test_a_search_continues_until_the_limit(internet, wikipedia):
    services.wikipedia(internet, lambda query: [("", name) for name in "ABCDEFG"], page_size=2)
    assert [result.title for result in wikipedia.search("norvik", limit=5)] == list("ABCDE")
    assert len(internet.requests) == 3


def test_links_are_followed_through_a_redirect_and_every_page(cited):
    links = [f"https://news.example/{n}" for n in range(5)]
    assert cited(links, "Norvik ASA", redirects={"Norvik ASA": "Norvik"}, page_size=2) == links


def test_a_missing_article_or_one_without_links_cites_nothing(cited):
    assert cited([]) == []
    assert cited(["https://news.example/"], "Other") == []


def test_an_archived_link_becomes_its_original(cited):
    assert cited(
        [
            "https://web.archive.org/web/20190304090000/https://a.example/plan?year=2019",
            "https://a.example/plan?year=2019#page=3",
            "//web.archive.org/web/2019id_/http:/b.example/",
            "http://web.archive.org/web/20190304090000/c.example/x",
            "https://archive.today/2019.03.04-090000/https://d.example/",
            "//e.example/news",
        ]
    ) == [
        "https://a.example/plan?year=2019",
        "http://b.example/",
        "http://c.example/x",
        "https://d.example/",
        "https://e.example/news",
    ]


def test_catalogues_and_social_sites_are_dropped_before_the_limit_is_applied(cited):
    dropped = [
        "https://doi.org/10.0000/x",
        "https://www.worldcat.org/oclc/0",
        "https://id.loc.gov/authorities/n0",
        "https://uk.linkedin.com/company/norvik",
        "https://web.archive.org/web/2019/https://twitter.com/norvik",
        "https://archive.ph/abcde",
        "mailto:post@norvik.example",
    ]
    kept = ["https://doi.org.example/", "https://blog.x.com/a", "https://a.example/doi.org/"]
    assert cited([*dropped, *kept, "https://late.example/"], limit=3) == kept


@pytest.mark.parametrize(
    "reply",
    [
        Reply("", 429),
        Reply("", 503),
        Reply("<html>"),
        json_reply({"batchcomplete": True}),
        json_reply({"query": {"pages": []}}),
        json_reply({"query": {"pages": [{"title": "Norvik", "extlinks": [{"*": "//a.example"}]}]}}),
        json_reply({"query": {"pages": [{"title": "Norvik"}]}, "continue": "soon"}),
    ],
)
def test_a_failure_is_never_an_article_that_cites_nothing(cited, reply):
    with pytest.raises(Outage):
        cited(reply)


def test_links_that_come_too_late_are_an_outage(internet, storage, network):
    internet.serve(WIKIPEDIA_URL, Reply('{"query": {"pages": [{"title": "Norvik"}]}}', delay=2))
    hasty = Fetcher(storage=storage, contact="", network=network, timeout=0.05)
    with pytest.raises(Outage):
        Wikipedia(hasty, gap=0).cited("Norvik", limit=5)


@pytest.mark.parametrize(("sent", "shown"), [("maxlag", "maxlag"), ("<b>Buy now", "unnamed")])
def test_an_error_sent_as_a_success_is_an_outage_with_its_code(internet, fetcher, sent, shown):
    internet.serve(WIKIPEDIA_URL, json_reply({"error": {"code": sent}}))
    with pytest.raises(mediawiki.ApiError, match=shown) as caught:
        mediawiki.ask(fetcher, WIKIPEDIA_URL, {}, service="Wikipedia", gap=0)
    assert caught.value.code == shown


def test_a_refused_user_agent_tells_the_operator_to_give_a_contact(internet, wikipedia):
    internet.serve(WIKIPEDIA_URL, Reply("Please set a user-agent.", 403))
    with pytest.raises(SourceError, match="RELIABILITY_CONTACT"):
        wikipedia.search("norvik", limit=5)


def test_the_pace_stays_under_wikimedias_limits():
    assert 60 / mediawiki.gap_for(identified=False) < 10 < 60 / mediawiki.gap_for(identified=True)
    assert 60 / mediawiki.gap_for(identified=True) < 200
