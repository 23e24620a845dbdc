"""One document's credibility, from its source, its claims and their evidence."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean

from method.answers import Verdict
from method.scores import out_of_100

SOURCE_SHARE, CLAIMS_SHARE, RELEVANCE_SHARE = 0.5, 0.3, 0.2
FULL_RECORD = 6  # claims, from which their part counts in full
FEWEST_CHECKED = 3


@dataclass(frozen=True)
class Credibility:
    """Each figure is out of 100. `checked` counts the claims with a valued verdict."""

    score: int
    source: int
    claims: int | None
    relevance: int | None
    checked: int
    limited_evidence: bool


def credibility_of(
    *, source_weight: float, verdicts: Iterable[Verdict], matches: Iterable[float]
) -> Credibility:
    """`source_weight` and each of the evidence's `matches` run from 0 to 1."""
    values = [verdict.worth for verdict in verdicts if verdict.worth is not None]
    fits = list(matches)
    claims, relevance = (fmean(each) if each else None for each in (values, fits))
    share = (
        SOURCE_SHARE * source_weight
        + CLAIMS_SHARE * (claims or 0) * min(1, len(values) / FULL_RECORD)
        + RELEVANCE_SHARE * (relevance or 0)
    )
    return Credibility(
        score=_points(share),
        source=_points(source_weight),
        claims=None if claims is None else _points(claims),
        relevance=None if relevance is None else _points(relevance),
        checked=len(values),
        limited_evidence=len(values) < FEWEST_CHECKED,
    )


def _points(share: float) -> int:
    """A sum of floats may fall a hair short of the half that it stands for."""
    return out_of_100(round(Fraction(share), 11))
