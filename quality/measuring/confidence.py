"""How well confidence matches being right. Everything here is about committed verdicts only."""

import math
import random
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from method.scaling import fit_scale
from quality.measuring.outcome import Outcome, mean

FEWEST_FOR_AN_INTERVAL = 5
_RESAMPLES = 1000
_THRESHOLDS = [percent / 100 for percent in range(50, 100, 5)]
_SLACK = 1e-9  # 0.9 + 0.9 + 0.9, over 3, is a hair under 0.9


def brier(committed: Sequence[Outcome]) -> float | None:
    return mean(each.squared_error for each in committed)


def brier_interval(committed: Sequence[Outcome]) -> list[float] | None:
    """The central 95% of a seeded bootstrap."""
    if len(committed) < FEWEST_FOR_AN_INTERVAL:
        return None
    errors, draw = sorted(each.squared_error for each in committed), random.Random(0)
    means = sorted(
        sum(draw.choices(errors, k=len(errors))) / len(errors) for _ in range(_RESAMPLES)
    )
    tail = _RESAMPLES // 40
    return [means[tail], means[-1 - tail]]


def bands(committed: Sequence[Outcome]) -> list[dict[str, Any]]:
    """Each band of ten points that holds a verdict. The last includes 100."""
    members: dict[int, list[Outcome]] = {}
    for each in committed:
        members.setdefault(min(math.floor(10 * each.confidence + _SLACK), 9), []).append(each)
    return [
        {
            "from": 10 * band,
            "to": 10 * band + 10,
            "claims": len(held),
            "confidence": mean(each.confidence for each in held),
            "right": mean(each.is_right for each in held),
        }
        for band, held in sorted(members.items())
    ]


def calibration_error(committed: Sequence[Outcome]) -> float | None:
    gaps = (band["claims"] * abs(band["confidence"] - band["right"]) for band in bands(committed))
    return sum(gaps) / len(committed) if committed else None


def murphy(committed: Sequence[Outcome]) -> dict[str, float] | None:
    """Brier = reliability − resolution + uncertainty + remainder, which comes of the bands."""
    base, score = mean(each.is_right for each in committed), brier(committed)
    if base is None or score is None:
        return None
    weighted = [(band["claims"] / len(committed), band) for band in bands(committed)]
    reliability = sum(share * (b["confidence"] - b["right"]) ** 2 for share, b in weighted)
    resolution = sum(share * (b["right"] - base) ** 2 for share, b in weighted)
    uncertainty = base * (1 - base)
    return {
        "reliability": reliability,
        "resolution": resolution,
        "uncertainty": uncertainty,
        "remainder": score - reliability + resolution - uncertainty,
    }


def curve(committed: Sequence[Outcome], *, out_of: int) -> list[dict[str, Any]]:
    """What would be left if only verdicts with at least each confidence were published."""
    return [
        {
            "threshold": least,
            "claims": len(kept),
            "coverage": len(kept) / out_of,
            "brier": brier(kept),
        }
        for least in _THRESHOLDS
        for kept in [[each for each in committed if each.confidence >= least - _SLACK]]
    ]


def platt(committed: Sequence[Outcome]) -> dict[str, Any] | None:
    """Its Brier score is on the very labels that it was fitted to, so it flatters a little."""
    if (scale := fit_scale([(each.confidence, each.is_right) for each in committed])) is None:
        return None
    errors = ((scale(each.confidence) - each.is_right) ** 2 for each in committed)
    return asdict(scale) | {"brier": mean(errors)}
