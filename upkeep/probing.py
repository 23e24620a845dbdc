"""Asking a site whether a page is still there, without reading the page."""

from contextlib import suppress
from enum import Enum, auto
from urllib.parse import unquote, urlsplit

from sources.net.fetcher import DeadLink, Down, Fetcher
from sources.net.landing import leads_home, leads_to
from sources.web import Blocked, Outage, UnreadablePage


class Seen(Enum):
    THERE = auto()
    MISSING = auto()
    NO_HOST = auto()
    UNKNOWN = auto()  # an outage, a wall or a refusal, which says nothing of the page


def probe(fetcher: Fetcher, url: str) -> Seen:
    """Many servers mishandle HEAD, so only its success is believed."""
    try:
        with suppress(Down):
            if (seen := _ask(fetcher, url, "HEAD")) is Seen.THERE:
                return seen
        return _ask(fetcher, url, "GET")
    except DeadLink:
        return Seen.NO_HOST
    except (Blocked, Outage):
        return Seen.UNKNOWN


def _ask(fetcher: Fetcher, url: str, method: str) -> Seen:
    try:
        response = fetcher.probe(url, method=method)
    except (Blocked, DeadLink):
        raise
    except UnreadablePage:
        return Seen.UNKNOWN
    if any(leads_to(gate, url, response.url) for gate in ("sign_in", "pay")):
        return Seen.UNKNOWN
    if response.status in (404, 410):
        return Seen.MISSING
    if not 200 <= response.status < 300:
        return Seen.UNKNOWN
    if not leads_home(url, response.url):
        return Seen.THERE
    # A consent or cookie check at a site's root keeps the page's path, to send its reader back.
    comes_back = unquote(urlsplit(url).path) in unquote(urlsplit(response.url).query)
    return Seen.UNKNOWN if comes_back else Seen.MISSING
