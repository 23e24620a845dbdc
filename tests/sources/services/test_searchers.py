"""What every search service's client must do alike."""

from dataclasses import dataclass
from datetime import date

import pytest

from sources.net.fetcher import Fetcher
from sources.services.brave import Brave
from sources.services.results import Result
from sources.services.searxng import SearXNG
from sources.services.tavily import Tavily
from sources.services.wikipedia import Wikipedia
from sources.web import Outage
from tests.support import services
from tests.support.internet import Reply, json_reply


@dataclass
class Service:
    serve: object
    client: object
    reply_with: object  # its reply around a list of hits


SERVICES = {
    "tavily": Service(
        services.tavily,
        lambda fetcher: Tavily(fetcher, key=services.TAVILY_KEY, gap=0),
        lambda hits: {"results": hits},
    ),
    "brave": Service(
        services.brave,
        lambda fetcher: Brave(fetcher, key=services.BRAVE_KEY, gap=0),
        lambda hits: {"type": "search", "web": {"results": hits}},
    ),
    "searxng": Service(
        services.searxng,
        lambda fetcher: SearXNG(fetcher, base=services.SEARXNG_BASE, gap=0),
        lambda hits: {"results": hits},
    ),
    "wikipedia": Service(
        services.wikipedia,
        lambda fetcher: Wikipedia(fetcher, gap=0),
        lambda hits: {"query": {"search": hits}},
    ),
}
web_search = pytest.mark.parametrize("service", ["tavily", "brave", "searxng"], indirect=True)
paging = pytest.mark.parametrize("service", ["brave", "searxng"], indirect=True)


@pytest.fixture(params=SERVICES)
def service(request):
    return SERVICES[request.param]


@pytest.fixture
def search(service, internet, fetcher):
    def search(found, query="norvik plan", limit=10):
        service.serve(internet, found if callable(found) else lambda query: found)
        return service.client(fetcher).search(query, limit=limit)

    return search


def pages(count):
    return [(f"https://news.example/{n}", f"Story {n}") for n in range(count)]


def test_results_keep_their_order_and_stop_at_the_limit(search):
    assert [result.title for result in search(pages(8), limit=2)] == ["Story 0", "Story 1"]


def test_finding_nothing_is_an_empty_list(search, internet):
    assert search([]) == []
    assert len(internet.requests) == 1


def test_a_query_without_words_costs_no_call(search, internet):
    assert search(pages(1), query=" \0\n") == []
    assert not internet.requests


@pytest.mark.parametrize("query", ["go " * 150, "decarbonisation " * 40, "炭" * 500])
def test_a_long_query_is_cut_to_what_the_service_takes(search, query):
    asked = []
    assert search(lambda sent: asked.append(sent) or pages(1), query)
    assert query.startswith(asked[0])
    assert len(asked[0]) > 140


def test_a_broken_reply_is_an_outage_and_never_an_empty_list(search, service):
    whole = json_reply(service.reply_with([{"url": "https://a.example/", "title": "A"}])).body
    for reply in (
        Reply(""),
        Reply("<html>Back soon</html>"),
        Reply(whole[:-5]),
        Reply(b"\xff\xfe\xfd"),
        Reply("[" * 100_000),
        json_reply([]),
        json_reply({}),
        json_reply({"error": {"code": "internal"}}),
        json_reply(service.reply_with(None)),
        json_reply(service.reply_with([{"link": "https://a.example/"}, 7])),
        Reply(whole, 400),
    ):
        with pytest.raises(Outage):
            search(reply)


@pytest.mark.parametrize("status", [500, 503])
def test_a_server_error_is_an_outage(search, status):
    with pytest.raises(Outage, match=str(status)):
        search(Reply("Sorry", status))


def test_being_told_to_slow_down_is_an_outage_that_says_for_how_long(search):
    with pytest.raises(Outage) as caught:
        search(json_reply({}, 429, Retry_After="17"))
    assert caught.value.retry_after == 17


def test_a_reply_that_comes_too_late_is_an_outage(service, internet, storage, network):
    late = json_reply(service.reply_with([]))
    late.delay = 2
    service.serve(internet, lambda query: late)
    hasty = Fetcher(storage=storage, contact="", network=network, gap=0, timeout=0.05)
    with pytest.raises(Outage):
        service.client(hasty).search("norvik", limit=5)


@web_search
def test_a_result_has_its_address_title_and_date(search):
    found = ("https://norvik.example/plan?a=1&b=2", "Ørsund plan", date(2021, 3, 4))
    assert search([found]) == [Result(*found)]


@web_search
def test_odd_hits_are_mended_or_dropped(search, service):
    hits = [
        {"url": "https://a.example/one\0", "title": " O\0ne\n\ud800", "novel": {"x": 1}},
        {"url": "https://a.example/two", "title": None},
        {"url": "http://a.example/one/#top", "title": "One again"},
        {"url": "javascript:alert(1)"},
        {"url": "ftp://a.example/"},
        {"url": "https://[broken/"},
        {"url": "https://norvik.example@other.example/"},
        {"title": "No address"},
        None,
    ]
    assert search(json_reply(service.reply_with(hits))) == [
        Result("https://a.example/one", "One"),
        Result("https://a.example/two"),
    ]


@paging
@pytest.mark.parametrize(("limit", "count"), [(25, 25), (100, 33)])
def test_pages_are_read_until_the_limit_or_the_end(search, limit, count):
    assert search(pages(33), limit=limit) == [Result(*page) for page in pages(count)]


@paging
def test_paging_ends_even_if_the_results_never_do(search, internet):
    assert search(pages(1000), limit=1000)
    assert len(internet.requests) <= 10


@paging
def test_a_failure_on_a_later_page_is_not_passed_off_as_the_end(search):
    answers = iter([pages(50), Reply("", 502)])
    with pytest.raises(Outage):
        search(lambda query: next(answers), limit=50)
