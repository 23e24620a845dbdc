"""A page once it has been read: clean text, and the structure that gives the text its sense."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from urllib.parse import urlsplit


class Role(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"  # of a list
    ROW = "row"  # of a table, its cells joined by " | "
    QUOTE = "quote"  # set off from the text, as in a blockquote
    CAPTION = "caption"  # of a figure, or the line under a quote that says whose it is
    BYLINE = "byline"  # author and date lines
    CODE = "code"


@dataclass(frozen=True)
class Block:
    """One line of `Page.text`.

    `headings` are those above it, outermost first, without the page's title. `lead_in` is what
    it hangs from: for an item, its parent item or the sentence ending in a colon that opens the
    list; for a row, the table's header row. `attribution` is whose words a quote says it is.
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

    `archived_url` is where it was read, if that was in the Wayback Machine.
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

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    def is_out_by(self, day: date) -> bool:
        """Whether it had been published by then. An undated page may have been."""
        return (self.published or day) <= day

    def text_of(self, block: Block) -> str:
        return self.text[block.start : block.end]
