"""What a judge reads in one passage. Judges only read: `method.outcomes` does the arithmetic."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from method.periods import Period
from method.terms import Figure


class Shows(StrEnum):
    """A passage that shows nothing has no reading."""

    DONE = "done"  # it happened at some time within `when`
    IN_PLACE = "in_place"  # it was so by the end of `when`, or else by the passage's day
    NOT_YET = "not_yet"  # it was still to come at the start of `when`, or on the passage's day
    PLANNED = "planned"  # it is now due in `when`: put off, brought forward or only restated
    REVISED = "revised"  # `figure` is a later forecast or target for `when`, and no outcome
    CANCELLED = "cancelled"
    ENDED = "ended"  # a lasting state stopped within `when`, or else by the passage's day
    LESSER = "lesser"  # only a trial or a smaller thing came about
    FIGURE = "figure"  # `figure` is on record for `when`
    NEARLY = "nearly"  # a fact holds but for a detail
    CONTRADICTED = "contradicted"  # a fact, or a forecast for `when`, is not so


@dataclass(frozen=True)
class Reading:
    """`passage` is the evidence's number, and `dated` the day that it speaks from.

    `part` is a place in `Terms.parts`, or None for the whole claim.
    """

    passage: int
    shows: Shows
    dated: date | None
    when: Period | None = None
    figure: Figure | None = None
    part: int | None = None

    @property
    def earliest(self) -> date | None:
        return self.when.first if self.when else self.dated

    @property
    def latest(self) -> date | None:
        return self.when.last if self.when else self.dated


@dataclass(frozen=True)
class Account:
    """All that one judge read. `explanation` is for a reader, and cites passages as in "[2]"."""

    judge: str
    readings: tuple[Reading, ...]
    confidence: float
    explanation: str = ""
    missing_context: bool = False
