"""A page once it has been read: clean text, and the structure that gives the text its sense."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import lru_cache
from urllib.parse import urlsplit

from sources.dates import end_of_period_reported

_COVER, _COVER_LINES = 3000, 15  # characters and lines in which a report says what it is on


class Role(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"  # of a list
    ROW = "row"  # of a table, its cells joined by " | "
    QUOTE = "quote"  # set off from the text, as in a blockquote
    CAPTION = "caption"  # of a figure, or the line under a quote that says whose it is
    BYLINE = "byline"  # author and date lines
    CODE = "code"


class Medium(StrEnum):
    TEXT = "text"  # a web page, a Word document or plain text
    PDF = "pdf"
    SUBTITLES = "subtitles"
    TRANSCRIPT = "transcript"  # of speech, by a machine

    @property
    def is_spoken(self) -> bool:
        return self in (Medium.SUBTITLES, Medium.TRANSCRIPT)


@dataclass(frozen=True)
class Place:
    """Where some words stand: on a PDF's page, counted from 1, or so far into a recording."""

    page: int | None = None
    seconds: float | None = None

    def __str__(self) -> str:
        if self.seconds is None:
            return f"page {self.page}" if self.page else ""
        minutes, seconds = divmod(int(self.seconds), 60)
        hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
        return f"at {hours}:{seconds:02}"


def place_of(offset: int, medium: Medium, marks: Sequence[Sequence[float]]) -> Place:
    if not (passed := bisect_right(marks, offset, key=lambda mark: int(mark[0]))):
        return Place()
    value = marks[passed - 1][1]
    return Place(seconds=value) if medium.is_spoken else Place(page=int(value))


@dataclass(frozen=True)
class Block:
    """One line of `Page.text`.

    `headings` are those above it, outermost first, without the page's title. `lead_in` is what
    it hangs from: for an item, its parent item or the sentence ending in a colon that opens the
    list; for a row, the table's header row. `attribution` is whose words a quote says it is,
    or in speech the speaker of this turn, where one is named.
    """

    start: int
    end: int
    role: Role
    headings: tuple[str, ...] = ()
    lead_in: str = ""
    attribution: str = ""


@dataclass(frozen=True)
class Page:
    """`text` has no private-life sentences. `sha256` is the hash of the original bytes.

    `archived_url` is where it was read, if that was in the Wayback Machine. Each of `marks` is an
    offset in `text`, and the page number or the second that begins there.
    """

    url: str
    sha256: str
    title: str
    text: str
    blocks: tuple[Block, ...]
    published: date | None = None
    modified: date | None = None
    language: str | None = None
    site_name: str = ""
    author: str = ""
    canonical: str = ""
    archived_url: str = ""
    medium: Medium = Medium.TEXT
    marks: tuple[tuple[int, float], ...] = ()

    def __hash__(self) -> int:
        """Not of the blocks, which would be hashed afresh each time."""
        return hash((self.url, self.text))

    @property
    def host(self) -> str:
        return _host_of(self.url)

    @property
    def earliest(self) -> date | None:
        """Its date or, for an undated report on a year or a quarter, the end of that period."""
        if self.published:
            return self.published
        return end_of_period_reported(self.title, self.text[:_COVER].split("\n")[:_COVER_LINES])

    def is_out_by(self, day: date) -> bool:
        """Whether it had been published by then. An undated page may have been."""
        return (self.earliest or day) <= day

    def text_of(self, block: Block) -> str:
        return self.text[block.start : block.end]


@lru_cache(maxsize=100_000)  # each claim asks it of every page in an archive
def _host_of(url: str) -> str:
    return urlsplit(url).hostname or ""
