import gzip
import subprocess
import sys
import tracemalloc
import zlib
from importlib.metadata import version

import pytest

from sources.net.fetcher import DeadLink, Down
from sources.web import Blocked, UnreadablePage
from tests.sources.net.archive_replies import moved
from tests.support.internet import Reply

PAGE = "https://orrin.example/news"


def test_a_page_comes_with_its_final_address_and_charset(fetcher, internet):
    internet.serve(PAGE, moved("//www.orrin.example/stories/../latest#top", 301))
    headers = {"Content-Type": 'text/html; charset="ISO-8859-1"'}
    internet.serve("https://www.orrin.example/latest", Reply(b"caf\xe9", headers=headers))
    response = fetcher.get(PAGE)
    assert (response.url, response.status) == ("https://www.orrin.example/latest", 200)
    assert (response.body, response.charset) == (b"caf\xe9", "iso-8859-1")
    assert response.headers["content-type"] == headers["Content-Type"]


def test_an_empty_page_is_returned_as_it_is(fetcher, internet):
    internet.serve(PAGE, Reply(headers={"Content-Encoding": "gzip"}))
    assert fetcher.get(PAGE).body == b""


@pytest.mark.parametrize(
    ("contact", "shown"),
    [
        ("", ""),
        ("https://ops.example/bot ops@ops.example", " (https://ops.example/bot ops@ops.example)"),
        ("zoë@ops.example\r\nX-Extra: (1)", " (zo%C3%AB@ops.example X-Extra: %281%29)"),
    ],
)
def test_it_names_itself_and_the_operator(make_fetcher, internet, contact, shown):
    internet.serve(PAGE, Reply("Hello"))
    make_fetcher(contact=contact).get(PAGE)
    agents = [request.headers["user-agent"] for request in internet.requests]
    assert agents == [f"ReliabilityBot/{version('reliability-api')}{shown}"] * 2


def test_cookies_are_never_sent_back(fetcher, internet):
    internet.serve(PAGE, Reply(status=302, headers={"Location": "/b", "Set-Cookie": "seen=1"}))
    internet.serve("https://orrin.example/b", Reply("Hello"))
    assert fetcher.get(PAGE).body == fetcher.get(PAGE).body == b"Hello"
    assert not any("cookie" in request.headers for request in internet.requests)


@pytest.mark.parametrize(
    ("kind", "statuses"),
    [
        (Blocked, [401, 402, 403, 407, 451, 999]),
        (DeadLink, [404, 410]),
        (UnreadablePage, [302, 304, 400, 406]),
        (Down, [408, 500, 502, 503, 504, 522]),
    ],
)
def test_each_status_has_its_kind_of_failure(fetcher, internet, kind, statuses):
    for status in statuses:
        internet.serve(PAGE, Reply("Sorry", status, {"Content-Encoding": "gzip"}))
        with pytest.raises(kind) as failure:
            fetcher.get(f"{PAGE}?token=secret")
        assert failure.type is kind
        assert "secret" not in str(failure.value)


def test_a_missing_name_is_dead_but_a_failing_resolver_may_recover(fetcher, network):
    network.names = {"gone.example": [], "orrin.example": OSError("Try again")}
    with pytest.raises(DeadLink, match="site no longer exists"):
        fetcher.get("https://gone.example/news")
    with pytest.raises(Down, match="looking up its name failed"):
        fetcher.get(PAGE)


def test_the_next_address_is_tried_when_one_is_out_of_reach(fetcher, internet, network):
    connect, tried = network.connect, []

    def only_by_ipv4(address, port, *, timeout):
        tried.append(address)
        if ":" in address:
            raise OSError("No route")
        return connect(address, port, timeout=timeout)

    network.connect = only_by_ipv4
    network.names["orrin.example"] = [*(f"2a00::{n}" for n in range(1, 9)), "93.184.215.1"]
    assert fetcher.robots_sitemaps(PAGE) == []
    assert tried == ["2a00::1", "93.184.215.1"]
    network.names["other.example"] = ["2a00::1"]
    with pytest.raises(Down, match="could not be reached"):
        fetcher.get("https://other.example/")


def test_a_redirect_loop_is_given_up(fetcher, internet):
    internet.serve(PAGE, moved(PAGE))
    with pytest.raises(UnreadablePage, match="redirects more than 10 times"):
        fetcher.get(PAGE)
    assert len(internet.asked(PAGE)) == 11


@pytest.mark.parametrize(
    ("coding", "body"),
    [
        ("gzip", gzip.compress(b"flour " * 50_000)),
        ("gzip", gzip.compress(b"flour " * 25_000) * 2 + b"\0\0"),
        ("gzip, GZIP", gzip.compress(gzip.compress(b"flour " * 50_000))),
        ("deflate", zlib.compress(b"flour " * 50_000)),
        ("deflate", zlib.compress(b"flour " * 50_000, wbits=-15)),
        ("utf-8", b"flour " * 50_000),
    ],
    ids=["gzip", "two members", "twice", "deflate", "bare deflate", "plain"],
)
def test_the_size_limit_applies_after_decompression(fetcher, internet, coding, body):
    internet.serve(PAGE, Reply(body, headers={"Content-Encoding": coding}))
    assert fetcher.get(PAGE, limit=300_000).body == b"flour " * 50_000
    with pytest.raises(UnreadablePage, match="larger than the limit of 299,999 bytes"):
        fetcher.get(PAGE, limit=299_999)


def test_a_reply_that_inflates_hugely_is_never_held_in_memory(fetcher, internet):
    body = gzip.compress(bytes(30 * 2**20))
    internet.serve(PAGE, Reply(body, headers={"Content-Encoding": "gzip"}))
    fetcher.robots_sitemaps(PAGE)
    tracemalloc.start()
    try:
        with pytest.raises(UnreadablePage, match="limit of 1 MiB"):
            fetcher.get(PAGE, limit=2**20)
        assert tracemalloc.get_traced_memory()[1] < 8 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("coding", ["gzip", "br"])
def test_a_body_that_cannot_be_decompressed_is_unreadable(fetcher, internet, coding):
    internet.serve(PAGE, Reply("Not compressed at all", headers={"Content-Encoding": coding}))
    with pytest.raises(UnreadablePage, match="compressed in a way"):
        fetcher.get(PAGE)


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"220 Not a web server\r\n\r\n",
        b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nHalf of it",
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n4\r\nHalf\r\n",
        b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n" + gzip.compress(b"flour" * 99)[:-9],
    ],
    ids=["nothing", "not HTTP", "short", "short chunks", "short gzip"],
)
def test_part_of_a_reply_never_passes_for_the_page(fetcher, raw_server, sent):
    fetcher.robots_sitemaps(PAGE)
    raw_server(sent)
    with pytest.raises(Down, match="broken or unfinished"):
        fetcher.get(PAGE)


@pytest.mark.parametrize("opening", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_slow_drip_runs_out_of_time(fetcher, make_fetcher, raw_server, opening):
    fetcher.robots_sitemaps(PAGE)
    raw_server(opening, drip=b"x")
    with pytest.raises(Down, match="did not answer in time"):
        make_fetcher(timeout=0.1).get(PAGE)


def test_nested_compression_of_nothing_runs_out_of_time(fetcher, make_fetcher, internet):
    body = gzip.compress(gzip.compress(gzip.compress(b"") * 50_000) * 1000)
    internet.serve(PAGE, Reply(body, headers={"Content-Encoding": "gzip, gzip, gzip"}))
    fetcher.robots_sitemaps(PAGE)
    with pytest.raises(Down, match="did not answer in time"):
        make_fetcher(timeout=0.1).get(PAGE)


def test_redirects_share_one_time_limit(fetcher, make_fetcher, internet):
    fetcher.robots_sitemaps(PAGE)
    internet.serve(PAGE, Reply(status=302, headers={"Location": PAGE}, delay=0.06))
    with pytest.raises(Down, match="did not answer in time"):
        make_fetcher(timeout=0.2).get(PAGE)


def test_the_web_process_can_import_it_without_the_page_reader():
    code = "import sys, sources.net.fetcher, sources.services.wayback; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"trafilatura", "lxml", "numpy", "django"} & set(loaded)
