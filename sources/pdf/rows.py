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
        yield from (Row(_cells(line), column) for line in lines)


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
                last = _foot(lines, start, end, gutter)
                if _are_columns(*_sides(lines[start:last], gutter)):
                    yield start, last, gutter
            start = end


def _foot(lines: list[list[Run]], start: int, end: int, gutter: float) -> int:
    """A heading under the columns belongs to the wide text that follows it."""
    last, before = lines[end - 1], lines[end - 2]
    is_apart = last[0].y - before[0].y > 1.6 * before[0].size
    return end - (end < len(lines) and end - start > 2 and is_apart and last[-1].left < gutter)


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
    if median(len(run.text) for run in first) < 18 or run_on < len(first) / 8:
        return False
    if len(second) < 3 and second[0].text[0].islower():
        return True  # the last words of the text
    return 0.45 < max(map(_width, second)) / max(1, *map(_width, first)) < 2.6


def _width(run: Run) -> float:
    return run.right - run.left
