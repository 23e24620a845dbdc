"""What a sentence says of a country, in the terms of a table."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from method.grading import Bound


class Form(StrEnum):
    LEVEL = "level"
    PERCENT = "percent"  # above or below another cell
    DIFFERENCE = "difference"
    RATIO = "ratio"
    ORDER = "order"  # only that it is above or below


@dataclass(frozen=True)
class Spot:
    """A cell's place. With no year, it is the latest that the speaker could have meant."""

    country: str
    year: int | None


@dataclass(frozen=True)
class Statistic:
    """`sign` is 1 if `spot` is said to be above `other`, and -1 if below. `value` has no sign.

    `doubt` is a reason why the speaker may have meant another quantity. `is_loose` marks a figure
    that may be a few per cent from the table's for an innocent reason. `may_count_land` marks a
    figure for CO₂ that land use could make much larger.
    """

    indicator: str
    form: Form
    spot: Spot
    other: Spot | None = None
    value: Decimal = Decimal(0)
    sign: int = 1
    bound: Bound = Bound.EXACT
    doubt: str = ""
    is_loose: bool = False
    may_count_land: bool = False

    @property
    def is_share(self) -> bool:
        return self.indicator.endswith("_share")


@dataclass(frozen=True)
class Cell:
    """`value` is None where the table has none."""

    country: str
    year: int
    value: Decimal | None
