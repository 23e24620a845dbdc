"""Taking turns at a host, and keeping the pauses that it asks for, across all workers."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from time import sleep

from sources.net.replies import Response, http_date
from sources.net.storage import Storage
from sources.web import Outage

_PAUSE_AFTER_429 = 60.0
_LONGEST_PAUSE = 24 * 3600.0


def wait_for_turn(storage: Storage, host: str, *, gap: float, most_wait: float, who: str) -> None:
    """Raises Outage, so as to free the worker, if the turn is too far off."""
    wait = storage.book(host, gap=gap, most_wait=most_wait)
    if wait <= most_wait:
        sleep(max(wait, 0))
        # Another worker may have been told to wait while this one slept.
        if not (wait := storage.held_off(host)):
            return
    raise Outage(f"{who} can't be asked again yet.", retry_after=wait)


def keep_pause(storage: Storage, host: str, response: Response) -> float | None:
    """The seconds that the response asks us to wait, if it does."""
    if response.status not in (429, 503):
        return None
    seconds = retry_after(response.headers, now=datetime.now(UTC))
    if seconds is None and response.status == 429:
        seconds = _PAUSE_AFTER_429
    if seconds:
        storage.hold_off(host, seconds=seconds)
    return seconds


def retry_after(headers: Mapping[str, str], *, now: datetime) -> float | None:
    """In seconds. A date is measured against the server's own clock, where it gives that."""
    value = headers.get("retry-after", "").strip()
    if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", value):
        return min(float(value), _LONGEST_PAUSE)
    if until := http_date(value):
        seconds = (until - (http_date(headers.get("date", "")) or now)).total_seconds()
        return min(max(seconds, 0.0), _LONGEST_PAUSE)
    return None
