from concurrent.futures import ThreadPoolExecutor

import pytest

from reports.models import CacheEntry
from reports.storage import DatabaseStorage, forget_expired

pytestmark = pytest.mark.django_db
storage = DatabaseStorage()


@pytest.mark.django_db(transaction=True)
def test_workers_that_book_at_once_each_get_a_turn_of_their_own():
    with ThreadPoolExecutor(12) as threads:
        waits = threads.map(lambda _: storage.book("a.example", gap=3600, most_wait=1e6), range(12))
    assert sorted(round(wait / 3600) for wait in waits) == list(range(12))
    assert storage.book("b.example", gap=3600, most_wait=0) == 0


def test_a_turn_that_is_too_far_off_is_not_booked():
    waits = [storage.book("a.example", gap=3600, most_wait=60) for _ in range(3)]
    assert [round(wait / 3600) for wait in waits] == [0, 1, 1]


def test_a_hold_delays_the_next_turn_and_a_shorter_one_does_not_lift_it():
    assert storage.held_off("a.example") == 0
    storage.hold_off("a.example", seconds=3600)
    storage.hold_off("a.example", seconds=1)
    assert storage.held_off("a.example") > 3000
    assert storage.book("a.example", gap=1, most_wait=0) > 3000


def test_an_entry_is_replaced_expires_and_is_then_swept_up():
    storage.put("kept", b"\0old", seconds=3600)
    storage.put("kept", b"\0new", seconds=3600)
    storage.put("stale", b"x", seconds=-1)
    assert (storage.get("kept"), storage.get("stale")) == (b"\0new", None)
    forget_expired()
    assert CacheEntry.objects.count() == 1
