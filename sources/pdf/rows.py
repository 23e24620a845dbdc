"""Runs of text into rows, in reading order: down one column, and then down the next."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from statistics import median

from sources.pdf.sheets import Run, Sheet
from sources.superscripts import LEVEL, RAISED

_MOST_CUTS = 6
_GUTTERS_TRIED = 8
_TALLEST_ROW = 13  # half lines
_WORDY = 18  # characters
_CELL_GAP = 1.1  # ems


@dataclass(frozen=True, eq=False)
class Column:
    page: int
    left: float
    right: float


@dataclass
class Row:
    cells: list[Run]
    column: Column

    @cached_property
    def whole(self) -> Run:
        return merged(self.cells)

    @property
    def indent(self) -> float:
        return self.whole.left - self.column.left

    @property
    def is_wide(self) -> bool:
        return self.whole.right - self.column.left > 0.7 * (self.column.right - self.column.left)


def rows_of(sheet: Sheet) -> Iterator[Row]:
    for lines in _columns(lines_of(sheet.runs), _MOST_CUTS):
        left, right = min(line[0].left for line in lines), max(line[-1].right for line in lines)
        column = Column(sheet.number, left, right)
        yield from (Row(cells, column) for cells in _levelled(map(_cells, lines)))


def lines_of(runs: Iterable[Run]) -> list[list[Run]]:
    """The runs that share a baseline, from the top down, and each from left to right."""
    lines: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: run.y):
        if lines and run.y - lines[-1][0].y < 0.48 * min(run.size, 1.5 * lines[-1][0].size):
            lines[-1].append(run)
        else:
            lines.append([run])
    return [sorted(line, key=lambda run: run.left) for line in lines]


def merged(runs: list[Run]) -> Run:
    """One run, in the style of the longest."""
    main = max(runs, key=lambda run: len(run.text))
    parts = [runs[0].text]
    for before, run in pairwise(runs):
        is_raised = run.size < 0.9 * before.size and before.y - run.y > 0.15 * before.size
        parts.append(" " * (run.left - before.right > 0.15 * main.size))
        parts.append(f"{RAISED}{run.text}{LEVEL}" if is_raised and len(run.text) < 4 else run.text)
    bold = all(run.bold for run in runs if any(map(str.isalpha, run.text))) and main.bold
    return replace(main, text="".join(parts), left=runs[0].left, right=runs[-1].right, bold=bold)


def _cells(line: list[Run]) -> list[Run]:
    gaps = [run.left - before.right for before, run in pairwise(line)]
    is_even = len(gaps) > 1 and max(gaps) - min(gaps) < 0.5
    if is_even and not any(" " in r.text for r in line) and any(r.text.islower() for r in line):
        return [merged(line)]  # a justified line, stretched wide
    groups = [[line[0]]]
    for gap, run in zip(gaps, line[1:], strict=True):
        if gap < _CELL_GAP * run.size:
            groups[-1].append(run)
        else:
            groups.append([run])
    return [merged(group) for group in groups]


def _levelled(lines: Iterable[list[Run]]) -> Iterator[list[Run]]:
    """Cells that are centred in their row stand half a line apart. They become one line."""
    groups: list[list[list[Run]]] = []
    for line in lines:
        if groups and line[0].y - groups[-1][-1][0].y < 0.8 * min(run.size for run in line):
            groups[-1].append(line)
        else:
            groups.append([line])
    for group in groups:
        if not 2 < len(group) <= _TALLEST_ROW:
            yield from group
            continue
        stacks: list[list[Run]] = []
        for cell in sorted((cell for line in group for cell in line), key=lambda cell: cell.left):
            if not stacks or cell.left > max(each.right for each in stacks[-1]):
                stacks.append([])
            stacks[-1].append(cell)
        yield [_stacked(stack, group[len(group) // 2][0].y) for stack in stacks]


def _stacked(cells: list[Run], y: float) -> Run:
    texts = [cell.text for cell in sorted(cells, key=lambda cell: cell.y)]
    text = "".join(each if each.endswith("-") else f"{each} " for each in texts).rstrip()
    return replace(cells[0], text=text, right=max(cell.right for cell in cells), y=y)


def _columns(lines: list[list[Run]], cuts: int) -> Iterator[list[list[Run]]]:
    if not lines:
        return
    bands = list(_bands(lines)) if cuts else []
    if not bands:
        yield lines
        return
    start, end, gutter = max(bands, key=lambda band: (band[1] - band[0], -band[2]))
    for part in (lines[:start], *_sides(lines[start:end], gutter), lines[end:]):
        yield from _columns(part, cuts - 1)


def _bands(lines: list[list[Run]]) -> Iterator[tuple[int, int, float]]:
    """Each stretch of lines that a gutter divides into prose, and where the gutter is."""
    margin = min(line[0].left for line in lines)
    edges = Counter(round(r.left) for line in lines for r in line if r.left > margin + 6 * r.size)
    for edge, _ in edges.most_common(_GUTTERS_TRIED):
        gutter, start = edge - 2.0, 0
        crossed = [any(run.left < gutter < run.right for run in line) for line in lines]
        for is_crossed, group in groupby(crossed):
            end = start + len(list(group))
            if not is_crossed and end - start > 1:
                first, last = _trimmed(lines, start, end, gutter)
                left, right = _sides(lines[first:last], gutter)
                is_in_prose = first and not _is_apart(lines, first)
                if _are_columns(left, right) and (len(right) > 2 or not is_in_prose):
                    yield first, last, gutter
            start = end


def _trimmed(lines: list[list[Run]], start: int, end: int, gutter: float) -> tuple[int, int]:
    """Without a table above or below the columns, or the heading of the wide text that follows."""
    beyond = [(at, run) for at in range(start, end) for run in lines[at] if run.left >= gutter]
    wordy = (run for _, run in beyond if len(run.text) >= _WORDY)
    edges = {round(run.left) for run in wordy if run.left < gutter + 4 * run.size}
    flush = [at for at, run in beyond if round(run.left) in edges]
    if not flush:
        return start, end
    first, last = start, end
    if beyond[0][0] < flush[0]:
        first = next((at for at in range(flush[0], start, -1) if _is_apart(lines, at)), start)
    gap = next((at for at in range(flush[-1] + 1, end) if _is_apart(lines, at)), end)
    if beyond[-1][0] >= gap or (end < len(lines) and end - gap < 4):
        last = gap
    return first, last


def _is_apart(lines: list[list[Run]], at: int) -> bool:
    above = lines[at - 1][0]
    return lines[at][0].y - above.y > 1.6 * min(above.size, lines[at][0].size)


def _sides(lines: list[list[Run]], gutter: float) -> tuple[list[list[Run]], list[list[Run]]]:
    runs = [run for line in lines for run in line]
    left = lines_of(run for run in runs if run.left < gutter)
    return left, lines_of(run for run in runs if run.left >= gutter)


def _are_columns(left: list[list[Run]], right: list[list[Run]]) -> bool:
    """Unlike a table's cells, columns are wordy, alike in width, and run on from line to line."""
    if len(left) < 2 or not right:
        return False
    first, second = ([max(_cells(line), key=_width) for line in side] for side in (left, right))
    run_on = sum(run.text[0].islower() for run in first[1:])
    if median(len(run.text) for run in first) < _WORDY or run_on < len(first) / 8:
        return False
    is_at_top = abs(second[0].y - first[0].y) < first[0].size
    if len(second) < 3 and is_at_top and (second[0].text[0].islower() or len(first) > 3):
        return True  # the last words of the text
    return 0.45 < max(map(_width, second)) / max(1, *map(_width, first)) < 2.6


def _width(run: Run) -> float:
    return run.right - run.left
