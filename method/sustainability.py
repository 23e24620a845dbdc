"""A country's sustainability score: a weighted mean of whichever of five parts are on record."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum

TONNES_FOR_NOUGHT = 20
RATINGS = {
    "critically insufficient": 10,
    "highly insufficient": 30,
    "insufficient": 50,
    "almost sufficient": 70,
    "1.5 °C compatible": 90,
}
MARGINS = (25, 15, 10)  # with one part, with two, and with more
MARGIN_A_YEAR = 2


class Part(StrEnum):
    EMISSIONS = "Emissions a person"
    RENEWABLES = "Renewables’ share of electricity"
    RATING = "Climate Action Tracker rating"
    ND_GAIN = "ND-GAIN index"
    PLEDGE = "Pledged reduction"


WEIGHTS = {
    Part.EMISSIONS: Decimal("0.30"),
    Part.RENEWABLES: Decimal("0.25"),
    Part.RATING: Decimal("0.20"),
    Part.ND_GAIN: Decimal("0.15"),
    Part.PLEDGE: Decimal("0.10"),
}


@dataclass(frozen=True)
class Input:
    """A rating is given as its points."""

    value: Decimal
    year: int


@dataclass(frozen=True)
class Sustainability:
    """`weights` are those of the parts on record, and add up to 1."""

    score: int
    margin: int
    points: Mapping[Part, Decimal]
    weights: Mapping[Part, Decimal]
    missing: tuple[Part, ...]

    @property
    def low(self) -> int:
        return max(self.score - self.margin, 0)

    @property
    def high(self) -> int:
        return min(self.score + self.margin, 100)


def points_of_rating(rating: str) -> Decimal | None:
    """None for what is not one of the five ratings."""

    def key(text: str) -> str:
        return "".join(filter(str.isalnum, text.lower().replace("paris agreement", "")))

    return next((Decimal(n) for name, n in RATINGS.items() if key(name) == key(rating)), None)


def sustainability_of(inputs: Mapping[Part, Input]) -> Sustainability | None:
    if not inputs:
        return None
    points = {part: _points(part, inputs[part].value) for part in Part if part in inputs}
    whole = sum(WEIGHTS[part] for part in points)
    mean = Decimal(sum(WEIGHTS[part] * each for part, each in points.items())) / whole
    years = [each.year for each in inputs.values()]
    return Sustainability(
        score=int(mean.to_integral_value(ROUND_HALF_UP)),
        margin=MARGINS[min(len(points), 3) - 1] + MARGIN_A_YEAR * (max(years) - min(years)),
        points=points,
        weights={part: WEIGHTS[part] / whole for part in points},
        missing=tuple(part for part in Part if part not in points),
    )


def _points(part: Part, value: Decimal) -> Decimal:
    points = 100 * (1 - value / TONNES_FOR_NOUGHT) if part is Part.EMISSIONS else value
    return min(max(points, Decimal(0)), Decimal(100))
