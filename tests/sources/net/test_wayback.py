import re

import pytest

from sources.services.wayback import Listed, Wayback
from sources.web import Blocked, Outage, UnreadablePage
from tests.sources.net.archive_replies import ARCHIVE, COLUMNS, INDEX, archive, index, moved, replay
from tests.support.internet import Reply, json_reply

PAGE = "https://orrin.example/plan"
AT = "20190304090000"
ASKING = pytest.mark.parametrize(
    "ask",
    [lambda it: it.capture(PAGE), lambda it: it.listing("orrin.example", 2019, limit=5)],
    ids=["capture", "listing"],
)


def pages(*names):
    return [(f"https://orrin.example/{name}", AT) for name in names]


def test_a_listing_asks_for_one_year_of_good_html(wayback, internet):
    rows = [("http://orrin.example:80/a", AT), ("javascript:1", AT), (PAGE, "soon"), (PAGE, AT)]
    internet.serve(INDEX, index(*rows))
    found = wayback.listing("orrin.example", 2019, limit=5)
    assert found == [Listed("http://orrin.example/a", AT), Listed(PAGE, AT)]
    assert internet.requests[0].query == {
        "url": ["orrin.example"],
        "matchType": ["domain"],
        "from": ["2019"],
        "to": ["2019"],
        "filter": ["statuscode:200", "mimetype:(text/html|application/pdf)"],
        "collapse": ["urlkey"],
        "showResumeKey": ["true"],
        "limit": ["5"],
        "output": ["json"],
    }


def test_a_listing_is_paged_up_to_its_limit_without_repeats(wayback, internet):
    first = index(*pages("a", "b"), resume="example%2Corrin%29%2Fb+2019")
    internet.serve(INDEX, first, index(*pages("b", "c", "d", "e"), resume="more"), index())
    assert [row.url[-1] for row in wayback.listing("orrin.example", 2019, limit=4)] == list("abcd")
    keys = [request.param("resumeKey") for request in internet.requests]
    assert keys[:2] == [None, "example,orrin)/b 2019"]


def test_a_resume_key_that_leads_to_itself_ends_the_listing(wayback, internet):
    internet.serve(INDEX, index(*pages("a"), resume="again"))
    assert len(wayback.listing("orrin.example", 2019, limit=9)) == 1
    assert len(internet.requests) == 2


def test_a_failure_on_a_later_page_is_not_a_short_list(wayback, internet):
    internet.serve(INDEX, index(*pages("a"), resume="more"), Reply(status=502))
    with pytest.raises(Outage):
        wayback.listing("orrin.example", 2019, limit=9)


@pytest.mark.parametrize("reply", [Reply(""), Reply("[]\n"), index()])
def test_an_empty_listing_is_nothing_found(wayback, internet, reply):
    internet.serve(INDEX, reply)
    assert wayback.listing("orrin.example", 2019, limit=5) == []


@pytest.mark.parametrize(
    "reply",
    [
        Reply('[["urlkey",'),
        Reply(b"\xff\xfe\xfd"),
        Reply(status=404),
        json_reply({"error": "busy"}),
        json_reply([["what"], ["else"]]),
        json_reply([COLUMNS, ["short"]]),
        json_reply([COLUMNS, [1] * 7]),
    ],
)
def test_a_malformed_listing_is_an_outage(wayback, internet, reply):
    internet.serve(INDEX, reply)
    with pytest.raises(Outage, match=r"^The Wayback Machine "):
        wayback.listing("orrin.example", 2019, limit=5)


@ASKING
@pytest.mark.parametrize(
    "reply", [Reply(status=503), Reply(status=403), Reply("<p>Down for repairs</p>")]
)
def test_the_archives_own_failure_is_an_outage(wayback, internet, ask, reply):
    internet.serve(f"{ARCHIVE}/*", reply)
    with pytest.raises(Outage, match=r"^The Wayback Machine "):
        ask(wayback)


@ASKING
def test_a_slow_archive_is_an_outage(make_fetcher, internet, ask):
    internet.serve(f"{ARCHIVE}/*", Reply(delay=2))
    with pytest.raises(Outage, match="in time"):
        ask(Wayback(make_fetcher(timeout=0.1), ARCHIVE, listing_seconds=0.1))


@ASKING
def test_a_429_pauses_everyone_for_a_minute(wayback, internet, storage, ask):
    internet.serve(f"{ARCHIVE}/*", Reply(status=429))
    with pytest.raises(Outage):
        ask(wayback)
    assert storage.held_off("archive.example") == pytest.approx(60, abs=5)


@ASKING
@pytest.mark.parametrize(
    "reply",
    [
        Reply("wayback.exception.AdministrativeAccessControlException: Blocked Site Error", 403),
        Reply("", 503, {"X-Archive-Wayback-Runtime-Error": "RobotAccessControlException"}),
    ],
)
def test_an_excluded_site_is_blocked(wayback, internet, ask, reply):
    internet.serve(f"{ARCHIVE}/*", reply)
    with pytest.raises(Blocked, match="excludes"):
        ask(wayback)


def test_it_keeps_to_four_fifths_of_the_published_rates(fetcher, internet, storage):
    gaps = []
    storage.book = lambda host, gap, most_wait: gaps.append(gap) or 0
    internet.serve(INDEX, index())
    Wayback(fetcher, ARCHIVE).listing("orrin.example", 2019, limit=5)
    Wayback(fetcher, ARCHIVE).capture(PAGE)
    assert [60 / gap for gap in gaps] == [24, 480]


def test_a_copy_has_the_date_that_the_archive_gave_it(wayback, internet):
    archive(internet, "http://www.orrin.example:80/plan/", "The plan", year=2017)
    internet.serve(
        replay(PAGE, AT), moved(replay("http://www.orrin.example:80/plan/", "20170304090000"))
    )
    copy = wayback.capture(PAGE, near=AT)
    assert (copy.url, copy.body) == (PAGE, b"The plan")
    assert "/web/20170304" in copy.archived_url
    assert copy.archived_url == f"{ARCHIVE}/web/20170304090000/http://www.orrin.example:80/plan/"


def test_a_page_that_had_moved_keeps_the_address_that_it_moved_to(wayback, internet):
    archive(internet, "https://buyer.example/plans", "The buyer's plan", asked=PAGE)
    assert wayback.capture(PAGE).url == "https://buyer.example/plans"


def test_a_page_that_was_never_captured_costs_one_request(wayback, internet):
    assert wayback.capture(PAGE, near="../not a time") is None
    assert [request.path for request in internet.requests] == [f"/web/2id_/{PAGE}"]


def test_the_archive_is_not_told_of_a_private_address(wayback, internet):
    assert wayback.capture("http://wiki/plan") is None
    assert internet.requests == []


@pytest.mark.parametrize(
    ("landed", "status"), [(PAGE, 404), (PAGE, 500), (PAGE, 429), ("https://orrin.example/", 200)]
)
def test_a_captured_error_gives_way_to_the_last_good_copy(wayback, internet, landed, status):
    archive(internet, PAGE, "The plan")
    archive(internet, landed, "Something else", status=status, year=2024, asked=PAGE)
    internet.serve(INDEX, index((PAGE, "20150304090000"), (PAGE, AT)), index())
    assert wayback.capture(PAGE).body == b"The plan"
    assert wayback.capture(PAGE) is None


def test_the_good_copy_nearest_to_the_time_asked_for_is_chosen(wayback, internet):
    archive(internet, PAGE, "The plan")
    archive(internet, PAGE, "Not found", status=404, year=2020)
    internet.serve(INDEX, index((PAGE, AT), (PAGE, "20240304090000")))
    assert "/web/2019" in wayback.capture(PAGE, near="20200304090000").archived_url


def test_a_reply_from_another_host_is_no_capture(wayback, internet):
    elsewhere = f"https://other.example/web/{AT}id_/{PAGE}"
    internet.serve(replay(PAGE, 2), moved(elsewhere))
    internet.serve(elsewhere, Reply("Hello", headers={"Memento-Datetime": "4 Mar 2019 09:00 GMT"}))
    with pytest.raises(Outage, match="no capture"):
        wayback.capture(PAGE)


def test_a_copy_that_can_never_be_read_is_not_an_outage(wayback, internet):
    internet.serve(replay(PAGE, 2), moved(replay(PAGE, 2)))
    with pytest.raises(UnreadablePage, match="loop"):
        wayback.capture(PAGE)


def test_a_large_sites_listing_reaches_its_news(wayback, internet):
    names = ["about", "basket", "careers", "express", "news/shed", "press-releases/dye", "shop"]

    def answer(request):
        rules = [f.removeprefix("urlkey:") for f in request.query["filter"] if "urlkey:" in f]
        kept = [n for n in names if all(re.fullmatch(r, f"example,orrin)/{n}") for r in rules)]
        return index(*pages(*kept[: int(request.param("limit"))]))

    internet.serve(INDEX, answer)
    found = wayback.listing("orrin.example", 2019, limit=3)
    assert found == [Listed(*row) for row in pages("news/shed", "press-releases/dye", "about")]
