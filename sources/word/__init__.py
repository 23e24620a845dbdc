"""A Word document into a Page, as it would be with every tracked change accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from sources.composing import compose, ends_sentence, is_label, table_lines
from sources.decoding import check_size, tidy
from sources.lines import MINOR_HEADING, MOST_LINES, TOO_MANY_LINES, Line
from sources.pages import Page, Role
from sources.superscripts import LEVEL, RAISED, mend_raised
from sources.web import UnreadablePage
from sources.word.package import ENCRYPTED, Element, Package, name_of, value_of
from sources.word.styles import Look, Styles, is_contents, is_on, role_of

__all__ = ["is_word", "read_word"]

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
# A fallback repeats its text box for older programs, and `rt` is a hint at pronunciation.
_LEFT_OUT = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_TYPED_BULLET = re.compile(r"(?:[-•*▪◦]|\d{1,2}\)) ")
_NOTES = ("footnote", "endnote")


def is_word(raw: bytes) -> bool:
    """An encrypted document is not a ZIP file, but is wrapped in Office's older container."""
    if raw.startswith(_COMPOUND_FILE):
        return "EncryptedPackage".encode("utf-16-le") in raw
    return raw.startswith(b"PK\x03\x04")


def read_word(raw: bytes, *, url: str) -> Page:
    """Raises UnreadablePage."""
    check_size(len(raw))
    if raw.startswith(_COMPOUND_FILE):
        raise UnreadablePage(ENCRYPTED)
    package = Package(raw)
    body = package.body()
    reader = _Reader(Styles(package.beside("styles")))
    lines = reader.blocks(body)
    lines.append(Line("", Role.HEADING, -1))  # the notes are no part of the last section
    for kind in _NOTES:
        notes = package.beside(f"{kind}s")
        for note in () if notes is None else notes:
            if (f"{kind}Reference", value_of(note, "id")) in reader.cited:
                lines += reader.blocks(note)
    return compose(lines if lines[-1].text else lines[:-1], raw, url=url)


@dataclass
class _Reader:
    styles: Styles
    cited: set[tuple[str, str]] = field(default_factory=set)
    paragraphs: int = 0

    def blocks(self, holder: Element) -> list[Line]:
        lines: list[Line] = []
        runs: list[tuple[str, Look]] = []
        for block in _within(holder, "p", "tbl"):
            if name_of(block) == "tbl":
                lines += [*_lines(runs, {}), *self._table(block)]
                runs = []
                continue
            self.paragraphs += 1
            if self.paragraphs > MOST_LINES:
                raise UnreadablePage(TOO_MANY_LINES)
            look = self.styles.of_paragraph(block)
            boxes: list[Line] = []
            runs += self._runs(block, look, boxes)
            if block.find("{*}pPr/{*}rPr/{*}del") is None:  # or it runs into the next
                lines += [] if is_contents(look) else _lines(runs, look)
                runs = []
            lines += boxes
        return lines + _lines(runs, {})

    def _runs(self, paragraph: Element, look: Look, boxes: list[Line]) -> list[tuple[str, Look]]:
        runs = []
        for run in _within(paragraph, "r"):
            own = self.styles.of_run(run, look)
            if is_on(own, "strike", "dstrike", "vanish"):
                continue
            for part in run:
                name = name_of(part)
                if name == "t" or name in _CHARACTERS:
                    runs.append(
                        (_CHARACTERS.get(name) or (part.text or "").replace("\n", " "), own)
                    )
                elif name.removesuffix("Reference") in _NOTES:
                    self.cited.add((name, value_of(part, "id")))
                elif name not in _LEFT_OUT:
                    for box in _within(part, "txbxContent"):
                        boxes += self.blocks(box)
        return runs

    def _table(self, table: Element) -> list[Line]:
        """A cell that holds a list or several paragraphs is read as such, under its row's label."""
        rows = [row for row in _within(table, "tr") if row.find("{*}trPr/{*}del") is None]
        plain: list[list[str]] = []
        rich: list[list[Line]] = []
        headed = bool(rows) and rows[0].find("{*}trPr/{*}tblHeader") is not None
        for row in rows:
            cells = [self.blocks(cell) for cell in _within(row, "tc")]
            if not plain and len(cells) > 1 and any(cells):
                headed |= all(line.role is Role.HEADING for cell in cells for line in cell)
            texts: list[str] = []
            rich.append([])
            for at, (cell, element) in enumerate(zip(cells, _within(row, "tc"), strict=True)):
                merge = element.find("{*}tcPr/{*}vMerge")
                if len(cells) == 1 or len(cell) > 1 or (cell and cell[0].role is Role.ITEM):
                    label = " | ".join(filter(None, texts))[:200]
                    rich[-1] += [_in_cell(line, label) for line in cell]
                elif merge is not None and not cell and plain and at < len(plain[-1]):
                    texts.append(plain[-1][at])  # merged with the cell above
                else:
                    texts.append(cell[0].text if cell else "")
            plain.append(texts)
        lines = table_lines(plain, headed=headed)
        return [
            each
            for line, more in zip(lines, rich, strict=True)
            for each in (line, *more)
            if each.text
        ]


def _in_cell(line: Line, label: str) -> Line:
    """A bold line in a cell must not head all that follows the table."""
    if line.role is Role.HEADING and line.level == MINOR_HEADING and label:
        return Line(line.text, Role.PARAGRAPH, lead_in=label)
    return replace(line, lead_in=line.lead_in or label)


def _within(holder: Element, *names: str) -> Iterator[Element]:
    """The outermost such elements, through links, insertions and other wrappers."""
    for child in holder:
        if (name := name_of(child)) in names:
            yield child
        elif name not in _LEFT_OUT and child.find("{*}sdtPr/{*}showingPlcHdr") is None:
            yield from _within(child, *names)


def _lines(runs: list[tuple[str, Look]], look: Look) -> list[Line]:
    """A break inside a sentence is only a space. One between sentences starts a new line."""
    parts = []
    for is_raised, group in groupby(runs, lambda run: run[1].get("vertAlign") == "superscript"):
        text = "".join(text for text, _ in group)
        parts.append(f"{RAISED}{text}{LEVEL}" if is_raised and text.strip() else text)
    role, level = role_of(look)
    pieces: list[list[str]] = []
    for piece in filter(None, map(tidy, mend_raised("".join(parts), set()).split("\n"))):
        ended = pieces and ends_sentence(pieces[-1][-1]) and not piece[0].islower()
        if not pieces or (role is not Role.HEADING and (ended or _TYPED_BULLET.match(piece))):
            pieces.append([])
        pieces[-1].append(piece)
    is_bold = all(is_on(own, "b") for text, own in runs if text.strip())
    return [_line(" ".join(piece), role, level, is_bold=is_bold) for piece in pieces]


def _line(text: str, role: Role, level: int, *, is_bold: bool) -> Line:
    if role is Role.PARAGRAPH and (bullet := _TYPED_BULLET.match(text)):
        return Line(text[bullet.end() :], Role.ITEM)
    if role is Role.PARAGRAPH and is_bold and is_label(text):
        return Line(text, Role.HEADING, MINOR_HEADING)
    return Line(text, role, level)
