"""A PDF into a Page, with a mark where each of its pages begins."""

import re
from collections import Counter
from itertools import pairwise

from sources.composing import DOCUMENT_PATTERNS, compose, ends_sentence, is_label, table_lines
from sources.decoding import check_size, tidy
from sources.lines import MINOR_HEADING, Line, language_of
from sources.pages import Medium, Page, Role
from sources.pdf.furniture import drop_furniture
from sources.pdf.hyphens import Hyphens
from sources.pdf.paragraphs import Paragraph, paragraphs_of
from sources.pdf.rows import rows_of
from sources.pdf.sheets import read_sheets
from sources.pdf.tables import Record
from sources.superscripts import mend_raised, note_numbers

__all__ = ["is_pdf", "read_pdf"]

_SIGNATURE = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*%PDF-|%PDF-\d\.\d\s+(?:%|\d+ \d+ obj)")
_LONGEST_HEADING = 200


def is_pdf(raw: bytes) -> bool:
    """Viewers allow some junk before the header."""
    return bool(_SIGNATURE.search(raw[:1024]))


def read_pdf(raw: bytes, *, url: str) -> Page:
    """Raises UnreadablePage."""
    check_size(len(raw))
    sheets = read_sheets(raw)
    styles: Counter[tuple[float, bool]] = Counter()
    for run in (run for sheet in sheets for run in sheet.runs):
        styles[run.size, run.bold] += len(run.text)
    size, bold = max(styles, key=styles.__getitem__, default=(10.0, False))
    drop_furniture(sheets, size)
    rows = [row for sheet in sheets for row in rows_of(sheet)]
    texts = [row.whole.text for row in rows]
    language = language_of([Line(text, Role.PARAGRAPH) for text in texts])
    writer = _Writer(size, bold, Hyphens(texts, language), note_numbers(texts))
    return compose(writer.lines(paragraphs_of(rows)), raw, url=url, medium=Medium.PDF)


class _Writer:
    def __init__(self, size: float, bold: bool, hyphens: Hyphens, notes: set[str]) -> None:
        self._size, self._bold, self._hyphens, self._notes = size, bold, hyphens, notes

    def lines(self, parts: list[Paragraph | Record]) -> list[Line]:
        lines: list[Line] = []
        table: list[Record] = []
        for part in parts:
            if isinstance(part, Record):
                table.append(part)
            else:
                lines += [*self._table(table), self._paragraph(part)]
                table = []
        lines += self._table(table)
        _mark_indented(lines)
        return lines

    def _table(self, records: list[Record]) -> list[Line]:
        cells = [["".join(self._pieces(cell)) for cell in record.cells] for record in records]
        lines = table_lines(cells, headed=bool(records) and records[0].row.whole.bold)
        for line, record in zip(lines, records, strict=True):
            line.marks = ((0, record.row.column.page),)
        return lines

    def _paragraph(self, paragraph: Paragraph) -> Line:
        rows, marker = paragraph.rows, paragraph.marker
        texts = [row.whole.text for row in rows]
        role, level = self._role(paragraph, tidy(" ".join(texts)))
        if role is Role.ITEM:
            texts[0] = texts[0].removeprefix(marker)
        pieces = self._pieces(texts)
        marks: list[tuple[int, float]] = []
        offset = 0
        for row, piece in zip(rows, pieces, strict=True):
            if not marks or marks[-1][1] != row.column.page:
                marks.append((offset, row.column.page))
            offset += len(piece)
        return Line("".join(pieces).rstrip(), role, level, marks=tuple(marks))

    def _pieces(self, texts: list[str]) -> list[str]:
        """Each line, tidied and ready to be joined to the next."""
        mended = [mend_raised(text, self._notes) for text in texts]
        texts = [tidy(text) + "\xad" * text.endswith("\xad") for text in mended]
        joined = (self._hyphens.ending(*pair) if pair[0] else "" for pair in pairwise(texts))
        return [*joined, texts[-1].removesuffix("\xad")]

    def _role(self, paragraph: Paragraph, text: str) -> tuple[Role, int]:
        """A heading's level falls as its type grows. Any other line's is its indent."""
        rows, marker = paragraph.rows, paragraph.marker
        size, indent = rows[0].whole.size, round(min(row.indent for row in rows) / self._size)
        is_bold = all(row.whole.bold for row in rows) and not self._bold
        if DOCUMENT_PATTERNS["caption"].match(text):
            return Role.CAPTION, indent
        if not marker or marker[0].isalnum():
            is_prose = len(text) > _LONGEST_HEADING or (text.endswith(".") and ends_sentence(text))
            if size > 1.08 * self._size and not is_prose:
                return Role.HEADING, -round(2 * size) - is_bold
            if is_bold and is_label(text):
                return Role.HEADING, MINOR_HEADING
        return Role.ITEM if marker else Role.PARAGRAPH, indent


def _mark_indented(lines: list[Line]) -> None:
    """What is set in under a colon: a list whose bullets are drawings, or else one quote."""
    for at, opening in enumerate(lines):
        if opening.role is not Role.PARAGRAPH or not opening.text.endswith(":"):
            continue
        end = at + 1
        while end < len(lines) and lines[end].role is Role.PARAGRAPH:
            if lines[end].level <= opening.level + 1:
                break
            end += 1
        for line in lines[at + 1 : end]:
            line.role = Role.ITEM if end - at > 2 else Role.QUOTE
