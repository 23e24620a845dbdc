"""Comparing a claimed figure with the record: which readings are for its period, and how close."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise

from method.answers import Side, Verdict
from method.grading import Bound, grade_number, last_day_of_grace
from method.periods import Period, add_months
from method.readings import Reading
from method.terms import PER_CENT, Ends, Figure, Terms, Timing

RATE_POINTS = Decimal("0.2")  # a rate this close, in points, is mostly true at worst
QUARTERS_NEEDED = 3
SAME_PERIOD_DAYS = 10  # a financial year of whole weeks ends a few days off the month's end
LEVEL_DAYS = 62  # how long before the due date a forecast level may have been taken
FIRST_REPORT_DAYS = 45  # a call, a release and a filing that are this close are one report
_YEAR_DAYS = 355


def compare(claimed: Figure, recorded: Figure) -> Verdict:
    """A record that is itself a range or a bound settles it only if all of it would."""
    verdicts = [_compare(claimed, value) for value in (recorded.low, recorded.high)]
    may_be_closer = (recorded.ends is Ends.FLOOR and recorded.low < claimed.low) or (
        recorded.ends is Ends.CEILING and recorded.high > claimed.high
    )
    spans_the_claim = recorded.low < claimed.low and recorded.high > claimed.high
    if verdicts[0].side is not verdicts[1].side:
        return Verdict.UNRESOLVABLE
    if verdicts[0].side is Side.FAILED and (may_be_closer or spans_the_claim):
        return Verdict.UNRESOLVABLE
    if {claimed.ends, recorded.ends} == {Ends.FLOOR, Ends.CEILING}:
        # "Fewer than 5,000" does not show that a floor of 1,000 was reached.
        is_near = _compare(replace(claimed, ends=Ends.BOTH), recorded.low).side is Side.HELD
        if verdicts[0].side is Side.HELD and not is_near:
            return Verdict.UNRESOLVABLE
    return max(verdicts, key=lambda verdict: verdict.worth or 0)


def _compare(claimed: Figure, value: Decimal) -> Verdict:
    end = nearer_end(claimed, value)
    if end is None:
        return Verdict.TRUE
    bound = Bound.ABOUT if claimed.is_rough else Bound.EXACT
    verdict = grade_number(claimed=end, recorded=value, bound=bound)
    is_close_rate = claimed.unit == PER_CENT and abs(end - value) <= RATE_POINTS
    return Verdict.MOSTLY_TRUE if verdict is Verdict.FALSE and is_close_rate else verdict


def nearer_end(claimed: Figure, value: Decimal) -> Decimal | None:
    """The end that the value falls outside, or None if it meets the claim."""
    if value < claimed.low and claimed.ends is not Ends.CEILING:
        return claimed.low
    if value > claimed.high and claimed.ends is not Ends.FLOOR:
        return claimed.high
    return None


def verdict_of(terms: Terms, reading: Reading) -> Verdict:
    assert terms.figure
    if reading.figure is None or not same_unit(terms.figure, reading.figure):
        return Verdict.UNRESOLVABLE
    return compare(terms.figure, reading.figure)


def same_unit(one: Figure, other: Figure) -> bool:
    """A figure with no unit may be in any but per cent, since tables and lists leave units out."""
    units = {one.unit, other.unit}
    return len(units) == 1 or ("" in units and PER_CENT not in units)


def same_period(one: Period, other: Period) -> bool:
    apart = max(abs(one.first - other.first), abs(one.last - other.last))
    return apart.days <= SAME_PERIOD_DAYS


def settling(terms: Terms, recorded: Sequence[Reading]) -> list[Reading]:
    """The recorded figures that are for the claim's period, as first reported."""
    usable = [r for r in recorded if verdict_of(terms, r).side and is_for_the_period(terms, r)]
    if terms.timing is not Timing.OVER and (due := terms.due) and usable:
        if reached := [r for r in usable if _is_reached(terms, r)]:
            return [min(reached, key=lambda r: r.latest or due)]
        nearest = min(abs((r.latest or due) - due) for r in usable)
        usable = [r for r in usable if abs((r.latest or due) - due) == nearest]
    first = min((r.dated for r in usable if r.dated), default=None)
    return [
        r for r in usable if not (first and r.dated and (r.dated - first).days > FIRST_REPORT_DAYS)
    ]


def is_for_the_period(terms: Terms, reading: Reading) -> bool:
    period, when, due = terms.period, reading.when, terms.due
    if due is None:
        return _is_for_the_fact(terms, reading)
    if period is None or when is None:
        return False
    if terms.said_on and terms.said_on - when.last > _lag(terms):
        return False
    if same_period(period, when) or _is_reached(terms, reading):
        return True
    if terms.timing is Timing.OVER or when.last > last_day_of_grace(due):
        return False
    assert terms.figure
    is_short = terms.figure.ends is not Ends.BOTH and verdict_of(terms, reading) is not Verdict.TRUE
    if is_short:
        # There was time left to reach it, and a quarter's total is not the year's.
        is_part = terms.figure.unit != PER_CENT and 31 < when.days < _YEAR_DAYS
        return (due - when.last).days <= SAME_PERIOD_DAYS and not is_part
    return when.last >= max(period.first, due - timedelta(days=LEVEL_DAYS))


def _lag(terms: Terms) -> timedelta:
    """A period's figure may be forecast after its end, until the figure is out."""
    return timedelta(days=SAME_PERIOD_DAYS if terms.timing is Timing.OVER else 0)


def _is_reached(terms: Terms, reading: Reading) -> bool:
    """Whether a bound that had only to be reached by the due date was."""
    return (
        terms.timing is Timing.BY
        and terms.figure is not None
        and terms.figure.ends is not Ends.BOTH
        and reading.figure is not None
        and nearer_end(terms.figure, reading.figure.low) is None
        and (terms.said_on or date.min) <= (reading.latest or date.max) <= (terms.due or date.min)
    )


def _is_for_the_fact(terms: Terms, reading: Reading) -> bool:
    """Where either leaves the period unsaid, the very same figure from about then can agree."""
    if terms.period and reading.when:
        at_its_end = terms.timing is not Timing.OVER and terms.period.last == reading.when.last
        return at_its_end or same_period(terms.period, reading.when)
    day = terms.period.last if terms.period else terms.said_on
    is_near = not (day and reading.latest) or abs(reading.latest - day).days <= 366
    is_later = bool(day and reading.when and reading.when.last > day)
    return is_near and not is_later and verdict_of(terms, reading) is Verdict.TRUE


def by_quarters(terms: Terms, recorded: Sequence[Reading]) -> list[Reading]:
    """Readings for most of a year's quarters, if they all say the same of a yearly rate."""
    year, claimed = terms.period, terms.figure
    if not (year and claimed and claimed.unit == PER_CENT and terms.timing is Timing.OVER):
        return []
    if not _YEAR_DAYS <= year.days <= 366 + SAME_PERIOD_DAYS:
        return []
    starts = [add_months(year.first, 3 * n) for n in range(5)]
    quarters = [Period(a, b - timedelta(days=1)) for a, b in pairwise(starts)]
    found = [settling(replace(terms, period=q, said_on=None), recorded) for q in quarters]
    readings = [reading for quarter in found for reading in quarter]
    ways = {
        (verdict_of(terms, r), r.figure.low < claimed.low and verdict_of(terms, r) is Verdict.FALSE)
        for r in readings
        if r.figure
    }
    agree = len(ways) == 1 and ways.pop()[0] in (Verdict.TRUE, Verdict.FALSE)
    return readings if agree and sum(map(bool, found)) >= QUARTERS_NEEDED else []


def gap(claimed: Figure, recorded: Figure) -> str:
    """How the record stands to the claim: "2% under", "0.4 points over", or "in line with"."""
    value = (recorded.low + recorded.high) / 2
    end = min(max(value, claimed.low), claimed.high)
    way = "under" if value < end else "over"
    if claimed.unit == PER_CENT:
        size = plain(abs(value - end))
        apart = f"{size} point{'' if size == '1' else 's'}"
    else:
        size = f"{100 * abs(value - end) / abs(end):,.0f}" if end else plain(abs(value))
        apart = f"{size}%" if end else size
    return "in line with" if size == "0" else f"{apart} {way}"


def spoken(figure: Figure) -> str:
    """Its words, and its direction where they leave that out."""
    is_unsigned = figure.high < 0 and not re.search(r"[-−(]\D?\d|negative|minus", figure.words)
    return f"a fall of {figure.words}" if is_unsigned else figure.words


def plain(number: Decimal) -> str:
    if abs(number) >= 100:
        return f"{number:,.0f}"
    return f"{number:.{2 - min(number.adjusted(), 0)}f}".rstrip("0").rstrip(".")
