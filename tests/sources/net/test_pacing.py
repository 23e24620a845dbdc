from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sources.net.pacing import retry_after
from sources.web import Outage
from tests.support.internet import Reply

PAGE = "https://orrin.example/news"
NOW = datetime(2031, 3, 4, 9, tzinfo=UTC)


@pytest.fixture
def waits(monkeypatch, storage, internet):
    """The fetcher's sleeps, which move the storage's clock instead of taking time."""
    slept = []

    def sleep(seconds):
        slept.append(round(seconds))
        storage.skip(seconds)

    monkeypatch.setattr("sources.net.pacing.sleep", sleep)
    internet.serve(PAGE, Reply("Hello"))
    return slept


def test_workers_take_turns_at_a_host_but_not_between_hosts(make_fetcher, waits):
    make_fetcher(gap=100).get(PAGE)
    make_fetcher(gap=100).get(PAGE)
    make_fetcher(gap=100).robots_sitemaps("https://other.example/")
    assert waits == pytest.approx([0, 100, 100, 0], abs=2)


@pytest.mark.parametrize(("delay", "gap"), [("12", 12), ("9999", 30), ("soon", 0), ("-9", 0)])
def test_a_crawl_delay_is_kept_up_to_a_cap(fetcher, internet, waits, delay, gap):
    text = f"User-agent: *\nCrawl-delay: {delay}\nAllow: /\nUser-agent: Other\nCrawl-delay: 20"
    internet.serve("https://orrin.example/robots.txt", Reply(text))
    fetcher.get(PAGE)
    fetcher.get(PAGE)
    assert waits[-1] == pytest.approx(gap, abs=2)


def test_a_turn_that_is_too_far_off_is_an_outage(fetcher, internet, storage, waits):
    storage.book("orrin.example", gap=500, most_wait=0)
    with pytest.raises(Outage) as failure:
        fetcher.get(PAGE)
    assert failure.value.retry_after == pytest.approx(500, abs=5)
    assert (waits, internet.requests) == ([], [])


def test_a_patient_fetcher_waits_for_that_turn(make_fetcher, storage, waits):
    storage.book("orrin.example", gap=500, most_wait=0)
    assert make_fetcher(patience=600).get(PAGE).body == b"Hello"
    assert max(waits) == pytest.approx(500, abs=5)


@pytest.mark.parametrize(("status", "given", "pause"), [(429, "", 60), (503, "120", 120)])
def test_a_pause_binds_every_worker(make_fetcher, internet, storage, status, given, pause):
    internet.serve(PAGE, Reply(status=status, headers={"Retry-After": given}), Reply("Hello"))
    for _ in range(2):
        with pytest.raises(Outage) as failure:
            make_fetcher().get(PAGE)
        assert failure.value.retry_after == pytest.approx(pause, abs=5)
    assert len(internet.asked(PAGE)) == 1
    storage.skip(pause)
    assert make_fetcher().get(PAGE).body == b"Hello"


def test_a_pause_binds_a_turn_that_was_already_booked(fetcher, internet, storage, monkeypatch):
    monkeypatch.setattr(
        "sources.net.pacing.sleep", lambda _: storage.hold_off("orrin.example", seconds=60)
    )
    with pytest.raises(Outage, match="can't be asked again yet"):
        fetcher.get(PAGE)
    assert internet.requests == []


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after": " 7 "}, 7),
        ({"retry-after": "9" * 400}, 86400),
        ({"retry-after": "Tue, 04 Mar 2031 09:02:00 GMT"}, 120),
        ({"retry-after": "Tue Mar  4 09:02:00 2031"}, 120),
        ({"retry-after": "Tue, 04 Mar 2031 08:00:00 GMT"}, 0),
        ({"retry-after": "4 Mar 2031 08:00:30 GMT", "date": "4 Mar 2031 08:00:00 GMT"}, 30),
        ({"retry-after": "-5"}, None),
        ({"retry-after": "nan"}, None),
        ({}, None),
    ],
)
def test_retry_after_is_seconds_or_a_date(headers, seconds):
    assert retry_after(headers, now=NOW) == seconds


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(["4", "Mar", "9999", "0", "09:02", "+9999", "9" * 30, ",", "²"])))
def test_any_retry_after_gives_a_bounded_pause_or_none(words):
    assert 0 <= (retry_after({"retry-after": " ".join(words)}, now=NOW) or 0) <= 86400
