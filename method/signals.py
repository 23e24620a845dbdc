"""Two checks on our own work: a second reader's agreement, and whether a vote's reasons are
grounded in its evidence. They lower a verdict's confidence, and never change a vote or a verdict.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

LOW_AGREEMENT = 0.5
AGREEMENT_PENALTY = 0.3
NAMES_SHARE = 0.3
NUMBERS_SHARE = 0.3
RATING_SHARE = 0.4
FLAGGED_RISK = 0.4
FLAG_PENALTY = 0.5

_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|\w+")


@dataclass(frozen=True)
class Weights:
    """The numbers above. A stored verdict has its own."""

    low_agreement: float
    agreement_penalty: float
    names_share: float
    numbers_share: float
    rating_share: float
    flagged_risk: float
    flag_penalty: float


def _installed() -> Weights:
    shares = NAMES_SHARE, NUMBERS_SHARE, RATING_SHARE
    return Weights(LOW_AGREEMENT, AGREEMENT_PENALTY, *shares, FLAGGED_RISK, FLAG_PENALTY)


def jaccard(one: str, other: str) -> float:
    """The tokens that two texts share, over those that either has."""
    first, second = _tokens(one), _tokens(other)
    return len(first & second) / len(first | second) if first or second else 0.0


def agreement_of(claim: str, second_reading: Iterable[str]) -> float:
    """With the closest of the second reader's claims, or 0 if it found none."""
    return round(max((jaccard(claim, other) for other in second_reading), default=0.0), 4)


def is_low(agreement: float | None) -> bool:
    return agreement is not None and agreement < LOW_AGREEMENT


@dataclass(frozen=True)
class Grounding:
    """The shares of a reasoning's names and numbers that are not in its evidence, and a model's
    rating that it is unsupported. Each is from 0 to 1."""

    names_missing: float
    numbers_missing: float
    unsupported: float

    @property
    def risk(self) -> float:
        return self.risk_by(_installed())

    def risk_by(self, by: Weights) -> float:
        missing = by.names_share * self.names_missing + by.numbers_share * self.numbers_missing
        return round(missing + by.rating_share * self.unsupported, 6)

    @property
    def flagged(self) -> bool:
        return self.risk >= FLAGGED_RISK

    @property
    def reason(self) -> str:
        return (
            f"{self.names_missing:.0%} of its names and {self.numbers_missing:.0%} of its numbers "
            f"are not in the evidence, and a model rated it {self.unsupported:.0%} unsupported"
        )


def confidence_kept(
    agreement: float | None, votes: Sequence[Grounding | None], by: Weights | None = None
) -> float:
    """The share of the panel's confidence that is left. What was not measured takes nothing."""
    by = by or _installed()
    shortfall = 0.0 if agreement is None else max(1 - agreement / by.low_agreement, 0.0)
    risks = [vote.risk_by(by) for vote in votes if vote]
    flagged = sum(risk >= by.flagged_risk for risk in risks) / max(len(votes), 1)
    return round((1 - by.agreement_penalty * shortfall) * (1 - by.flag_penalty * flagged), 6)


def _tokens(text: str) -> set[str]:
    return set(_TOKEN.findall(unicodedata.normalize("NFKC", text).casefold()))
