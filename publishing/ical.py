"""Writing iCalendar, as RFC 5545 has it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime

_LONGEST_LINE = 75  # bytes
_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n"})
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")


@dataclass(frozen=True)
class Event:
    uid: str
    day: date
    made_at: datetime
    summary: str
    description: str
    url: str


def calendar(name: str, events: Iterable[Event]) -> bytes:
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Reliability//Coming due//EN",
        f"NAME:{_text(name)}",
        f"X-WR-CALNAME:{_text(name)}",
        "REFRESH-INTERVAL;VALUE=DURATION:P1D",
        *_UTC_ZONE,
        *(line for event in events for line in _lines(event)),
        "END:VCALENDAR",
    ]
    return b"".join(map(_folded, lines))


# A calendar must have a component, even when it has no events.
_UTC_ZONE = (
    "BEGIN:VTIMEZONE",
    "TZID:UTC",
    "BEGIN:STANDARD",
    "DTSTART:19700101T000000",
    "TZOFFSETFROM:+0000",
    "TZOFFSETTO:+0000",
    "END:STANDARD",
    "END:VTIMEZONE",
)


def _lines(event: Event) -> Iterator[str]:
    yield "BEGIN:VEVENT"
    yield f"UID:{event.uid}"
    yield f"DTSTAMP:{event.made_at.astimezone(UTC):%Y%m%dT%H%M%SZ}"
    yield f"DTSTART;VALUE=DATE:{event.day.isoformat().replace('-', '')}"  # with no end, one day
    yield f"SUMMARY:{_text(event.summary)}"
    yield f"DESCRIPTION:{_text(event.description)}"
    yield f"URL:{event.url}"
    yield "TRANSP:TRANSPARENT"
    yield "END:VEVENT"


def _text(text: str) -> str:
    return _CONTROLS.sub(" ", text).translate(_ESCAPES)


def _folded(line: str) -> bytes:
    rest, folded = line.encode(), b""
    while len(rest) > _LONGEST_LINE:
        cut = _LONGEST_LINE
        while rest[cut] & 0xC0 == 0x80:  # never inside a character
            cut -= 1
        folded, rest = folded + rest[:cut] + b"\r\n", b" " + rest[cut:]
    return folded + rest + b"\r\n"
