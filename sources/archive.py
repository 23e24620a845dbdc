"""An archive that stands in for the web: a folder with an index, or a WARC file."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from sources.addresses import is_web_address, loose_form
from sources.cache import read_cached
from sources.captures import Capture
from sources.files import read_document
from sources.folder import INDEX, read_index
from sources.pages import Page
from sources.warc import read_warc
from sources.web import Progress, SourceError, UnreadablePage, Web

_MOST_REDIRECTS = 10


def open_archive(path: Path, *, cache: Path | None = None) -> Web:
    """`cache` is a folder for cleaned pages, which archives may share. Raises SourceError."""
    try:
        captures = _captures(path)
    except OSError as error:
        raise SourceError(f"The archive {path} can't be opened: {error.strerror}.") from None
    if not captures:
        raise SourceError(f"The archive {path} holds no pages.")
    return _Archive(captures, cache)


def _captures(path: Path) -> dict[str, Capture]:
    if path.is_dir():
        if not (path / INDEX).is_file():
            raise SourceError(f"The folder {path} is not an archive: it has no {INDEX}.")
        return read_index(path / INDEX)
    if not path.is_file():
        raise SourceError(f"The archive {path} does not exist.")
    return read_index(path) if path.suffix.lower() == ".jsonl" else read_warc(path)


class _Archive:
    def __init__(self, captures: dict[str, Capture], cache: Path | None) -> None:
        self._captures = captures
        self._cache = cache
        self._read: dict[str, Page | str] = {}  # a page, or why it can't be read
        self._loose: dict[str, str] = {}
        for url in sorted(captures, key=lambda url: (bool(captures[url].moved_to), url)):
            self._loose.setdefault(loose_form(url), url)

    @cached_property
    def identity(self) -> str:
        digest = hashlib.sha256()
        for url, capture in sorted(self._captures.items()):
            content = None
            with suppress(UnreadablePage):
                content = hashlib.sha256(capture.load()).hexdigest()
            digest.update(json.dumps([url, content, capture.charset, capture.moved_to]).encode())
        return digest.hexdigest()

    def read(self, url: str) -> Page:
        """The page carries the archive's own spelling of its address, after any redirects."""
        url = self._resolve(url.strip())
        if url not in self._read:
            try:
                self._read[url] = self._clean(url)
            except UnreadablePage as error:
                self._read[url] = str(error)
        page = self._read[url]
        if isinstance(page, str):
            raise UnreadablePage(page)
        return page

    def addresses(self) -> Sequence[str]:
        """Sorted, so that archives with one identity give one sample."""
        return sorted(
            url
            for url, capture in self._captures.items()
            if not capture.is_asset and self._find(capture.moved_to) in (None, url)
        )

    def pages(self, progress: Progress | None = None) -> Sequence[Page]:
        addresses, pages = self.addresses(), []
        for done, url in enumerate(addresses, 1):
            with suppress(UnreadablePage):
                pages.append(self.read(url))
            if progress:
                progress(done, len(addresses))
        return pages

    def _find(self, url: str) -> str | None:
        if url in self._captures:
            return url
        return self._loose.get(loose_form(url)) if is_web_address(url) else None

    def _resolve(self, url: str) -> str:
        if not is_web_address(url):
            raise UnreadablePage("It is not an http or https address.")
        found = self._find(url)
        if found is None:
            raise UnreadablePage("It is not in the archive.")
        for _ in range(_MOST_REDIRECTS + 1):
            target = self._find(self._captures[found].moved_to)
            if target in (None, found):
                return found
            found = target or found
        raise UnreadablePage(f"It redirects in a circle, or more than {_MOST_REDIRECTS} times.")

    def _clean(self, url: str) -> Page:
        capture = self._captures[url]
        if self._cache is None:
            return read_document(capture.load(), url=url, charset=capture.charset)
        return read_cached(capture.load(), url=url, charset=capture.charset, folder=self._cache)
