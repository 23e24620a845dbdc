"""One indicator's figures for one country, as a chart and a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal
from itertools import pairwise

from engines.countries.wording import figure
from records.countries import is_open
from records.models import Indicator, Observation


@dataclass(frozen=True)
class Point:
    """In per cent of the chart, from its left and from its top."""

    x: str
    y: str


@dataclass(frozen=True)
class Series:
    """`rows` run from the oldest, each a year and its figure or rating."""

    indicator: Indicator
    rows: list[tuple[int, str]]
    points: list[Point]
    lines: list[tuple[Point, Point]]
    top: str
    bottom: str


def shown(row: Observation) -> str:
    return row.text if row.value is None else figure(row.value, 4)


def series_of(indicator: Indicator, rows: Sequence[Observation]) -> Series | None:
    """None for data that may not be republished. A gap in the years is a gap in the line."""
    if not is_open(indicator.data_set):
        return None
    table = [(row.year, shown(row)) for row in rows]
    values = {row.year: row.value for row in rows if row.value is not None}
    if len(values) < 2:
        return Series(indicator, table, [], [], "", "")
    top, bottom = _round_up(max(values.values())), -_round_up(-min(values.values()))
    if indicator.unit == "%":
        top = max(top, Decimal(100))
    height, first, width = top - bottom or 1, rows[0].year, rows[-1].year - rows[0].year
    points = {
        year: Point(f"{100 * (year - first) / width:.2f}", f"{100 * (top - value) / height:.2f}")
        for year, value in values.items()
    }
    lines = [(points[a], points[b]) for a, b in pairwise(points) if b == a + 1]
    return Series(indicator, table, list(points.values()), lines, figure(top), figure(bottom + 0))


def _round_up(value: Decimal) -> Decimal:
    if value <= 0:
        return Decimal(0)
    power = value.adjusted() - (value.as_tuple().digits[0] == 1)
    return value.scaleb(-power).to_integral_value(ROUND_CEILING).scaleb(power)
