"""What a request comes to: a response, or one of the finer kinds of failure."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from sources.web import Outage, UnreadablePage

_LONGEST_PAUSE = 24 * 3600.0


@dataclass(frozen=True)
class Response:
    """`url` is where the redirects ended. Header names match in any letter case."""

    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes = field(repr=False)
    charset: str | None


class DeadLink(UnreadablePage):
    """The page or its whole site is gone."""


class Down(Outage):
    """It is failing or out of reach, and has not asked us to wait."""


class BadStatus(Outage):
    """A service answered with 429 or 5xx."""

    def __init__(
        self, message: str, *, response: Response, retry_after: float | None = None
    ) -> None:
        super().__init__(message, retry_after=retry_after)
        self.response = response


class BadReply(Outage):
    """A service's reply was too large or undecodable, or its redirects led nowhere."""


def http_date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def retry_after(headers: Mapping[str, str], *, now: datetime) -> float | None:
    """In seconds. A date is measured against the server's own clock, where it gives that."""
    value = headers.get("retry-after", "").strip()
    if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", value):
        return min(float(value), _LONGEST_PAUSE)
    if until := http_date(value):
        seconds = (until - (http_date(headers.get("date", "")) or now)).total_seconds()
        return min(max(seconds, 0.0), _LONGEST_PAUSE)
    return None
