"""How one promise or forecast changed over time, from the readings that its verdict rests on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from method.answers import Side
from method.figures import settling
from method.outcomes import Outcome, bearing, grade, is_revision
from method.periods import Period
from method.readings import Reading, Shows
from method.terms import Figure, Shape, Terms


class Move(StrEnum):
    MADE = "made"
    RESTATED = "restated"
    BROUGHT_FORWARD = "brought_forward"
    PUT_OFF = "put_off"
    WEAKENED = "weakened"
    REVISED = "revised"
    CANCELLED = "cancelled"
    ENDED = "ended"
    DELIVERED = "delivered"
    REPORTED = "reported"  # the figure that came out

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Entry:
    """`dated` is the day of the event where the passage gives one, and otherwise its own day."""

    passage: int
    move: Move
    dated: date
    due: date | None = None


_LAST = (Move.CANCELLED, Move.ENDED, Move.DELIVERED, Move.REPORTED)


def timeline(terms: Terms, readings: Sequence[Reading]) -> list[Entry]:
    """What followed the claim, one entry a passage, up to whatever closed it."""
    if terms.period is None or terms.due is None:
        return []
    outcome, readings = grade(terms, readings), bearing(terms, readings)
    reported = settling(terms, [r for r in readings if r.shows is Shows.FIGURE])
    dated = sorted(((day, r) for r in readings if (day := _day(r))), key=lambda pair: pair[0])
    entries: dict[int, Entry] = {}
    period, figure = terms.period, terms.figure
    for at, (day, reading) in enumerate(dated):
        move = Move.REPORTED if reading in reported else _move(terms, reading, period, figure)
        if move is None or not _is_told(terms, move, reading, outcome, is_reported=bool(reported)):
            continue
        if reading.passage in entries and move not in _LAST:
            continue
        is_a_plan = reading.shows is Shows.PLANNED
        period = reading.when if is_a_plan and reading.when else period
        figure = reading.figure if reading.shows is Shows.REVISED else figure
        due = period.last if is_a_plan and reading.when else None
        entries.pop(reading.passage, None)
        entries[reading.passage] = Entry(reading.passage, move, day, due)
        if move in _LAST and not terms.parts and _closes(move, outcome, dated[at + 1 :]):
            break
    return list(entries.values())


def _is_told(
    terms: Terms, move: Move, reading: Reading, outcome: Outcome, *, is_reported: bool
) -> bool:
    """Of the passages that tell how it ended, those that the verdict rests on are shown."""
    is_cited = reading.passage in outcome.cites
    if move is Move.DELIVERED:  # which may also follow a delay that settled it
        return not is_reported and (is_cited or outcome.verdict.side is Side.FAILED)
    is_an_end = move is Move.REPORTED or (terms.shape is Shape.STATE and move in _LAST)
    return is_cited or not is_an_end


def _closes(move: Move, outcome: Outcome, later: Sequence[tuple[date, Reading]]) -> bool:
    """A plan that was called off may be taken up again, and sources may disagree."""
    if outcome.verdict.side is Side.HELD:
        return move is not Move.CANCELLED
    return not any(reading.passage in outcome.cites for _, reading in later)


def _day(reading: Reading) -> date | None:
    if reading.shows in (Shows.DONE, Shows.IN_PLACE, Shows.ENDED) and reading.when:
        return min(reading.when.last, reading.dated or date.max)
    return reading.dated


def _move(terms: Terms, reading: Reading, period: Period, figure: Figure | None) -> Move | None:
    when = reading.when
    match reading.shows:
        case Shows.DONE | Shows.IN_PLACE:
            return Move.RESTATED if terms.shape is Shape.STATE else Move.DELIVERED
        case Shows.PLANNED if when and not _is_one_date(when, period):
            return Move.PUT_OFF if when.last > period.last else Move.BROUGHT_FORWARD
        case Shows.PLANNED | Shows.NOT_YET:
            return Move.RESTATED
        case Shows.REVISED if figure and reading.figure and is_revision(terms, reading):
            is_same = (figure.low, figure.high) == (reading.figure.low, reading.figure.high)
            return Move.RESTATED if is_same else Move.REVISED
    others = {Shows.LESSER: Move.WEAKENED, Shows.CANCELLED: Move.CANCELLED, Shows.ENDED: Move.ENDED}
    return others.get(reading.shows)


def _is_one_date(one: Period, other: Period) -> bool:
    """A date may be told more or less exactly, as with "in 2031" and "in May 2031"."""
    return one.last == other.last or one.holds(other) or other.holds(one)
