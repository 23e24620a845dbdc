"""Rows from a JSON Lines or CSV file, as people and spreadsheets save them."""

import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sources.decoding import decode
from sources.web import SourceError

LARGEST_TABLE = 50 * 2**20
SEPARATORS = ",;\t|"
_TITLE_ROWS = 10  # that may stand above the header

Row = dict[str, Any]


def read_rows(path: Path, *, needs: str) -> Iterator[tuple[int, Row]]:
    """Each row with its first line's number. Names are in lower case, with "_" between words.

    The format is told by content. A CSV file's header is its first row with the column `needs`.
    Raises SourceError, naming the line.
    """
    text = text_of(bytes_of(path), path)
    start = text.lstrip()[:1]
    if not start:
        raise SourceError(f"{path} is empty.")
    if start == "[":
        raise SourceError(f"{path} is one JSON list. Put each row on a line of its own instead.")
    return _json_rows(path, text) if start == "{" else _csv_rows(path, text, needs)


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")


def bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_TABLE + 1)
    except OSError as error:
        raise SourceError(f"Can't read {path}: {error.strerror}.") from error
    if len(raw) > LARGEST_TABLE:
        raise SourceError(f"{path} is over {LARGEST_TABLE >> 20} MiB. Split it.")
    return raw


def text_of(raw: bytes, name: object) -> str:
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"%PDF")):
        raise SourceError(f"{name} is not text. Unpack it, or save it as CSV.")
    # Ctrl-Z ends a file that DOS tools have joined.
    return re.sub(r"\r\n?", "\n", decode(raw)).replace("\ufeff", "").rstrip("\x1a")


def _json_rows(path: Path, text: str) -> Iterator[tuple[int, Row]]:
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        try:
            row = json.loads(line.strip())
        except (ValueError, RecursionError) as error:
            why = getattr(error, "msg", "it is too large or too deep")
            raise SourceError(f"{path}, line {number}: it is not JSON: {why}.") from None
        if not isinstance(row, dict):
            raise SourceError(f"{path}, line {number}: it is not a JSON object.")
        yield number, {plain_name(name): value for name, value in row.items()}


def _csv_rows(path: Path, text: str, needs: str) -> Iterator[tuple[int, Row]]:
    lines = text.split("\n")
    above, separator = _header_in(path, lines, needs)
    csv.field_size_limit(LARGEST_TABLE)
    body = io.StringIO("\n".join(lines[above:]))
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
    names: list[str] = []
    number = above + 1
    try:
        for cells in reader:
            if not names:
                names = [plain_name(cell) for cell in cells]
                if twice := [name for name in names if name and names.count(name) > 1]:
                    raise csv.Error(f"the column “{twice[0]}” is there twice")
            elif any(cell.strip() for cell in cells[len(names) :]):
                raise csv.Error(f"it has {len(cells)} cells, and the header has {len(names)}")
            elif any(map(str.strip, cells)):
                yield number, {n: cell.strip() for n, cell in zip(names, cells, strict=False) if n}
            number = above + reader.line_num + 1
    except csv.Error as error:
        raise SourceError(f"{path}, line {number}: {error}. Check its quotation marks.") from None


def _header_in(path: Path, lines: list[str], needs: str) -> tuple[int, str]:
    """How many lines are above the header, and what separates its cells."""
    for above, line in enumerate(lines[:_TITLE_ROWS]):
        separator = max(SEPARATORS, key=line.count)
        if needs in map(plain_name, line.split(separator)):
            return above, separator
    raise SourceError(f"{path} is neither JSON Lines nor a CSV file with a column “{needs}”.")
