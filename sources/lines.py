"""The last step of every reader: lines of text become a Page, without private life."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from sources.pages import Block, Role
from sources.privacy import drop_private, public_parts
from sources.web import UnreadablePage

_LANGUAGE_SAMPLE = 3000
_FEWEST_LETTERS = 40  # below this, a guess at the language is worth less than the page's word


@dataclass
class Line:
    """A block before it has a place in the text. `level` is a heading's depth, from 1."""

    text: str
    role: Role
    level: int = 0
    headings: tuple[str, ...] = ()
    lead_in: str = ""
    attribution: str = ""


def join_lines(lines: Iterable[Line]) -> tuple[str, tuple[Block, ...]]:
    """A page's text and blocks.

    A line is split where a private sentence was, so that each block is still an unbroken run of
    the original.
    """
    public = cache(drop_private)
    parts: list[str] = []
    blocks: list[Block] = []
    start = 0
    for line in lines:
        headings = tuple(filter(None, map(public, line.headings)))
        context = (headings, public(line.lead_in), public(line.attribution))
        for part in public_parts(line.text):
            parts.append(part)
            blocks.append(Block(start, start + len(part), line.role, *context))
            start += len(part) + 1
    if not blocks:
        raise UnreadablePage("It has no text to read.")
    return "\n".join(parts), tuple(blocks)


def language_of(lines: Sequence[Line], declared: str = "") -> str | None:
    """The ISO 639-1 code. Templates often declare the wrong one, so the text comes first."""
    prose = sorted((line.text for line in lines if line.role is not Role.CODE), key=len)
    sample = " ".join(text[:300] for text in reversed(prose[-40:]))[:_LANGUAGE_SAMPLE]
    if sum(map(str.isalpha, sample)) < _FEWEST_LETTERS:
        code = declared.strip().lower().replace("_", "-").partition("-")[0]
        return code if len(code) == 2 and code.isalpha() else None
    import py3langid

    return next(code for code, _ in py3langid.rank(sample) if len(code) == 2)
