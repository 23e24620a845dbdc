"""Finding a table in a workbook, a CSV file or JSON, whatever the file is called."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from sources.official.cells import Row, Table
from sources.official.contents import KNOWN, File
from sources.tables import LARGEST_TABLE, SEPARATORS, plain_name, text_of
from sources.web import SourceError
from sources.workbooks import MOST_COLUMNS, Cells, Stored, sheets

MOST_ROWS = 500_000
_MOST_CELLS = 10_000_000
_TITLE_ROWS = 30  # that may stand above the header, not counting blank ones
_SPACE = re.compile(r"\s*")

_Grid = tuple[str, Iterator[Cells]]  # with its separator, if it has one
Needs = Sequence[str]  # each a column, or a choice such as "code|country"


def heading_name(heading: str) -> str:
    spelt = unicodedata.normalize("NFKC", heading).replace("%", " pct ")
    return plain_name(re.sub(r"(?i)\bco\?", "co2", spelt))  # Windows-1252 has no "₂"


def read_table(file: File, layout: str, needs: Needs) -> Table:
    """Its header is the first row that has all the columns needed. Raises SourceError."""
    others = KNOWN["headings"].get(layout, {})
    fewest = list(needs)
    for separator, rows in _grids(file):
        with suppress(csv.Error):  # as may happen with the wrong separator
            for _, cells in islice((row for row in rows if any(row[1])), _TITLE_ROWS):
                names = _names(cells[:MOST_COLUMNS], others)
                missing = [need for need in needs if not set(need.split("|")) & set(names)]
                if not missing:
                    return _table(file.name, separator, cells, names, rows)
                fewest = min(fewest, missing, key=len)
    listed = ", ".join("“" + need.replace("|", "” or “") + "”" for need in fewest)
    raise SourceError(f"{file.name} lacks the column{'s' * (len(fewest) > 1)} {listed}.")


def documents(file: File) -> list[Any] | None:
    """The JSON values in it, one after another, with their numbers as text. None if not JSON."""
    if file.raw.startswith(b"PK\x03\x04"):
        return None
    text = text_of(file.raw, file.name).rstrip()
    if not re.match(r'\s*(\{\s*["}]|\[\s*[\[{\]])', text):
        return None
    decoder = json.JSONDecoder(parse_float=Stored, parse_int=Stored, parse_constant=str)
    found, place = [], 0
    while place < len(text):
        try:
            value, place = decoder.raw_decode(text, _SPACE.match(text, place).end())  # type: ignore[union-attr]
        except json.JSONDecodeError as error:
            where = f"{file.name}, line {error.lineno}"
            raise SourceError(f"{where}: it is not JSON: {error.msg}.") from None
        except RecursionError:
            raise SourceError(f"{file.name} is JSON that is nested too deeply.") from None
        found.append(value)
    return found


def table_of(name: str, items: object, needs: Needs = ()) -> Table:
    """A list of JSON objects, numbered from 1."""
    if not isinstance(items, list):
        raise SourceError(f"{name} is not a list.")
    header, *rows = _object_rows(name, items)
    names = _names(header[1], {})
    if rows and (missing := [need for need in needs if need not in names]):
        raise SourceError(f"{name} lacks the field “{missing[0]}”.")
    return _table(name, "", header[1], names, rows)


def _grids(file: File) -> Iterator[_Grid]:
    if file.raw.startswith(b"PK\x03\x04"):
        yield from (("", rows) for rows in sheets(file.raw, file.name))
    elif (found := documents(file)) is not None:
        lists = (each.get("results", [each]) if isinstance(each, dict) else each for each in found)
        items = [item for each in lists if isinstance(each, list) for item in each]
        yield "", iter(_object_rows(file.name, items))
    elif text := text_of(file.raw, file.name).replace("\0", "").rstrip(" \t"):
        csv.field_size_limit(LARGEST_TABLE)
        yield from ((each, _csv_rows(text, each)) for each in SEPARATORS)
    else:
        raise SourceError(f"{file.name} is empty.")


def _object_rows(name: str, items: list[Any]) -> list[Cells]:
    for number, item in enumerate(items, start=1):
        if not isinstance(item, dict):
            raise SourceError(f"{name}, row {number}: it is not a JSON object.")
    keys = list(dict.fromkeys(key for item in items for key in item))
    if len(keys) * len(items) > _MOST_CELLS:
        raise _too_large(name)
    rows = ([_as_cell(item.get(key)) for key in keys] for item in items)
    return [(0, keys), *enumerate(rows, start=1)]


def _as_cell(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def _csv_rows(text: str, separator: str) -> Iterator[Cells]:
    # Strict reading would refuse a space after a closing quote. A last row of our own shows
    # instead whether a quotation was left open.
    lines = io.StringIO(f"{text}\n\0")
    number, cells, short = 0, [""], list[int]()
    for number, cells in enumerate(
        csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    ):
        if cells and cells[-1].endswith("\0"):
            break
        if len(cells) > 1:
            short = [*short[-9:], len(cells)]
        yield number, cells
    if cells != ["\0"]:
        raise csv.Error(f"row {number}: a quotation mark is never closed")
    *before, last = short or [0]
    if not text.endswith("\n") and len(before) > 1 and min(before) == max(before) > last:
        raise csv.Error(f"row {number - 1}: it stops part-way, so the file seems cut short")


def _names(headings: list[str], others: Mapping[str, str]) -> list[str]:
    names = [heading_name(heading[:300]) for heading in headings]
    return [name if others.get(name) in names else others.get(name, name) for name in names]


def _table(
    name: str, separator: str, header: list[str], names: list[str], rows: Iterable[Cells]
) -> Table:
    if len(header) > MOST_COLUMNS and any(header[MOST_COLUMNS:]):
        raise SourceError(f"{name} has over {MOST_COLUMNS:,} columns.")
    if twice := [each for each in names if each and names.count(each) > 1]:
        raise SourceError(f"{name} has the column “{twice[0]}” twice.")
    table = Table(name, separator, header, {each: n for n, each in enumerate(names) if each})
    width = max(table.places.values(), default=0) + 1
    try:
        for number, cells in rows:
            if separator and any(map(str.strip, cells[width:])):
                why = "it has more cells than the header. Put quotation marks round any cell"
                raise SourceError(f"{name}, row {number}: {why} that holds “{separator}”.")
            if cells != header and any(map(str.strip, cells)):
                table.rows.append(Row(table, number, cells))
            if len(table.rows) > min(MOST_ROWS, _MOST_CELLS // width):
                raise _too_large(name)
    except csv.Error as error:
        raise SourceError(f"{name}, {error}.") from None
    while table.rows and _is_footnote(table.rows[-1].cells):
        table.rows.pop()
    return table


def _is_footnote(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    first, *rest = filled
    if first.strip(" :").lower() in ("total", "totals", "grand total"):  # also a company's name
        return len(rest) < 3 and not any(map(str.isalpha, "".join(rest)))
    return not rest and not first.strip().isalnum()


def _too_large(name: str) -> SourceError:
    return SourceError(f"{name} has over {MOST_ROWS:,} rows or {_MOST_CELLS:,} cells. Split it.")
