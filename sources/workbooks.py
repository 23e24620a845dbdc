"""The cells of an Excel workbook (.xlsx), as text. Each sheet is read as a stream."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import IO, Any

from sources.web import SourceError

LARGEST_UNPACKED = 100 * 2**20
MOST_COLUMNS = 1000
_BROKEN = (
    *(zipfile.BadZipFile, zlib.error, SyntaxError, EOFError, OSError, RuntimeError),
    *(LookupError, ValueError, ArithmeticError),
)
_LITERAL = re.compile(r'"[^"]*"|\\.')
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")

Cells = tuple[int, list[str]]


class Stored(str):
    """A number as a workbook or JSON stores it: its point is always the decimal point."""

    __slots__ = ()


def sheets(raw: bytes, name: str) -> Iterator[Iterator[Cells]]:
    """For each sheet, its rows with their numbers. Raises SourceError."""
    try:
        book = zipfile.ZipFile(io.BytesIO(raw))
        if _unpacked(book) > LARGEST_UNPACKED:
            raise SourceError(f"{name} unpacks to over {LARGEST_UNPACKED >> 20} MiB. Split it.")
        if "xl/workbook.xml" not in book.namelist():
            raise SourceError(f"{name} is not an Excel workbook. Unpack it, or save it as CSV.")
        links = {
            link.get("Id"): posixpath.join("/xl", link.get("Target", "")).lstrip("/")
            for link in _elements(book, "xl/_rels/workbook.xml.rels", "Relationship")
        }
        parts = [
            links[value]
            for sheet in _elements(book, "xl/workbook.xml", "sheet")
            for key, value in sheet.items()
            if key.endswith("}id")
        ]
        texts = [_text_in(item) for item in _elements(book, "xl/sharedStrings.xml", "si")]
        percentages = _percentage_styles(book)
    except _BROKEN as error:
        raise _damaged(name) from error
    return (_rows(book, part, texts, percentages, name) for part in dict.fromkeys(parts))


def unpacked_size(file: IO[bytes]) -> int:
    """Nought for what is no ZIP file."""
    try:
        return _unpacked(zipfile.ZipFile(file))
    except _BROKEN:
        return 0


def _unpacked(book: zipfile.ZipFile) -> int:
    # zipfile stops at the size that a part declares, but only for the methods that Excel uses.
    if {part.compress_type for part in book.infolist()} - {
        zipfile.ZIP_STORED,
        zipfile.ZIP_DEFLATED,
    }:
        raise zipfile.BadZipFile
    return sum(part.file_size for part in book.infolist())


def _damaged(name: str) -> SourceError:
    return SourceError(f"{name} is a damaged workbook. Download it again, or save it as CSV.")


def _elements(book: zipfile.ZipFile, part: str, tag: str) -> Iterator[Any]:
    from lxml import etree  # the web process needs it only for an upload

    if part not in book.namelist():
        return
    with book.open(part) as file:
        for _, element in etree.iterparse(file, tag=f"{{*}}{tag}", resolve_entities=False):
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


def _text_in(item: Any) -> str:
    runs = (run for run in item.iter("{*}t") if not run.getparent().tag.endswith("}rPh"))
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), "".join(run.text or "" for run in runs))


def _percentage_styles(book: zipfile.ZipFile) -> set[str]:
    """The styles that show 0.42 as 42%."""
    formats = {"9", "10"} | {
        each.get("numFmtId")
        for each in _elements(book, "xl/styles.xml", "numFmt")
        if "%" in _LITERAL.sub("", each.get("formatCode", ""))
    }
    return {
        str(place)
        for styles in _elements(book, "xl/styles.xml", "cellXfs")
        for place, style in enumerate(styles)
        if style.get("numFmtId") in formats
    }


@lru_cache(maxsize=MOST_COLUMNS)
def _column(letters: str) -> int:
    return sum((ord(each) - 64) * 26**power for power, each in enumerate(letters[:4][::-1])) - 1


def _rows(
    book: zipfile.ZipFile, part: str, texts: list[str], percentages: set[str], name: str
) -> Iterator[Cells]:
    number = 0
    try:
        for row in _elements(book, part, "row"):
            number, place = int(row.get("r") or number + 1), -1
            if not 0 < number <= 2**20:
                raise _damaged(name)
            cells: list[str] = []
            for cell in row:
                address = cell.get("r")
                place = _column(address.rstrip("0123456789")) if address else place + 1
                if len(cell) and (value := _value(cell, texts, percentages)):
                    if place >= MOST_COLUMNS:
                        raise SourceError(f"{name} has over {MOST_COLUMNS:,} columns.")
                    cells += [""] * (place - len(cells))
                    cells.append(value)
            yield number, cells
    except _BROKEN as error:
        raise _damaged(name) from error


def _value(cell: Any, texts: list[str], percentages: set[str]) -> str:
    kind = cell.get("t", "n")
    if kind == "inlineStr":
        return _text_in(cell)
    value = cell[0].text if len(cell) == 1 and cell[0].tag[-1] == "v" else cell.findtext("{*}v")
    if not value or kind != "n":
        return texts[int(value)] if value and kind == "s" else value or ""
    # Excel writes 17 digits, where the shortest that give the same float are what was typed.
    value = repr(float(value)) if "." in value else value
    if cell.get("s") in percentages:
        value = str(Decimal(value) * 100)
    return Stored(value.removesuffix(".0"))
