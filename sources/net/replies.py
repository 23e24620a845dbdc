"""What a request comes to: a response, or one of the finer kinds of failure."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from sources.web import Outage, UnreadablePage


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
