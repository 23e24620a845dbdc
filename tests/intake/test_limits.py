from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from intake.addresses import address_of
from intake.limits import forget_addresses
from intake.models import Allowance, ReportRequest
from reports.models import Report
from subjects.models import Subject
from tests.support.published import publish, report, words


@pytest.fixture
def clock(monkeypatch):
    def set_to(day, hour):
        now = datetime(2025, 6, day, hour, tzinfo=UTC)
        monkeypatch.setattr("django.utils.timezone.now", lambda: now)

    set_to(1, 22)
    return set_to


def test_an_address_over_its_limit_is_told_when_to_come_back(ask, settings, clock):
    settings.RELIABILITY_REQUESTS_PER_ADDRESS = 1
    ask(item="Q1")
    for refused in (ask(item="Q2"), ask(item="Q3"), ask(name="Zinc Works")):
        assert (refused.status_code, refused["Retry-After"]) == (429, "7200")
        assert "00:00 UTC on 2 June" in words(refused)
    assert (Subject.objects.count(), ReportRequest.objects.count()) == (1, 1)
    assert Allowance.objects.get(limit="requests in all").used == 1
    assert ask(item="Q2", address="192.0.2.2").status_code == 200
    clock(2, 0)
    assert ask(item="Q3").status_code == 200


def test_at_the_daily_cap_joining_and_being_refused_are_still_free(ask, settings):
    settings.RELIABILITY_REQUESTS_PER_DAY = 3
    taken = [{"item": "Q1"}, {"item": "Q3"}, {"name": "Zinc Works"}]
    for data in (*taken, *taken, {"item": "Q4"}):
        assert ask(**data).status_code == 200
    assert "all the new requests that it can" in words(ask(item="Q2", address="192.0.2.9"))


def test_look_ups_have_their_own_limit_which_stored_reports_are_outside(
    client, ask, monkeypatch, clock
):
    monkeypatch.setattr("intake.limits.LOOK_UPS_AN_HOUR", 2)
    publish(report("Zinc Works"))
    found = [client.get("/", {"q": q}).status_code for q in ("tern", "gull", "ann", "zinc")]
    assert found == [200, 200, 429, 200]
    assert ask(item="Q4", address="127.0.0.1")["Retry-After"] == "3600"


def test_an_address_is_kept_only_as_a_hash_and_only_for_its_period(ask, clock):
    holders = []
    for day in (1, 2):
        clock(day, 22)
        ask(name=f"Works {day}")
        holders.append(Allowance.objects.get(limit="requests").holder)
    assert holders[0] != holders[1]
    assert "192.0.2.1" not in str(list(Allowance.objects.values()))
    clock(3, 0)
    forget_addresses()
    assert not Allowance.objects.exists()


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "counted"),
    [
        (0, "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        (1, "10.0.0.1", "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        (2, "10.0.0.1", "203.0.113.9, 198.51.100.7:5050, 10.0.0.2", "198.51.100.7"),
        (2, "10.0.0.1", "198.51.100.7", "10.0.0.1"),
        (1, "10.0.0.1", "nonsense", "10.0.0.1"),
        (1, "10.0.0.1", "[2001:db8:0:7::5]:443", "2001:db8:0:7::/64"),
        (0, "2001:db8:0:7:a:b:c:d", "", "2001:db8:0:7::/64"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
        (0, "", "", "unknown"),
    ],
)
def test_only_trusted_proxies_say_whose_address_it_is(
    rf, settings, proxies, peer, forwarded, counted
):
    settings.RELIABILITY_PROXIES = proxies
    assert address_of(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == counted


def at_once(forms):
    start = Barrier(len(forms))

    def send(data):
        start.wait()
        try:
            return Client().post("/requests/", data).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(forms)) as pool:
        return sorted(pool.map(send, forms))


@pytest.mark.django_db(transaction=True)
def test_requests_at_the_same_moment_make_one_report_and_overrun_no_limit(wikidata):
    assert at_once([{"item": "Q1"}, {"item": "Q2"}] * 3) == [302] * 6
    assert (Report.objects.count(), Allowance.objects.get(limit="requests").used) == (2, 2)
    assert at_once([{"name": f"Works {n}"} for n in range(6)]) == [302] * 3 + [429] * 3
