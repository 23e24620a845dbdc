"""Plain text into a Page. Markdown's headings, lists, quotes and code fences are understood."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sources.composing import add_lead_ins, compose
from sources.dates import is_byline
from sources.decoding import MOST_CHARACTERS, TOO_MUCH_TEXT, decode_page, tidy
from sources.lines import MOST_LINES, TOO_MANY_LINES, Line
from sources.pages import Page, Role
from sources.web import UnreadablePage

_HEADING = re.compile(r"(#{1,6}) +")
_ITEM = re.compile(r"(\s*)(?:[-*+•]|\d{1,2}[.)])\s+")
_RULE = re.compile(r"\s*(?:={3,}|-{3,})\s*")
# A turn in a transcript opens with a label, or comes under a line of capitalised words.
_CAPITALISED = r"[A-ZÀ-Þ][\w.'’&]*+(?:[ ,()/–—-]++(?:[A-ZÀ-Þ&][\w.'’&]*+|and|of|at))*+\)?"
_LABEL = re.compile(rf"(?:[A-Z][\w.' -]{{0,40}}|{_CAPITALISED}): ")
_SPEAKER = re.compile(rf"{_CAPITALISED}:?(?<!\.)")


def read_plain(raw: bytes, *, url: str, charset: str | None = None) -> Page:
    return compose(plain_lines(decode_page(raw, charset)), raw, url=url)


def plain_lines(text: str) -> list[Line]:
    """Wrapped lines joined up, each item with what it hangs from."""
    if len(text) > MOST_CHARACTERS:
        raise UnreadablePage(TOO_MUCH_TEXT)
    if len(text.splitlines()) > MOST_LINES:
        raise UnreadablePage(TOO_MANY_LINES)
    tidied = (replace(line, text=tidy(line.text)) for line in _unwrap(text))
    lines = [line for line in tidied if any(map(str.isalnum, line.text))]
    add_lead_ins(lines)
    return lines


def _unwrap(text: str) -> Iterator[Line]:
    """An item's `level` is its indent."""
    line, parts, fenced = Line("", Role.PARAGRAPH), [""], False
    for row in text.splitlines():
        if row.lstrip().startswith("```"):
            fenced, row = not fenced, ""
        if not fenced and _RULE.fullmatch(row):
            if line.role is Role.PARAGRAPH and len(parts) == 1:
                line.role, line.level = Role.HEADING, 1 if "=" in row else 2
            row = ""
        start = Line(row, Role.CODE) if fenced else _line_of(row)
        if _continues(line, parts, start):
            parts.append(start.text)
        else:
            yield replace(line, text=" ".join(parts))
            line, parts = start, [start.text]
    yield replace(line, text=" ".join(parts))


def _line_of(row: str) -> Line:
    if heading := _HEADING.match(row):
        return Line(row[heading.end() :].rstrip("# "), Role.HEADING, len(heading[1]))
    if item := _ITEM.match(row):
        return Line(row[item.end() :], Role.ITEM, len(item[1].expandtabs(4)))
    if row.startswith(">"):
        return Line(row.lstrip("> "), Role.QUOTE)
    return Line(row, Role.PARAGRAPH)


def _continues(line: Line, parts: list[str], row: Line) -> bool:
    if not row.text.strip() or not parts[-1].strip() or line.role is Role.HEADING:
        return False
    if row.role is not Role.PARAGRAPH:
        return row.role is line.role and row.role in (Role.QUOTE, Role.CODE)
    if _LABEL.match(row.text):
        return False
    before, after = parts[-1].strip(), row.text.strip()
    if len(parts) == 1 and after[0].isupper() and _is_speaker(before):
        return False
    if before.endswith((".", "?", "!")) and _is_speaker(after):
        return False
    is_own_line = len(parts) == 1 and (is_byline(parts[0].strip()) or is_byline(row.text.strip()))
    return not is_own_line or row.text.lstrip()[0].islower() or row.text.rstrip().endswith(".")


def _is_speaker(row: str) -> bool:
    return (" " in row or row.startswith("Operator")) and bool(_SPEAKER.fullmatch(row))
