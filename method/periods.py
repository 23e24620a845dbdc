"""Stretches of the calendar. A promise for a period is due on the period's last day."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta

EARLY_IN_YEAR = (1, 3)
MID_YEAR = (5, 8)
LATE_IN_YEAR = (9, 12)


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    def overlaps(self, other: "Period") -> bool:
        return self.first <= other.last and other.first <= self.last

    def holds(self, other: "Period") -> bool:
        return self.first <= other.first and other.last <= self.last

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1


def day(when: date) -> Period:
    return Period(when, when)


def week_of(when: date) -> Period:
    """Monday to Sunday."""
    monday = when - timedelta(days=when.weekday())
    return Period(monday, monday + timedelta(days=6))


def months(year: int, first: int, last: int) -> Period:
    """Whole months, counted from January of `year`: 13 is the next January, 0 the last December."""
    start = add_months(date(year, 1, 1), first - 1)
    end = add_months(date(year, 1, 31), last - 1)
    return Period(start, end)


def add_months(when: date, count: int) -> date:
    """The same day of the month so many months on, or that month's last day if it is shorter."""
    year, month = divmod(when.year * 12 + when.month - 1 + count, 12)
    return date(year, month + 1, min(when.day, calendar.monthrange(year, month + 1)[1]))


def spell(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def spell_period(period: Period) -> str:
    """A period as it would follow a verb: "on 3 May 2020", "in May 2020", "in 2020"."""
    first, last = period.first, period.last
    if first == last:
        return f"on {spell(first)}"
    if period == months(first.year, first.month, first.month):
        return f"in {first:%B %Y}"
    if period == months(first.year, 1, 12):
        return f"in {first.year}"
    for length, name in ((3, "three"), (6, "six"), (12, "twelve")):
        if period == months(first.year, first.month, first.month + length - 1):
            return f"in the {name} months to {last:%B %Y}"
    return f"between {spell(first)} and {spell(last)}"
