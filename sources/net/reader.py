"""From an address to a cleaned page: out of the cache, the site or the Wayback Machine."""

import hashlib
import json
from contextlib import suppress
from dataclasses import replace

from sources.cache import DAMAGED, pack, reader_version, unpack
from sources.net.fetcher import DeadLink, Down, Fetcher
from sources.net.landing import leads_home
from sources.net.storage import PAGE_KEPT, Storage
from sources.net.walls import check_landing, read_open_page
from sources.pages import Page
from sources.services.wayback import Wayback
from sources.speech.moments import video_id
from sources.speech.youtube import read_video
from sources.web import Blocked, Outage, UnreadablePage

_HOUR = 3600
_REFUSAL_KEPT = 24 * _HOUR
_KEPT_WHILE_DOWN = _HOUR  # the site may soon be back, with a newer text
_REFUSALS = {kind.__name__: kind for kind in (Blocked, DeadLink, UnreadablePage)}


class ArchiveDown(Outage):
    """The site did not give the page, and the Wayback Machine failed when asked for a copy."""


class PageReader:
    def __init__(self, fetcher: Fetcher, *, storage: Storage, wayback: Wayback | None) -> None:
        self._fetcher, self._storage, self._wayback = fetcher, storage, wayback

    def read(self, url: str, *, captured: str = "") -> Page:
        """Raises UnreadablePage or Outage.

        The site is always asked first. If the archive is needed, `captured` is the Wayback
        timestamp to prefer.
        """
        # What the site says holds for every `captured`. What the archive says doesn't.
        live_key, archive_key = _key(url, None), _key(url, captured)
        if page := self._recall(live_key) or self._recall(archive_key):
            return page
        key, seconds = live_key, PAGE_KEPT
        try:
            try:
                page = self.read_afresh(url)
            except DeadLink as failure:
                key = archive_key
                page = self._from_archive(url, captured, failure)
            except Down as failure:
                key, seconds = archive_key, _KEPT_WHILE_DOWN
                page = self._from_archive(url, captured, failure)
        except UnreadablePage as refusal:
            entry = _entry(refusal=type(refusal).__name__, reason=str(refusal))
            self._storage.put(key, entry, seconds=min(seconds, _REFUSAL_KEPT))
            raise
        self._storage.put(key, _entry() + pack(page), seconds=seconds)
        return page

    def read_afresh(self, url: str) -> Page:
        """From the site alone, as it is now."""
        if video := video_id(url):
            return read_video(self._fetcher, video)
        response = self._fetcher.get(url)
        check_landing(url, response.url)
        if leads_home(url, response.url):
            raise DeadLink("The page no longer exists: its address leads to a home page.")
        return read_open_page(response.body, url=response.url, charset=response.charset)

    def _from_archive(self, url: str, captured: str, failure: DeadLink | Down) -> Page:
        """Raises `failure` again if the archive can't stand in."""
        if self._wayback is None:
            raise failure
        self._check_robots(url)
        try:
            if (copy := self._wayback.capture(url, near=captured)) is not None:
                self._check_robots(copy.url)
                check_landing(url, copy.url)
                page = read_open_page(copy.body, url=copy.url, charset=copy.charset)
                return replace(page, archived_url=copy.archived_url)
        except UnreadablePage:
            # A bad copy settles nothing about a page that the site may serve again tomorrow.
            if isinstance(failure, DeadLink):
                raise
        except Outage as outage:
            raise ArchiveDown(str(outage), retry_after=outage.retry_after) from None
        raise failure

    def _check_robots(self, url: str) -> None:
        if self._fetcher.known_to_forbid(url):
            raise Blocked("The site's robots.txt did not allow it to be read when last seen.")

    def _recall(self, key: str) -> Page | None:
        """Raises a remembered refusal. A damaged entry counts as none."""
        head, _, packed = (self._storage.get(key) or b"").partition(b"\n")
        with suppress(*DAMAGED):
            notes = json.loads(head)
            if "refusal" in notes:
                raise _REFUSALS[notes["refusal"]](notes["reason"])
            return unpack(packed)
        return None


def _key(url: str, captured: str | None) -> str:
    parts = json.dumps([url.partition("#")[0], captured, reader_version()])
    return f"page:{hashlib.sha256(parts.encode()).hexdigest()}"


def _entry(**notes: str) -> bytes:
    """The first line of what is stored. A page follows it, unless it notes a refusal."""
    return json.dumps(notes).encode() + b"\n"
