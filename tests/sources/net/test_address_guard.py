"""The resolver and the transport are stubs, so no connection is ever tried to these addresses."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sources.net import guard
from sources.web import Blocked, SourceError
from tests.sources.net.archive_replies import moved
from tests.support.internet import Reply
from tests.support.network import PUBLIC

PAGE = "https://orrin.example/news"
NOT_PUBLIC = """
    127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 0.0.0.0 224.0.0.1
    255.255.255.255 240.0.0.1 192.0.0.192 198.18.0.1 192.0.2.1 168.63.129.16
    ::1 :: fe80::1 fd00::1 fec0::1 ff0e::1 2001:db8::1 3fff::1 ::127.0.0.1 ::ffff:127.0.0.1
    ::ffff:100.64.0.1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1
"""
ODD_ADDRESSES = """
    http://2130706433/ http://0x7f000001/ http://0x7f.1/ http://0177.0.0.1/ http://127.1/ http://0/
    http://127.0.0.1./ http://１２７.0.0.1/ http://127。0。0。1/ http://%31%32%37.0.0.1/
    http://[fe80::1%25eth0]/ http://LOCALHOST./ http://db.localhost/ http://redis:6379/
    http://printer.local/ http://metadata.corp.internal/ http://orrin.example@10.0.0.1/
    https://ann:secret@orrin.example/ http://orrin.example\\@10.0.0.1/ http://orrin.example:99999/
    file:///notes.txt ftp://orrin.example/ javascript:void(0) http:///news http://a..example/
    http://[::1 http://xn--.example/
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_an_address_that_is_not_public_is_refused_however_it_is_reached(fetcher, network, address):
    network.names["orrin.example"] = [PUBLIC, address]
    for url in (PAGE, f"http://[{address}]/" if ":" in address else f"http://{address}/"):
        with pytest.raises(Blocked, match=r"^Its address is not on the public web\.$"):
            fetcher.get(url)
    assert network.connections == []


def test_odd_spellings_and_other_schemes_are_refused(fetcher, network):
    for url in [*ODD_ADDRESSES.split(), "", "http://orrin.example/\r\nHost: x", PAGE + "s" * 3000]:
        with pytest.raises(Blocked):
            fetcher.get(url)
    assert network.connections == []


@pytest.mark.parametrize("address", [PUBLIC, "2a00::1", f"64:ff9b::{PUBLIC}", f"::ffff:{PUBLIC}"])
def test_the_connection_goes_to_the_address_that_was_checked(fetcher, internet, network, address):
    internet.serve(PAGE, Reply("Hello"))
    network.names["orrin.example"] = [address]
    fetcher.get("https://orrin.example:8443/news")
    assert network.connections == [(address, 8443)] * 2
    assert internet.requests[-1].headers["host"] == "orrin.example:8443"


def test_a_name_that_turns_private_is_refused_from_then_on(fetcher, network):
    answers = iter([[PUBLIC], ["10.0.0.1"]])
    network.resolve = lambda host, timeout: next(answers)
    with pytest.raises(Blocked):
        fetcher.get(PAGE)
    assert network.connections == [(PUBLIC, 443)]  # for robots.txt


@pytest.mark.parametrize("start", [PAGE, "https://orrin.example/robots.txt"])
@pytest.mark.parametrize("target", ["http://10.0.0.1/", "http://inside.example/", "file:///a"])
def test_every_redirect_is_guarded(fetcher, internet, network, start, target):
    network.names["inside.example"] = ["10.0.0.1"]
    internet.serve(start, moved(target))
    with pytest.raises(Blocked):
        fetcher.get(PAGE)
    assert set(network.connections) == {(PUBLIC, 443)}


def test_the_operator_can_exempt_a_host_or_one_of_its_ports(make_fetcher, internet, network):
    network.names["wiki"] = ["10.0.0.1"]
    fetcher = make_fetcher(allowed=["Wiki", "10.0.0.2:80", "[fd00::1]:8080", "fd00::2"])
    for site in ("wiki:81", "10.0.0.2", "[fd00::1]:8080", "[fd00::2]"):
        internet.serve(f"http://{site}/", Reply("Hello"))
        assert fetcher.get(f"http://{site}/").body == b"Hello"
    for site in ("10.0.0.1", "10.0.0.2:81", "[fd00::1]"):
        with pytest.raises(Blocked):
            fetcher.get(f"http://{site}/")


@pytest.mark.parametrize("entry", ["http://wiki/", "wiki:many", "", "*.example"])
def test_a_miswritten_exemption_is_explained(make_fetcher, entry):
    with pytest.raises(SourceError, match="host or host:port"):
        make_fetcher(allowed=[entry])


def test_a_configured_service_is_not_exempt_when_a_page_links_to_it(fetcher, internet):
    internet.serve("/search", Reply("Results"))
    assert fetcher.call(f"{internet.base}/search", service="Search").body == b"Results"
    with pytest.raises(Blocked):
        fetcher.get(f"{internet.base}/search")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(alphabet="a1.:/[]@%#?\\ é。\0\ud800-x", max_size=14), st.booleans())
def test_any_text_is_either_a_plain_web_address_or_refused(text, is_relative):
    with suppress(Blocked):
        base = guard.parse(PAGE)
        url = guard.parse(text, base=base) if is_relative else guard.parse(f"http://{text}")
        assert str(url).isascii()
        assert guard.origin_of(guard.parse(str(url))) == guard.origin_of(url)
