"""Telling a table's rows by how their cells line up, and gathering the cells that wrap."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from sources.pdf.rows import Row
from sources.pdf.sheets import Run

_NEIGHBOURS = 6
_TIGHT = 1.4  # ems from one baseline to the next, inside a cell
_LABEL = re.compile(
    r"[^\w$€£]{1,2}|o|\(?(?:\d{1,2}(?:\.\d+)*|[a-zA-Z]|[ivx]+)[.)]|\d{1,2}(?:\.\d+)+"
)


@dataclass
class Record:
    """A row of a table. Each cell has its lines."""

    row: Row
    cells: list[list[str]]

    def slots(self, row: Row) -> list[int]:
        """Which cells another line's words fall in. Empty if they cross from one to the next."""
        edges = [cell.left - cell.size for cell in self.row.cells[1:]]
        starts = [bisect_right(edges, cell.left) for cell in row.cells]
        ends = [bisect_right(edges, cell.right - cell.size / 2) for cell in row.cells]
        return starts if starts == ends and _is_alike(self.row.whole, row.whole) else []


def with_records(rows: list[Row]) -> Iterator[Row | Record]:
    """`rows` are those of one column."""
    held: list[Row] = []  # lines that may prove to be the top of a row's cells
    record = None
    for at, row in enumerate(rows):
        is_tight = at > 0 and _is_tight(rows[at - 1], row)
        slots = record.slots(row) if record and is_tight else []
        if record and slots and _runs_on(record, row, slots):
            for slot, cell in zip(slots, row.cells, strict=True):
                record.cells[slot].append(cell.text)
        elif _is_tabular(row, rows[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]):
            record, below = Record(row, [[cell.text] for cell in row.cells]), row
            while held and _is_tight(held[-1], below) and (slots := record.slots(held[-1])):
                if held[-1].whole.text.endswith((":", ".")) and slots == [0]:
                    break
                below = held.pop()
                for slot, cell in zip(slots, below.cells, strict=True):
                    record.cells[slot].insert(0, cell.text)
            yield from held
            yield record
            held = []
        else:
            held.append(row)
            record = None
    yield from held


def _runs_on(record: Record, row: Row, slots: list[int]) -> bool:
    """A row with an empty cell must not pass for the end of the one above, and take its date."""
    if slots[0]:
        return True
    above, beside, first = record.row.cells[0], record.row.cells[1], row.cells[0]
    if first.text[0].islower():
        is_short = len(row.cells) < len(record.cells)
        return not above.text[0].islower() or (is_short and " " in above.text)
    word = (first.right - first.left) * len(first.text.split()[0]) / len(first.text)
    is_full = above.right + word > beside.left - 2 * first.size
    return is_full and all(cell.text[0].islower() for cell in row.cells[1:])


def _is_tabular(row: Row, near: list[Row]) -> bool:
    return _has_cells(row) and any(
        _line_up(cell, other)
        for each in near
        if each is not row and _has_cells(each)
        for cell, other in product(row.cells[1:5], each.cells[1:5])
    )


def _has_cells(row: Row) -> bool:
    """A bullet or a section's number, and its text, are not two cells."""
    return len(row.cells) > 1 + bool(_LABEL.fullmatch(row.cells[0].text))


def _line_up(one: Run, other: Run) -> bool:
    left, right = one.left - other.left, one.right - other.right
    is_short = max(len(one.text), len(other.text)) < 25
    return abs(left) < 1.5 or (is_short and min(abs(right), abs(left + right)) < 1.5)


def _is_tight(above: Row, below: Row) -> bool:
    return below.whole.y - above.whole.y < _TIGHT * below.whole.size


def _is_alike(one: Run, other: Run) -> bool:
    return abs(one.size - other.size) < 0.6 and (one.bold or not other.bold)
