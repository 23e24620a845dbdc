import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sources.net.robots import LARGEST_FILE, Rules
from sources.web import Blocked, Outage
from tests.sources.net.archive_replies import moved
from tests.support.internet import Reply

SITE = "https://orrin.example"
ROBOTS, PAGE = f"{SITE}/robots.txt", f"{SITE}/news"
CLOSED = "User-agent: *\nDisallow: /news\n"
CASES = Path(__file__).parents[4] / "shared/data/labelled/robots/cases.jsonl"
# These expect paths to be compared as written. Section 2.2.2 says to escape both alike first.
AGAINST_THE_RFC = {"robots-non-ascii-paths-05", "robots-non-ascii-paths-06"}


@pytest.fixture(autouse=True)
def _page(internet):
    internet.serve(PAGE, Reply("Hello"))


@pytest.mark.skipif(not CASES.exists(), reason="Google's robots.txt cases are not in ../shared")
def test_googles_cases_are_decided_as_the_rfc_says():
    rows = map(json.loads, CASES.read_bytes().splitlines())
    cases = [row for row in rows if not row["google_specific"]]
    differing = {
        case["id"]
        for case in cases
        if Rules(case["robots"].encode(), case["agent"]).allow(case["url"]) != case["allowed"]
    }
    assert differing == AGAINST_THE_RFC


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("\ufeff" + CLOSED, False),
        ("User-agent: *\rDisallow: /n*s$", False),
        ("User-agent: *\nDisallow: /%6Eews", False),
        (CLOSED + "Allow: /news", True),
        (CLOSED + "Allow: /", False),
        ("Disallow: /news", True),
        ("User-agent: Reliability\nDisallow: /", True),
        ("User-agent: ReliabilityBot2\nDisallow: /", True),
        (CLOSED + "User-agent: Reliability\nAllow: /", False),
        (CLOSED + "User-agent: reliabilitybot\nDisallow:", True),
        ("User-agent: ReliabilityBot/1.0\nDisallow: /", False),
        ("User-agent: *\nDisallow: /a\nUser-agent: B\nAllow: /\n" + CLOSED, False),
        ("User-agent: *\nCrawl-delay: 1\nOther: x\nUser-agent: B\nDisallow: /", False),
        (CLOSED + "# a note\u2028Allow: /news", False),
        (CLOSED + "Disallow: /a\x0cAllow: /news", False),
        ("<html><body>Page not found</body></html>", True),
    ],
)
def test_the_rules_decide_whether_a_page_is_requested(fetcher, internet, text, allowed):
    internet.serve(ROBOTS, Reply(text))
    if allowed:
        assert fetcher.get(PAGE).body == b"Hello"
    else:
        with pytest.raises(Blocked, match=r"robots\.txt"):
            fetcher.get(PAGE)
        assert not internet.asked(PAGE)


@pytest.mark.parametrize("status", [400, 401, 403, 404, 410])
def test_a_file_that_is_unavailable_allows_everything(fetcher, internet, status):
    internet.serve(ROBOTS, Reply(CLOSED, status))
    assert fetcher.get(PAGE).body == b"Hello"


@pytest.mark.parametrize(
    "reply",
    [
        Reply(status=500),
        Reply(status=429),
        Reply(CLOSED, headers={"Content-Length": 999}),
        Reply(CLOSED, headers={"Content-Encoding": "gzip"}),
        moved("https://gone.example/robots.txt"),
    ],
)
def test_nothing_is_fetched_until_the_file_can_be(fetcher, internet, network, storage, reply):
    network.names["gone.example"] = []
    internet.serve(ROBOTS, reply, Reply())
    with pytest.raises(Outage, match=r"robots\.txt"):
        fetcher.get(PAGE)
    assert not internet.asked(PAGE)
    storage.skip(61)
    assert fetcher.get(PAGE).body == b"Hello"


def test_a_redirected_file_binds_the_first_host_only(fetcher, internet):
    internet.serve(ROBOTS, moved("https://cdn.example/1"))
    for hop in range(1, 5):
        internet.serve(f"https://cdn.example/{hop}", moved(f"/{hop + 1}"))
    internet.serve("https://cdn.example/5", Reply(CLOSED))
    internet.serve("https://cdn.example/news", Reply("Hello"))
    with pytest.raises(Blocked):
        fetcher.get(PAGE)
    assert fetcher.get("https://cdn.example/news").body == b"Hello"


def test_a_file_that_redirects_for_ever_counts_as_unavailable(fetcher, internet):
    internet.serve(ROBOTS, moved(ROBOTS))
    assert fetcher.get(PAGE).body == b"Hello"


@pytest.mark.parametrize("start", [f"{SITE}/go", "https://short.example/go"])
def test_each_hop_obeys_its_own_sites_rules(fetcher, internet, start):
    internet.serve(ROBOTS, Reply(CLOSED))
    internet.serve(start, moved(PAGE))
    with pytest.raises(Blocked):
        fetcher.get(start)
    assert not internet.asked(PAGE)


def test_a_huge_file_is_obeyed_up_to_its_last_whole_line(fetcher, internet):
    opening = f"#{'-' * 500 * 2**10}\n{CLOSED}#".ljust(LARGEST_FILE - len("\nAllow: /news"), "-")
    internet.serve(ROBOTS, Reply(f"{opening}\nAllow: /news/open\n"))
    with pytest.raises(Blocked):
        fetcher.get(PAGE)


def test_workers_share_a_copy_for_a_day_for_each_origin(make_fetcher, internet, storage):
    internet.serve(ROBOTS, Reply(), Reply(CLOSED))
    make_fetcher().get(PAGE)
    storage.skip(23.9 * 3600)
    make_fetcher().get("https://ORRIN.example:443/news")
    for other in ("http://orrin.example/news", "https://orrin.example:8443/news"):
        with pytest.raises(Blocked):
            make_fetcher().get(other)
    storage.skip(0.1 * 3600)
    with pytest.raises(Blocked):
        make_fetcher().get(PAGE)


@pytest.mark.parametrize(("status", "outcome"), [(200, Blocked), (500, Outage)])
def test_threads_that_ask_at_once_share_one_download(fetcher, internet, status, outcome):
    internet.serve(ROBOTS, Reply(CLOSED, status, delay=0.4))
    with ThreadPoolExecutor(6) as pool:
        attempts = [pool.submit(fetcher.get, PAGE) for _ in range(6)]
    assert all(isinstance(attempt.exception(), outcome) for attempt in attempts)
    assert len(internet.requests) == 1


def test_sitemaps_are_listed_once_each_as_web_addresses(fetcher, internet):
    lines = ["/map.xml", f"{SITE}/map.xml", "ftp://orrin.example/a", "", "https://cdn.example/é"]
    internet.serve(ROBOTS, Reply(CLOSED + "".join(f"Sitemap: {line}\n" for line in lines)))
    assert fetcher.robots_sitemaps(PAGE) == [f"{SITE}/map.xml", "https://cdn.example/%C3%A9"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([b"\nCrawl-delay:", b"\nAllow:/x", b"\n"]) | st.binary(max_size=9)))
def test_junk_after_a_rule_does_not_undo_it(pieces):
    rules = Rules(CLOSED.encode() + b"".join(pieces))
    assert not rules.allow(PAGE)
    assert 0 <= rules.delay <= 30
