"""Scores from verdicts: a share that starts at 50, with the range that the record allows."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from method import beta
from method.answers import Verdict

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
class Score:
    """`checked` counts the claims with a valued verdict, and `total` sums their values."""

    checked: int
    total: float
    score: int | None = None
    low: int | None = None
    high: int | None = None
    confidence: Confidence = Confidence.NONE


def score_of(verdicts: Iterable[Verdict]) -> Score:
    """The score for one kind of claim. Unresolvable verdicts are left out."""
    values = [verdict.worth for verdict in verdicts if verdict.worth is not None]
    record = Score(len(values), sum(values))
    if record.checked < FEWEST_CLAIMS:
        return record
    held, failed = _shape(record)
    tail = (1 - RANGE_SHARE) / 2
    low, high = (beta.quantile(float(held), float(failed), q) for q in (tail, 1 - tail))
    return _with_range(record, held / (held + failed), low, high)


def overall_of(kinds: Iterable[Score]) -> Score:
    """The mean of the kinds that have a score, each weighted by its number of claims."""
    scored = [kind for kind in kinds if kind.score is not None]
    record = Score(sum(kind.checked for kind in scored), sum(kind.total for kind in scored))
    if not scored:
        return record
    mean = variance = Fraction(0)
    for kind in scored:
        held, failed = _shape(kind)
        weight, size = Fraction(kind.checked, record.checked), held + failed
        mean += weight * held / size
        variance += weight**2 * held * failed / (size**2 * (size + 1))
    reach = RANGE_DEVIATIONS * math.sqrt(variance)
    return _with_range(record, mean, max(mean - reach, 0), min(mean + reach, 1))


def confidence_of(*, checked: int, width: int) -> Confidence:
    """The level that the count earns, or the one below if the range is too wide for it."""
    earned = max(i for i, level in enumerate(LEVELS) if checked >= level.fewest_claims)
    widest = LEVELS[earned].widest_range
    too_wide = widest is not None and width > widest
    return LEVELS[earned - too_wide].confidence


def _shape(record: Score) -> tuple[Fraction, Fraction]:
    total = Fraction(record.total)
    return PRIOR_HELD + total, PRIOR_FAILED + record.checked - total


def _with_range(record: Score, mean: Fraction, low: float, high: float) -> Score:
    score, bottom, top = (out_of_100(share) for share in (mean, low, high))
    confidence = confidence_of(checked=record.checked, width=top - bottom)
    return Score(record.checked, record.total, score, bottom, top, confidence)


def out_of_100(share: Fraction | float) -> int:
    """Rounded half up."""
    return math.floor(100 * Fraction(share) + Fraction(1, 2))
