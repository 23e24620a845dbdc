"""Scores from verdicts: a share that starts at 50, with the range that the record allows."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from method import beta
from method.answers import GRADED, Verdict

FEWEST_CLAIMS = 5
PRIOR_HELD = 2
PRIOR_FAILED = 2
RANGE_SHARE = 0.8
RANGE_DEVIATIONS = 1.2816  # of a normal distribution, to cover RANGE_SHARE


class Confidence(StrEnum):
    NONE = "none"
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


@dataclass(frozen=True)
class Level:
    confidence: Confidence
    fewest_claims: int
    widest_range: int | None


LEVELS = (
    Level(Confidence.NONE, 0, None),
    Level(Confidence.LOW, FEWEST_CLAIMS, None),
    Level(Confidence.MEDIUM, 15, 30),
    Level(Confidence.HIGH, 40, 15),
)


@dataclass(frozen=True)
class Scoring:
    """The numbers that a score is made by. A stored edition has its own."""

    fewest_claims: int
    prior_held: float
    prior_failed: float
    range_share: float
    range_deviations: float
    levels: Sequence[Level]
    values: Mapping[Verdict, float]


def _installed() -> Scoring:
    values = {verdict: verdict.worth or 0 for verdict in GRADED}
    return Scoring(
        FEWEST_CLAIMS, PRIOR_HELD, PRIOR_FAILED, RANGE_SHARE, RANGE_DEVIATIONS, LEVELS, values
    )


@dataclass(frozen=True)
class Score:
    """`checked` counts the claims with a valued verdict, and `total` sums their values."""

    checked: int
    total: float
    score: int | None = None
    low: int | None = None
    high: int | None = None
    confidence: Confidence = Confidence.NONE


def score_of(verdicts: Iterable[Verdict], by: Scoring | None = None) -> Score:
    """The score for one kind of claim. Unresolvable verdicts are left out."""
    by = by or _installed()
    values = [by.values[verdict] for verdict in verdicts if verdict in by.values]
    record = Score(len(values), sum(values))
    if record.checked < by.fewest_claims:
        return record
    held, failed = _shape(record, by)
    tail = (1 - by.range_share) / 2
    low, high = (beta.quantile(float(held), float(failed), q) for q in (tail, 1 - tail))
    return _with_range(record, held / (held + failed), low, high, by)


def overall_of(kinds: Iterable[Score], by: Scoring | None = None) -> Score:
    """The mean of the kinds that have a score, each weighted by its number of claims."""
    by = by or _installed()
    scored = [kind for kind in kinds if kind.score is not None]
    record = Score(sum(kind.checked for kind in scored), sum(kind.total for kind in scored))
    if not scored:
        return record
    mean = variance = Fraction(0)
    for kind in scored:
        held, failed = _shape(kind, by)
        weight, size = Fraction(kind.checked, record.checked), held + failed
        mean += weight * held / size
        variance += weight**2 * held * failed / (size**2 * (size + 1))
    reach = by.range_deviations * math.sqrt(variance)
    return _with_range(record, mean, max(mean - reach, 0), min(mean + reach, 1), by)


def confidence_of(*, checked: int, width: int, by: Scoring | None = None) -> Confidence:
    """The level that the count earns, or the one below if the range is too wide for it."""
    levels = (by or _installed()).levels
    earned = max(i for i, level in enumerate(levels) if checked >= level.fewest_claims)
    widest = levels[earned].widest_range
    too_wide = widest is not None and width > widest
    return levels[earned - too_wide].confidence


def _shape(record: Score, by: Scoring) -> tuple[Fraction, Fraction]:
    total = Fraction(record.total)
    return Fraction(by.prior_held) + total, Fraction(by.prior_failed) + record.checked - total


def _with_range(record: Score, mean: Fraction, low: float, high: float, by: Scoring) -> Score:
    score, bottom, top = (out_of_100(share) for share in (mean, low, high))
    confidence = confidence_of(checked=record.checked, width=top - bottom, by=by)
    return Score(record.checked, record.total, score, bottom, top, confidence)


def out_of_100(share: Fraction | float) -> int:
    """Rounded half up."""
    return math.floor(100 * Fraction(share) + Fraction(1, 2))
