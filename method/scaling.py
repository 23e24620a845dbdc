"""Platt scaling: from the judges' own confidence to the share of such verdicts that are right."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

FEWEST_LABELS = 50
_STEPS = 100
_RIDGE = 1e-6  # keeps the fit defined when every verdict has the same confidence


@dataclass(frozen=True)
class Scale:
    slope: float
    intercept: float

    def __call__(self, confidence: float) -> float:
        return (1 + math.tanh((self.slope * confidence + self.intercept) / 2)) / 2


def fit_scale(outcomes: Sequence[tuple[float, bool]]) -> Scale | None:
    """From each verdict's confidence and whether it was right. None while there are too few."""
    if len(outcomes) < FEWEST_LABELS:
        return None
    right = sum(is_right for _, is_right in outcomes)
    wrong = len(outcomes) - right
    # Platt's targets stop short of 0 and 1, so that a spotless record does not claim certainty.
    targets = {True: (right + 1) / (right + 2), False: 1 / (wrong + 2)}
    points = [(confidence, targets[is_right]) for confidence, is_right in outcomes]
    scale = Scale(0, math.log((right + 1) / (wrong + 1)))
    for _ in range(_STEPS):
        slope, intercept = _newton_step(scale, points)
        reach = max(abs(slope), abs(intercept), abs(slope + intercept))
        share = 1 / max(reach / 2, 1)  # a long step can overshoot into the flat of the curve
        scale = Scale(scale.slope - share * slope, scale.intercept - share * intercept)
        if reach < 1e-9:
            break
    return scale


def _newton_step(scale: Scale, points: Sequence[tuple[float, float]]) -> tuple[float, float]:
    by_slope, by_intercept = _RIDGE * scale.slope, 0.0
    xx, x1, ones = _RIDGE, 0.0, 0.0
    for confidence, target in points:
        share = scale(confidence)
        error, weight = share - target, share * (1 - share)
        by_slope, by_intercept = by_slope + error * confidence, by_intercept + error
        xx, x1, ones = xx + weight * confidence**2, x1 + weight * confidence, ones + weight
    spread = xx * ones - x1**2
    slope = (ones * by_slope - x1 * by_intercept) / spread
    intercept = (xx * by_intercept - x1 * by_slope) / spread
    return slope, intercept
