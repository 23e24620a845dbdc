"""A claim's fixed test, as data. Its criteria are written from this, and so is its verdict."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum

from method.periods import Period
from method.statements import Kind

PER_CENT = "%"


class Shape(StrEnum):
    EVENT = "event"  # something happens, or for a fact, is so
    FIGURE = "figure"
    STATE = "state"  # something goes on, or does not happen, to the end of the period


class Stage(StrEnum):
    FULL = "full"
    TRIAL = "trial"  # a pilot, a preview or a beta is all that was claimed


class Ends(StrEnum):
    """Which ends of a figure bind."""

    BOTH = "both"  # a forecast, a spending plan or a plain fact
    FLOOR = "floor"  # "at least", or a target that is beaten by more
    CEILING = "ceiling"


class Timing(StrEnum):
    """How a figure belongs to its period."""

    OVER = "over"  # a total or a rate for the period as a whole
    AT = "at"  # a level at the period's end
    BY = "by"  # a bound that is to be reached at any time up to then


@dataclass(frozen=True)
class Figure:
    """A number or a range, with the digits that were said: 1.2 million is Decimal("1.2E6").

    A fall is negative. `unit` is PER_CENT, a currency's sign or a measure, or empty for a count.
    """

    low: Decimal
    high: Decimal
    words: str
    unit: str = ""
    ends: Ends = Ends.BOTH
    is_rough: bool = False  # "about"


@dataclass(frozen=True)
class Terms:
    """`thing` is what is to happen or be so, or the quantity that is measured. `names` identify it.

    A promise or a prediction is due on the last day of `period`. A fact's period is when it is
    said to have been so, if it says. `parts` are the things of a claim that joins several under
    one date. `basis` is a word such as "adjusted", and `baseline` what a change is measured from.
    """

    kind: Kind
    shape: Shape
    thing: str
    said_on: date | None = None
    period: Period | None = None
    names: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    stage: Stage = Stage.FULL
    figure: Figure | None = None
    timing: Timing = Timing.OVER
    basis: str = ""
    baseline: str = ""

    def __post_init__(self) -> None:
        if not self.thing.strip():
            raise ValueError("A test must name the thing that it is about.")
        if self.kind is not Kind.FACTUAL and self.period is None:
            raise ValueError("A test of a promise or a prediction needs a date.")
        if self.period and self.period.first > self.period.last:
            raise ValueError("A period can't end before it begins.")
        if (self.shape is Shape.FIGURE) != (self.figure is not None):
            raise ValueError("A test of a figure needs that figure, and no other test has one.")
        if self.figure and self.figure.low > self.figure.high:
            raise ValueError("The low end of a range can't be above its high end.")

    @property
    def due(self) -> date | None:
        return self.period.last if self.period and self.kind is not Kind.FACTUAL else None
