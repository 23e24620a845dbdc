"""The arithmetic behind a vote: a judge reads what happened, and these functions grade it."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum

from method.answers import Verdict
from method.periods import Period

GRACE_DAYS = 31
# The largest errors, as shares of the recorded value, that are still true and mostly true.
EXACT_TOLERANCE = (Decimal("0.02"), Decimal("0.10"))
ABOUT_TOLERANCE = (Decimal("0.10"), Decimal("0.20"))
FEWEST_DIGITS = 2


@dataclass(frozen=True)
class Grade:
    verdict: Verdict
    on_time: bool | None = None


def last_day_of_grace(due: date) -> date:
    return due + timedelta(days=GRACE_DAYS)


def grade_delivery(*, due: date, delivered: Period) -> Grade:
    """Grade a thing done at some time within `delivered`.

    It is late only if the whole period is after the due date. If the period runs past the due
    date but ends within the days of grace, the thing held and no delay is on record, so it is
    true with its timing left open. A period that runs past those too settles nothing.
    """
    grace = last_day_of_grace(due)
    if delivered.last <= due:
        return Grade(Verdict.TRUE, on_time=True)
    if delivered.last <= grace:
        late = delivered.first > due
        return Grade(Verdict.MOSTLY_TRUE, on_time=False) if late else Grade(Verdict.TRUE)
    if delivered.first > grace:
        return Grade(Verdict.FALSE, on_time=False)
    return Grade(Verdict.UNRESOLVABLE)


class Bound(StrEnum):
    EXACT = "exact"
    ABOUT = "about"
    AT_LEAST = "at_least"
    AT_MOST = "at_most"


def tolerance(bound: Bound) -> tuple[Decimal, Decimal]:
    return ABOUT_TOLERANCE if bound is Bound.ABOUT else EXACT_TOLERANCE


def grade_number(*, claimed: Decimal, recorded: Decimal, bound: Bound = Bound.EXACT) -> Verdict:
    """Compare a number with the record for the same quantity and period.

    `claimed` keeps the digits that were said: 1.2 million is Decimal("1.2E6").
    """
    if bound is Bound.AT_LEAST and recorded >= claimed:
        return Verdict.TRUE
    if bound is Bound.AT_MOST and recorded <= claimed:
        return Verdict.TRUE
    close, near = tolerance(bound)
    error = abs(claimed - recorded)
    if error <= close * abs(recorded) or _round(recorded, _digits(claimed)) == claimed:
        return Verdict.TRUE
    return Verdict.MOSTLY_TRUE if error <= near * abs(recorded) else Verdict.FALSE


def _digits(number: Decimal) -> int:
    """Significant digits. The zeros that end a whole number are not significant."""
    whole = number == number.to_integral_value() and number.as_tuple().exponent == 0
    return max(len((number.normalize() if whole else number).as_tuple().digits), FEWEST_DIGITS)


def _round(number: Decimal, digits: int) -> Decimal:
    places = number.adjusted() - digits + 1
    return number.scaleb(-places).to_integral_value(ROUND_HALF_UP).scaleb(places)
