"""Following the files in which a site lists its pages, so that one bad file spoils no other."""

import gzip
import heapq
import io
import itertools
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urljoin

from sources.addresses import is_web_address
from sources.decoding import decode
from sources.net.fetcher import DeadLink, Fetcher
from sources.services.results import Result, distinct
from sources.web import Blocked, Outage, UnreadablePage

_MOST_OUTAGES = 3  # each may have cost a whole timeout


@dataclass(frozen=True)
class Listing:
    """`blocked` and `failed` hold the address of a file, and the reason."""

    results: list[Result] = field(default_factory=list)
    blocked: list[tuple[str, str]] = field(default_factory=list)
    failed: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Contents:
    """What one file holds."""

    results: list[Result]
    files: list[str]  # further files that it points to
    whole: bool = True


@dataclass(frozen=True)
class Format:
    name: str
    parse: Callable[[str, str], Contents | None]  # text and address; None if it is something else
    largest: int  # bytes, after decompression
    most_files: int
    deepest: int
    rank: Callable[[str], int] = lambda url: 0  # lower is read first; 0 is as its parent


class Walk:
    def __init__(self, fetcher: Fetcher, kind: Format, *, limit: int) -> None:
        self._fetcher, self._format, self._limit = fetcher, kind, limit
        self.results: list[Result] = []
        self.stopped = False
        self._blocked: dict[str, str] = {}
        self._failed: dict[str, str] = {}
        self._outages: list[Outage] = []
        self._seen: set[str] = set()
        self._files_left = kind.most_files

    @contextmanager
    def noting_failure(self, url: str, *, expected: bool = False) -> Iterator[None]:
        """A missing file is a failure only where it is `expected`."""
        try:
            yield
        except Blocked as refusal:
            self._blocked[url] = str(refusal)
        except UnreadablePage as failure:
            if expected or not isinstance(failure, DeadLink):
                self._failed[url] = str(failure)
        except Outage as outage:
            self._failed[url] = str(outage)
            self._outages.append(outage)

    def follow(self, addresses: Iterable[str]) -> None:
        """Read these files and those that they point to, until there are enough results."""
        rank_of, order = self._format.rank, itertools.count()
        queue = sorted((rank_of(url), next(order), 0, url) for url in addresses)
        while queue and len(self.results) < self._limit:
            rank, _, depth, url = heapq.heappop(queue)
            if url in self._seen:
                continue
            if reason := self._reason_to_stop():
                self._failed[url] = f"This and any later files were not read: {reason}."
                self.stopped = True
                return
            with self.noting_failure(url, expected=depth > 0):
                for file in self._read(url, depth):
                    heapq.heappush(queue, (rank_of(file) or rank, next(order), depth + 1, file))

    def listing(self) -> Listing:
        """Raises Outage if there is nothing, and a passing failure may be why."""
        if self._outages and not self.results:
            raise max(self._outages, key=lambda outage: outage.retry_after or 0)
        results = self.results
        if len(results) > self._limit:
            results = sorted(results, key=lambda result: self._format.rank(result.url))
        return Listing(results[: self._limit], [*self._blocked.items()], [*self._failed.items()])

    def _reason_to_stop(self) -> str | None:
        if len(self._outages) >= _MOST_OUTAGES:
            return "the site kept failing"
        return None if self._files_left else f"the limit is {self._format.most_files} files"

    def _read(self, url: str, depth: int) -> list[str]:
        kind = self._format
        self._seen.add(url)
        self._files_left -= 1
        response = self._fetcher.get(url, limit=kind.largest)
        self._seen.add(response.url)
        text = decode(_unzipped(response.body, kind.largest), response.charset)
        contents = kind.parse(text, response.url)
        if contents is None:
            raise DeadLink(f"It is not a {kind.name}.")
        self.results = distinct([*self.results, *contents.results])
        if not contents.whole:
            self._failed[url] = "It is damaged or too long, and could not all be read."
        if contents.files and depth >= kind.deepest:
            raise UnreadablePage("The files that it lists were not read: they lie too deep.")
        return contents.files


def resolve(base: str, link: object) -> str | None:
    """The web address that a link in the file at `base` stands for."""
    if not isinstance(link, str) or not (link := link.replace("\0", "").strip()):
        return None
    try:
        url = urljoin(base, link).replace(" ", "%20")
    except ValueError:
        return None
    return url if is_web_address(url) else None


def _unzipped(body: bytes, largest: int) -> bytes:
    """Told by the bytes: servers name and label such files at random."""
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(body)) as file:
            body = file.read(largest + 1)
    except (OSError, EOFError, zlib.error):
        raise UnreadablePage("It is a damaged gzip file.") from None
    if len(body) > largest:
        raise UnreadablePage(f"Unpacked, it is larger than the limit of {largest // 2**20} MB.")
    return body
