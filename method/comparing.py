"""Whether the record can tell two scores apart. It never says which is the better."""

from dataclasses import dataclass
from enum import StrEnum

FEWEST_SUBJECTS = 2
MOST_SUBJECTS = 4


class Contrast(StrEnum):
    NO_SCORE = "no_score"
    OVERLAPPING = "overlapping"
    OTHER_METHOD = "other_method"
    APART = "apart"


@dataclass(frozen=True)
class Reading:
    """A score's likely range as it is shown, if it has one, and what made it."""

    low: int | None
    high: int | None
    engine: str
    version: str


def contrast(one: Reading, other: Reading) -> Contrast:
    """Ranges that share even one point overlap. A gap counts only under one engine and version."""
    if one.low is None or one.high is None or other.low is None or other.high is None:
        return Contrast.NO_SCORE
    if max(one.low, other.low) <= min(one.high, other.high):
        return Contrast.OVERLAPPING
    if (one.engine, one.version) != (other.engine, other.version):
        return Contrast.OTHER_METHOD
    return Contrast.APART
