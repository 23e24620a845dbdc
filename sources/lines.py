"""The last step of every reader: lines of text become a Page, without private life."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from sources.decoding import MOST_CHARACTERS, TOO_MUCH_TEXT
from sources.pages import Block, Role
from sources.privacy import drop_private, public_parts
from sources.web import UnreadablePage

MINOR_HEADING = 7  # a bold line, a summary or a table's caption ranks below <h6>
MOST_LINES = 100_000
TOO_MANY_LINES = f"It has more than the limit of {MOST_LINES:,} lines or paragraphs."

_MOST_CONTEXT = 20 * MOST_CHARACTERS  # every block is stored with its headings and lead-in
_LANGUAGE_SAMPLE = 3000
_FEWEST_LETTERS = 40  # below this, a guess at the language is worth less than the page's word


@dataclass
class Line:
    """A block before it has a place in the text. `level` grows with a heading's depth.

    `marks` are as a page's, with offsets in this line.
    """

    text: str
    role: Role
    level: int = 0
    headings: tuple[str, ...] = ()
    lead_in: str = ""
    attribution: str = ""
    marks: tuple[tuple[int, float], ...] = ()


def check_length(lines: Sequence[Line]) -> None:
    if len(lines) > MOST_LINES:
        raise UnreadablePage(TOO_MANY_LINES)
    if sum(len(line.text) for line in lines) > MOST_CHARACTERS:
        raise UnreadablePage(TOO_MUCH_TEXT)


def join_lines(lines: Iterable[Line]) -> tuple[str, tuple[Block, ...]]:
    return join_marked_lines(lines)[:2]


def join_marked_lines(
    lines: Iterable[Line],
) -> tuple[str, tuple[Block, ...], tuple[tuple[int, float], ...]]:
    """A page's text, blocks and marks.

    A line is split where a private sentence was, so that each block is still an unbroken run of
    the original.
    """
    public = cache(drop_private)
    parts: list[str] = []
    blocks: list[Block] = []
    marks: list[tuple[int, float]] = []
    start = repeated = 0
    for line in lines:
        headings = tuple(filter(None, map(public, line.headings)))
        context = (headings, public(line.lead_in), public(line.attribution))
        end = 0
        for part in public_parts(line.text):
            at = line.text.index(part, end)
            end = at + len(part)
            for offset, value in _marks_between(line.marks, at, end):
                if not marks or marks[-1][1] != value:
                    marks.append((start + offset, value))
            repeated += sum(map(len, (*headings, *context[1:])))
            if repeated > _MOST_CONTEXT:
                raise UnreadablePage("Its headings are too long for the lines that they head.")
            parts.append(part)
            blocks.append(Block(start, start + len(part), line.role, *context))
            start += len(part) + 1
    if not blocks:
        raise UnreadablePage("It has no text to read.")
    return "\n".join(parts), tuple(blocks), tuple(marks)


def _marks_between(
    marks: Sequence[tuple[int, float]], start: int, end: int
) -> list[tuple[int, float]]:
    """The one in force at `start`, and those that follow, with offsets from there."""
    first = max(bisect_right(marks, start, key=lambda mark: mark[0]) - 1, 0)
    last = bisect_left(marks, end, key=lambda mark: mark[0])
    return [(max(offset - start, 0), value) for offset, value in marks[first:last]]


def language_of(lines: Sequence[Line], declared: str = "") -> str | None:
    """The ISO 639-1 code. Templates often declare the wrong one, so the text comes first."""
    prose = sorted((line.text for line in lines if line.role is not Role.CODE), key=len)
    sample = " ".join(text[:300] for text in reversed(prose[-40:]))[:_LANGUAGE_SAMPLE]
    if sum(map(str.isalpha, sample)) < _FEWEST_LETTERS:
        code = declared.strip().lower().replace("_", "-").partition("-")[0]
        return code if len(code) == 2 and code.isalpha() else None
    import py3langid

    return next(code for code, _ in py3langid.rank(sample) if len(code) == 2)
