"""Where the marks of the calibration charts go, in a square whose sides run from 0 to 1."""

import math
from dataclasses import dataclass

from quality.measuring.metrics import Json

_LEFT, _BOTTOM, _SIDE = 56, 262, 250


@dataclass(frozen=True)
class Mark:
    x: int
    y: int
    radius: int = 4
    label: str = ""


@dataclass(frozen=True)
class Chart:
    marks: list[Mark]
    across: list[Mark]
    up: list[Mark]


def reliability_diagram(metrics: Json) -> Chart:
    most = max((band["claims"] for band in metrics["bands"]), default=1)
    marks = [
        _mark(
            band["confidence"],
            band["right"],
            radius=3 + round(7 * math.sqrt(band["claims"] / most)),
        )
        for band in metrics["bands"]
    ]
    return Chart(marks, _across(), [_mark(0, n / 4, label=f"{25 * n}%") for n in range(5)])


def brier_curve(metrics: Json) -> Chart:
    points = [point for point in metrics["curve"] if point["claims"]]
    top = max(math.ceil(5 * max((point["brier"] for point in points), default=0)), 2) / 5
    marks: list[Mark] = []
    for point in points:
        mark = _mark(point["coverage"], point["brier"] / top, label=f"{point['threshold']:.0%}")
        is_clear = all(abs(m.x - mark.x) > 34 or abs(m.y - mark.y) > 16 for m in marks if m.label)
        marks.append(mark if is_clear else Mark(mark.x, mark.y))
    return Chart(marks, _across(), [_mark(0, n / 4, label=f"{top * n / 4:.2f}") for n in range(5)])


def _across() -> list[Mark]:
    return [_mark(n / 4, 0, label=f"{25 * n}%") for n in range(5)]


def _mark(x: float, y: float, *, radius: int = 4, label: str = "") -> Mark:
    return Mark(round(_LEFT + x * _SIDE), round(_BOTTOM - y * _SIDE), radius, label)
