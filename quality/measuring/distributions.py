"""Whether a mix has shifted, and whether two things go together."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

FEWEST_OBSERVATIONS = 30
DRIFT_LEVELS = {"stable": 0.10, "minor": 0.25, "notable": 0.50}  # each is under this many nats
SIGNIFICANT, INSUFFICIENT = "significant", "insufficient data"
SIGNIFICANCE = 0.05
FEWEST_EXPECTED = 5
_ADDED = 0.5


def divergence(recent: Mapping[str, int], before: Mapping[str, int]) -> float:
    """Kullback–Leibler, in nats, of the recent mix from the earlier one.

    Something that was never seen before would make it infinite, so then half an observation is
    added to every count.
    """
    names = sorted(name for name in {*recent, *before} if recent.get(name) or before.get(name))
    added = 0 if all(map(before.get, names)) else _ADDED
    now, then = (_shares([mix.get(name, 0) + added for name in names]) for mix in (recent, before))
    return max(sum(p * math.log(p / q) for p, q in zip(now, then, strict=True) if p), 0.0)


def drift_of(recent: Mapping[str, int], before: Mapping[str, int]) -> tuple[float | None, str]:
    if min(sum(recent.values()), sum(before.values())) < FEWEST_OBSERVATIONS:
        return None, INSUFFICIENT
    nats = divergence(recent, before)
    return nats, next((name for name, limit in DRIFT_LEVELS.items() if nats < limit), SIGNIFICANT)


@dataclass(frozen=True)
class Association:
    chi_squared: float
    degrees_of_freedom: int
    p: float
    cramers_v: float
    significant: bool
    provisional: bool


def association(table: Sequence[Sequence[int]]) -> Association | None:
    """Pearson's test, with no correction for continuity. None if there is too little to test."""
    rows = [row for row in table if any(row)]
    columns = [column for column in zip(*rows, strict=True) if any(column)]
    total = sum(map(sum, rows))
    if min(len(rows), len(columns)) < 2 or total < FEWEST_OBSERVATIONS:
        return None
    cells = [
        (count, sum(column) * sum(row) / total)
        for column in columns
        for count, row in zip(column, rows, strict=True)
    ]
    statistic = sum((count - expected) ** 2 / expected for count, expected in cells)
    freedom = (len(rows) - 1) * (len(columns) - 1)
    p = _tail(statistic, freedom)
    return Association(
        chi_squared=statistic,
        degrees_of_freedom=freedom,
        p=p,
        cramers_v=math.sqrt(statistic / total / (min(len(rows), len(columns)) - 1)),
        significant=p < SIGNIFICANCE,
        provisional=any(expected < FEWEST_EXPECTED for _, expected in cells),
    )


def _tail(statistic: float, freedom: int) -> float:
    """Of the chi-squared distribution. This finite sum keeps SciPy out of the web process."""
    if (half := statistic / 2) <= 0:
        return 1.0
    powers = (freedom % 2 / 2 + step for step in range(freedom // 2))
    terms = (math.exp(k * math.log(half) - half - math.lgamma(k + 1)) for k in powers)
    return min(math.fsum(terms) + (math.erfc(math.sqrt(half)) if freedom % 2 else 0), 1.0)


def _shares(counts: Sequence[float]) -> list[float]:
    return [count / sum(counts) for count in counts]
