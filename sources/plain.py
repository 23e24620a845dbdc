"""Plain text into a Page. Markdown's headings, lists, quotes and code fences are understood."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace

from sources.dates import byline_dates, dateline, is_byline
from sources.decoding import decode_page, tidy
from sources.lines import Line, join_lines, language_of
from sources.pages import Page, Role
from sources.privacy import drop_private
from sources.sentences import sentence_spans

_HEADING = re.compile(r"(#{1,6}) +")
_ITEM = re.compile(r"(\s*)(?:[-*+•]|\d{1,2}[.)])\s+")
_RULE = re.compile(r"\s*(?:={3,}|-{3,})\s*")
_LABEL = re.compile(r"[A-Z][\w.' -]{0,40}: ")  # a turn in a transcript
_LONGEST_TITLE = 120


def read_plain(raw: bytes, *, url: str, charset: str | None = None) -> Page:
    lines = plain_lines(decode_page(raw, charset))
    title = ""
    if len(lines) > 1 and _is_title(lines[0]):
        title, lines[0].role = lines[0].text, Role.HEADING
    language = language_of(lines)
    bylines = [line for line in lines[:3] if line.role is Role.PARAGRAPH and is_byline(line.text)]
    for line in bylines:
        line.role = Role.BYLINE
    dates = byline_dates(" ".join(line.text for line in bylines), language)
    opening = (dateline(line.text, language) for line in lines[:3])
    above: list[Line] = []
    for line in lines[bool(title) :]:
        if line.role is Role.HEADING:
            above = [heading for heading in above if heading.level < line.level]
        line.headings = tuple(heading.text for heading in above)
        if line.role is Role.HEADING:
            above.append(line)
    text, blocks = join_lines(lines)
    return Page(
        url=url,
        sha256=hashlib.sha256(raw).hexdigest(),
        title=drop_private(title),
        text=text,
        blocks=blocks,
        published=dates.published or next(filter(None, opening), None),
        modified=dates.modified,
        language=language,
    )


def plain_lines(text: str) -> list[Line]:
    """Wrapped lines joined up, each item with what it hangs from."""
    lines: list[Line] = []
    parents: list[Line] = []
    opening = ""
    for wrapped in _unwrap(text):
        line = replace(wrapped, text=tidy(wrapped.text))
        if not any(map(str.isalnum, line.text)):
            continue
        if line.role is Role.ITEM:
            parents = [parent for parent in parents if parent.level < line.level]
            line.lead_in = parents[-1].text if parents else opening
            parents.append(line)
        else:
            announces = line.text.endswith(":")
            opening = line.text[sentence_spans(line.text)[-1].start :] if announces else ""
            parents = []
        lines.append(line)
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
    is_own_line = len(parts) == 1 and (is_byline(parts[0].strip()) or is_byline(row.text.strip()))
    return not is_own_line or row.text.lstrip()[0].islower() or row.text.rstrip().endswith(".")


def _is_title(line: Line) -> bool:
    if line.role is Role.HEADING:
        return True
    is_short = len(line.text) <= _LONGEST_TITLE and not line.text.endswith((".", ":", "!"))
    return line.role is Role.PARAGRAPH and is_short and not is_byline(line.text)
