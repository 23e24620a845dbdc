"""A model points at numbered sentences, and the quote is cut from the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from engines.hosted.replies import Fault
from method.quotes import LONGEST_QUOTE
from sources.pages import Block, Page


@dataclass(frozen=True)
class Line:
    """A span of one block, and the day that it speaks from."""

    page: Page
    block: Block
    start: int
    end: int
    dated: date | None

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.end]


def run_of(lines: Sequence[Line], first: int, last: int) -> Line:
    """The sentences from `first` to `last` as one span. `lines` were numbered from 1."""
    if not 1 <= first <= last <= len(lines):
        raise Fault(f"Sentence numbers run from 1 to {len(lines)}, with `first` not after `last`.")
    run = lines[first - 1]
    for line in lines[first:last]:
        is_next = line.page is run.page and line.block == run.block and line.start >= run.end
        if not is_next or run.page.text[run.end : line.start].strip():
            raise Fault(f"Sentences {first} to {last} are not side by side. Point at fewer.")
        run = Line(run.page, run.block, run.start, line.end, run.dated)
    if len(run.text) > LONGEST_QUOTE:
        raise Fault(f"Sentences {first} to {last} are too long for one quote. Point at fewer.")
    return run
