"""Pacing and caches in the database, so that they hold across workers and machines."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from reports.connections import brief_connection
from reports.models import CacheEntry, Host

_HOSTS_KEPT = timedelta(days=1)


class DatabaseStorage:
    """Implements `sources.net.storage.Storage`."""

    def book(self, host: str, *, gap: float, most_wait: float) -> float:
        with _locked(host) as row:
            now = timezone.now()
            turn = max(row.next_turn, row.held_until, now)
            if (wait := (turn - now).total_seconds()) <= most_wait:
                row.next_turn = turn + timedelta(seconds=gap)
        return wait

    def hold_off(self, host: str, *, seconds: float) -> None:
        with _locked(host) as row:
            row.held_until = max(row.held_until, timezone.now() + timedelta(seconds=seconds))

    def held_off(self, host: str) -> float:
        with brief_connection():
            row = Host.objects.filter(name=host).first()
        return max((row.held_until - timezone.now()).total_seconds(), 0) if row else 0

    def get(self, key: str) -> bytes | None:
        fresh = CacheEntry.objects.filter(key=_hashed(key), expires_at__gt=timezone.now())
        with brief_connection():
            entry = fresh.first()
        return bytes(entry.value) if entry else None

    def put(self, key: str, value: bytes, *, seconds: float) -> None:
        expires_at = timezone.now() + timedelta(seconds=seconds)
        with brief_connection():
            CacheEntry.objects.bulk_create(
                [CacheEntry(key=_hashed(key), value=value, expires_at=expires_at)],
                update_conflicts=True,
                unique_fields=["key"],
                update_fields=["value", "expires_at"],
            )


def forget_expired() -> None:
    now = timezone.now()
    CacheEntry.objects.filter(expires_at__lte=now).delete()
    Host.objects.filter(next_turn__lt=now - _HOSTS_KEPT, held_until__lt=now).delete()


@contextmanager
def _locked(host: str) -> Iterator[Host]:
    now = timezone.now()
    with brief_connection(), transaction.atomic():
        row, _ = Host.objects.select_for_update().get_or_create(
            name=host, defaults={"next_turn": now, "held_until": now}
        )
        yield row
        row.save()


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
