"""Through the real web server, which is what joins repeated headers and drops odd ones."""

from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlencode, urlsplit

import pytest

from tests.support.reviewing import REPLY

pytestmark = pytest.mark.slow
CSRF = "c" * 32
_numbers = count(1)


@pytest.fixture
def serve(transactional_db, installation):
    def start(**settings):
        settings["RELIABILITY_REPLIES_PER_ADDRESS"] = "1"
        shared = installation.share_test_database()
        process = shared.start("serve", "--no-worker", "--port=0", **settings)
        return urlsplit(process.stdout.readline().split()[3]).netloc

    return start


def ask(site, path, headers, body=b""):
    with closing(HTTPConnection(site, timeout=60)) as connection:
        connection.putrequest("POST" if body else "GET", path)
        for header in [*headers, ("Content-Length", len(body))]:
            connection.putheader(*header)
        connection.endheaders(body)
        response = connection.getresponse()
        return response.status, response.read().decode()


def forged():
    """Every way to name a client, with an address that has not been seen yet."""
    address = f"203.0.113.{next(_numbers)}"
    names = ("X-Forwarded-For", "x-forwarded-for", "X-Real-IP", "CF-Connecting-IP", "Remote-Addr")
    return [(name, address) for name in names] + [("Forwarded", f"for={address};proto=https")]


def is_let_through(site, headers):
    """Each address may send one message."""
    form = REPLY | {"text": f"Message number {next(_numbers)}.", "csrfmiddlewaretoken": CSRF}
    kind = ("Content-Type", "application/x-www-form-urlencoded")
    headers = [*headers, kind, ("Cookie", f"csrftoken={CSRF}")]
    return {302: True, 429: False}[ask(site, "/challenges/", headers, urlencode(form).encode())[0]]


def own_address(site, headers):
    return ask(site, "/robots.txt", headers)[1].split()[-1].removesuffix("/sitemap.xml")


ELSEWHERE = [
    ("X-Forwarded-Host", "other.example"),
    ("X-Forwarded-Port", "8443"),
    ("X_Forwarded_Proto", "https"),
    ("Forwarded", "host=other.example;proto=https"),
]


def test_with_no_proxy_no_header_is_believed(serve):
    site = serve()
    assert [is_let_through(site, forged()) for _ in range(2)] == [True, False]
    assert own_address(site, [*ELSEWHERE, ("X-Forwarded-Proto", "https")]) == f"http://{site}"


def test_behind_a_proxy_only_what_it_adds_is_believed(serve):
    site = serve(RELIABILITY_PROXIES="1")
    name, client = "X-Forwarded-For", "198.51.100.7"
    assert is_let_through(site, [(name, client)])
    for headers in (
        [(name, f"192.0.2.1, {client}")],
        [*forged(), (name, client)],
        [(name, client), ("X_Forwarded_For", "192.0.2.2"), ("X-Forwarded_For", "192.0.2.3")],
        [(name, client), *forged()[2:]],
    ):
        assert not is_let_through(site, headers)
    assert is_let_through(site, [(name, f"{client}, 198.51.100.8")])
    assert own_address(site, ELSEWHERE) == f"http://{site}"
    assert own_address(site, [*ELSEWHERE, ("X-Forwarded-Proto", "https")]) == f"https://{site}"
