"""Keeping the last index, since a report asks about the same pages claim after claim."""

import threading
from collections.abc import Sequence

from engines.search.index import SentenceIndex
from sources.pages import Page


class LatestIndex:
    def __init__(self) -> None:
        self._pages: tuple[Page, ...] = ()
        self._index: SentenceIndex | None = None
        self._lock = threading.Lock()

    def of(self, pages: Sequence[Page]) -> SentenceIndex:
        with self._lock:
            if self._index is None or self._pages != tuple(pages):
                self._pages, self._index = tuple(pages), SentenceIndex(pages)
            return self._index
