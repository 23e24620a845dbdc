"""The Wayback Machine: what it holds of a site, and its copy of one page."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import unquote_plus, urlsplit

from sources.addresses import LONGEST_ADDRESS, is_web_address, loose_form
from sources.net import guard
from sources.net.fetcher import BadReply, BadStatus, Fetcher, Response
from sources.net.landing import leads_home
from sources.net.replies import http_date
from sources.services.links import LINKS
from sources.web import Blocked, Outage, UnreadablePage

# 80% of the published limits: 30 searches of the index and 600 captures a minute.
_LISTING_GAP = 60 / 24
_CAPTURE_GAP = 60 / 480

_NAME = "The Wayback Machine"
_NEWEST = "2"  # a timestamp that it rounds to the latest capture
_PAGE_SIZE = 1000
_DOCUMENTS = "mimetype:(text/html|application/pdf)"  # a filter is a regular expression
_MOST_PAGES = 50
_LISTING_SECONDS = 120  # it scans a whole domain's index
_CAPTURES_COMPARED = 200
_TIMESTAMP = re.compile(r"[0-9]{14}")
_REPLAY = re.compile(r"(.*?/web/[0-9]{1,14})id_/(?:(https?):/+)?(.+)")
_EXCLUDED = re.compile(r"(?:Administrative|Robot)AccessControlException")


@dataclass(frozen=True)
class Listed:
    url: str
    timestamp: str  # yyyyMMddhhmmss


@dataclass(frozen=True)
class Copy:
    """`url` is the address on the original site. `archived_url` is where a person can see it."""

    url: str
    archived_url: str
    body: bytes = field(repr=False)
    charset: str | None


class Wayback:
    """Both methods raise Outage if the archive fails, and Blocked if it excludes the site."""

    def __init__(
        self,
        fetcher: Fetcher,
        base: str = "https://web.archive.org",
        *,
        listing_gap: float = _LISTING_GAP,
        capture_gap: float = _CAPTURE_GAP,
        listing_seconds: float = _LISTING_SECONDS,
    ) -> None:
        self._fetcher, self._base = fetcher, base.rstrip("/")
        self._listing_gap, self._capture_gap = listing_gap, capture_gap
        self._listing_seconds = listing_seconds

    def capture(self, url: str, *, near: str = "") -> Copy | None:
        """The good capture nearest to a timestamp, or the latest. None if there is none."""
        address = guard.parse(url)
        try:
            guard.check_name(address)
        except Blocked:
            return None  # the archive has no need to learn of it
        url, near = str(address), near if re.fullmatch(r"[0-9]{4,14}", near) else ""
        response = self._replay(url, near or _NEWEST)
        if response.status == 404 and response.url.endswith(url) and not _is_capture(response):
            return None
        if copy := self._copy(url, response):
            return copy
        # The archive also captures the error or the redirect that took a page's place.
        query = {"url": url, "filter": "statuscode:200", "limit": -_CAPTURES_COMPARED}
        times = [row.timestamp for row in self._search(query)[0].values()]
        if not times:
            return None
        best = min(times, key=lambda at: abs(_months(at) - _months(near))) if near else max(times)
        return self._copy(url, self._replay(url, best))

    def listing(self, domain: str, year: int, *, limit: int) -> list[Listed]:
        """Pages and PDFs of a domain and its subdomains that were captured in a year, by address.

        The index is in alphabetical order, so a large site's would end long before its news.
        If there are too many, those whose address suggests writing come first.
        """
        found = self._listing(domain, year, limit, [])
        if len(found) >= limit:
            writing = f"urlkey:.*{LINKS['writing'].pattern}.*"
            found = self._listing(domain, year, limit, [writing]) | found
        return list(found.values())[:limit]

    def _listing(self, domain: str, year: int, limit: int, filters: list[str]) -> dict[str, Listed]:
        found: dict[str, Listed] = {}
        query: dict[str, object] = {
            "url": domain,
            "matchType": "domain",
            "from": year,
            "to": year,
            "filter": ["statuscode:200", _DOCUMENTS, *filters],
            "collapse": "urlkey",
            "showResumeKey": "true",
        }
        for _ in range(_MOST_PAGES):
            if len(found) >= limit:
                break
            size = min(limit - len(found), _PAGE_SIZE)
            rows, resume = self._search(query | {"limit": size}, timeout=self._listing_seconds)
            for (key, _), row in rows.items():
                found.setdefault(key, row)  # it collapses rows only within one reply
            # The key comes already escaped, and some keys lead back to themselves.
            if not resume or unquote_plus(resume) == query.get("resumeKey"):
                break
            query["resumeKey"] = unquote_plus(resume)
        return found

    def _search(
        self, query: Mapping[str, object], *, timeout: float | None = None
    ) -> tuple[dict[tuple[str, str], Listed], str]:
        params = {**query, "output": "json"}
        response = self._ask(
            "/cdx/search/cdx", gap=self._listing_gap, params=params, timeout=timeout
        )
        if response.status != 200:
            raise Outage(f"{_NAME} answered with status {response.status}.")
        try:
            return _read_index(response.body)
        except (ValueError, RecursionError):
            raise Outage(f"{_NAME} sent a list that can't be read.") from None

    def _replay(self, url: str, timestamp: str) -> Response:
        path = f"/web/{timestamp}id_/{url}"
        if len(self._base + path) > LONGEST_ADDRESS:
            raise UnreadablePage("Its address is too long to look up in the Wayback Machine.")
        try:
            return self._ask(path, gap=self._capture_gap)
        except BadReply:
            raise UnreadablePage(f"{_NAME}'s copy is too large, damaged or a loop.") from None

    def _ask(
        self,
        path: str,
        *,
        gap: float,
        params: Mapping[str, object] | None = None,
        timeout: float | None = None,
    ) -> Response:
        try:
            response = self._fetcher.call(
                self._base + path, service=_NAME, params=params, gap=gap, timeout=timeout
            )
        except BadStatus as failure:
            response = failure.response
            if not (_is_capture(response) or _is_exclusion(response)):
                raise
        if _is_exclusion(response):
            raise Blocked(f"{_NAME} excludes this site.")
        return response

    def _copy(self, url: str, response: Response) -> Copy | None:
        """None if what was captured is not the page."""
        if response.status == 404:
            return None
        taken = http_date(response.headers.get("memento-datetime", ""))
        replay = _REPLAY.fullmatch(response.url)
        is_ours = urlsplit(response.url).hostname == urlsplit(self._base).hostname
        if not (taken and replay and is_ours):
            raise Outage(f"{_NAME} answered with status {response.status} and no capture.")
        if response.status in (401, 402, 451):
            raise Blocked("The site withheld it when it was archived.")
        original = f"{replay[2] or 'http'}://{replay[3]}"
        if response.status != 200 or not is_web_address(original) or leads_home(url, original):
            return None
        # It keeps a page under the spelling that its crawler met.
        is_same = loose_form(original).removeprefix("www.") == loose_form(url).removeprefix("www.")
        return Copy(
            url=url if is_same else original,
            archived_url=f"{replay[1]}/{original}",
            body=response.body,
            charset=response.charset,
        )


def _months(timestamp: str) -> float:
    digits = timestamp.ljust(8, "0")
    return int(digits[:4]) * 12 + int(digits[4:6]) + int(digits[6:8]) / 32


def _is_capture(response: Response) -> bool:
    """Without this header, an error is the archive's own."""
    return "memento-datetime" in response.headers


def _is_exclusion(response: Response) -> bool:
    if response.status == 200 or _is_capture(response):
        return False
    cause = response.headers.get("x-archive-wayback-runtime-error", "")
    return bool(_EXCLUDED.search(cause + response.body.decode("latin-1")))


def _read_index(body: bytes) -> tuple[dict[tuple[str, str], Listed], str]:
    """The rows by urlkey and time, and the key to any further ones. Raises ValueError."""
    table = json.loads(body.strip() or b"[]")
    if not isinstance(table, list) or not all(map(_is_row, table)):
        raise ValueError
    resume = ""
    if len(table) >= 2 and not table[-2]:
        (resume,) = table.pop()
    header, *rows = [row for row in table if row] or [["urlkey", "timestamp", "original"]]
    columns = [header.index(name) for name in ("urlkey", "timestamp", "original")]
    found = {}
    for row in rows:
        if len(row) != len(header):
            raise ValueError
        key, timestamp, original = (row[column] for column in columns)
        with suppress(Blocked):
            address = guard.parse(original)  # which also drops a ":80"
            if _TIMESTAMP.fullmatch(timestamp) and not address.userinfo:
                found[key, timestamp] = Listed(str(address), timestamp)
    return found, resume


def _is_row(row: object) -> bool:
    return isinstance(row, list) and all(isinstance(cell, str) for cell in row)
