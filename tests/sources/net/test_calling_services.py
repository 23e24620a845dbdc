import json

import pytest

from sources.net.fetcher import BadStatus
from sources.web import Outage, SourceError
from tests.support.internet import Reply, json_reply

API = "https://search.example/api"
KEY = {"X-Key": "secret"}


def call(fetcher, url=API, **details):
    return fetcher.call(url, service="Search", **{"headers": KEY} | details)


def test_a_call_sends_what_it_is_given_and_asks_no_robots(fetcher, internet):
    internet.serve(API, json_reply({"hits": []}))
    response = call(fetcher, f"{API}?v=2", params={"q": "a&b é", "f": ["x", "y"]}, json={"n": 1})
    (request,) = internet.requests
    assert (request.method, json.loads(request.body)) == ("POST", {"n": 1})
    assert request.query == {"v": ["2"], "q": ["a&b é"], "f": ["x", "y"]}
    assert request.headers["x-key"] == "secret"
    assert json.loads(response.body) == {"hits": []}


@pytest.mark.parametrize("status", [204, 400, 401, 404, 432])
def test_other_statuses_are_the_clients_to_read(fetcher, internet, status):
    internet.serve(API, Reply(status=status))
    assert call(fetcher).status == status


@pytest.mark.parametrize(("status", "pause"), [(429, 60), (500, None), (503, None)])
def test_a_failing_status_is_an_outage_with_its_response(fetcher, internet, storage, status, pause):
    internet.serve(API, json_reply("Out of credit", status))
    with pytest.raises(BadStatus, match=rf"^Search answered with status {status}\.$") as failure:
        call(fetcher)
    assert (failure.value.response.body, failure.value.retry_after) == (b'"Out of credit"', pause)
    assert storage.held_off("search.example") == pytest.approx(pause or 0, abs=5)


@pytest.mark.parametrize(
    ("reply", "details", "cause"),
    [
        (Reply(delay=2), {"timeout": 0.1}, "in time"),
        (Reply("x" * 11), {"limit": 10}, "larger than"),
        (Reply("{", headers={"Content-Length": 9}), {}, "unfinished"),
        (Reply("{}{}", headers={"Content-Encoding": "gzip"}), {}, "compressed"),
        (Reply(status=307, headers={"Location": API}), {}, "redirects"),
        (Reply(status=307, headers={"Location": "https://gone.example/"}), {}, "not found"),
    ],
)
def test_every_other_failure_names_the_service(fetcher, internet, network, reply, details, cause):
    network.names["gone.example"] = []
    internet.serve(API, reply)
    with pytest.raises(Outage, match=f"^Search .*{cause}") as failure:
        call(fetcher, params={"key": "secret"}, **details)
    assert "secret" not in str(failure.value)


@pytest.mark.parametrize(("status", "method"), [(307, "POST"), (303, "GET")])
def test_a_redirect_within_the_service_keeps_the_key(fetcher, internet, status, method):
    internet.serve("/old", Reply(status=status, headers={"Location": "/new"}))
    call(fetcher, f"{internet.base}/old", json={"n": 1})
    (request,) = internet.asked("/new")
    assert (request.method, request.headers["x-key"]) == (method, "secret")
    assert bool(request.body) == (method == "POST")


@pytest.mark.parametrize("target", ["https://other.example/b", "http://search.example/b"])
def test_a_redirect_elsewhere_loses_every_credential(fetcher, internet, target):
    internet.serve(API, Reply(status=307, headers={"Location": target}))
    call(fetcher, "https://ann:pw@search.example/api", params={"k": "secret"}, json={"k": "secret"})
    first, second = internet.requests
    assert first.headers["authorization"] == "Basic YW5uOnB3"
    assert not {"authorization", "x-key"} & set(second.headers)
    assert (second.query, second.body) == ({}, b"")


def test_only_the_services_own_origin_is_exempt_from_the_guard(fetcher, internet, network):
    network.names["search.example"] = ["10.0.0.1"]
    internet.serve(API, Reply(status=302, headers={"Location": "https://search.example:81/"}))
    with pytest.raises(Outage, match="not on the public web"):
        call(fetcher)
    assert network.connections == [("10.0.0.1", 443)]


def test_calls_are_paced(fetcher, storage):
    call(fetcher, gap=500)
    assert storage.book("search.example", gap=0, most_wait=0) == pytest.approx(500, abs=5)


def test_a_long_query_is_sent(fetcher, internet):
    call(fetcher, params={"titles": "é" * 1000})
    assert internet.requests[0].param("titles") == "é" * 1000


@pytest.mark.parametrize(
    "details", [{"url": "search.example/secret"}, {"headers": {"X-Key": "secret\n"}}]
)
def test_a_bad_setting_is_for_the_operator_to_mend_and_is_not_shown(fetcher, details):
    with pytest.raises(SourceError, match=r"^Search ") as failure:
        call(fetcher, **details)
    assert "secret" not in str(failure.value)
