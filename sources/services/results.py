"""What a search, a sitemap or a feed gives: addresses, with a title and a date where known."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from email.utils import parsedate_to_datetime
from typing import Protocol

from sources.addresses import is_web_address, loose_form
from sources.dates import written_dates
from sources.decoding import tidy
from sources.privacy import drop_private

_LONGEST_TITLE = 300
_LONGEST_DATE = 100
# Software writes a missing date as the first day of 1970, which is still 1969 in the Americas.
_EARLIEST = date(1970, 1, 2)
_SHORT_YEAR = re.compile(r"\d [A-Za-z]{3} \d\d ")


@dataclass(frozen=True)
class Result:
    """It has no snippet or rank: Brave's terms forbid keeping them, and a quote needs the page."""

    url: str
    title: str = ""
    published: date | None = None


class Searcher(Protocol):
    name: str

    def search(self, query: str, *, limit: int) -> list[Result]:
        """An empty list means that nothing was found. Raises Outage or SourceError."""


def result_of(url: object, title: object = None, published: object = None) -> Result | None:
    """A result from fields that a stranger wrote, or None if there is no web address."""
    if not isinstance(url, str):
        return None
    url = url.replace("\0", "").strip().replace(" ", "%20")
    if not is_web_address(url) or re.match(r"[^/]*//[^/?#]*[@%]", url):
        return None  # credentials in an address disguise its host
    return Result(
        url,
        drop_private(tidy(title)[:_LONGEST_TITLE]) if isinstance(title, str) else "",
        _day(published[:_LONGEST_DATE]) if isinstance(published, str) else None,
    )


def distinct(results: Iterable[Result | None]) -> list[Result]:
    """Each page once, in its first place. A later mention may supply its title or date."""
    pages: dict[str, Result] = {}
    for result in filter(None, results):
        key = loose_form(result.url)
        first = pages.get(key, result)
        pages[key] = Result(
            first.url, first.title or result.title, first.published or result.published
        )
    return list(pages.values())


def _day(stamp: str) -> date | None:
    """The day in the writer's own time zone, as the page itself would show it."""
    day = next((written.day for written in written_dates(tidy(stamp))), None)
    # RSS allows a year of two digits. "0001" is another missing date, which would be read as 2001.
    if day is None and _SHORT_YEAR.search(stamp):
        with suppress(ValueError, OverflowError):
            day = parsedate_to_datetime(stamp).date()
    return day if day and day >= _EARLIEST else None
