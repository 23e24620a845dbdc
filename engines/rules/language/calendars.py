"""Placing a part of a year on the calendar, from where the speaker stands.

`year_end` is the month in which a financial year ends, counted from January of the year that it is
named for. It is 3 where "FY2024" ends in March 2024, and 15 where it ends in March 2025.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum, auto

from engines.rules.language.lexicon import has, pattern, table
from method import periods
from method.periods import Period

DECEMBER = 12
_FIRST_SHORT_YEAR = 1970  # so '69 is 2069


class Calendar(Enum):
    CIVIL = auto()
    FINANCIAL = auto()


@dataclass(frozen=True)
class YearName:
    """How a text names a year: "FY24", "2023/24", "next calendar year" or just "the year"."""

    number: int | None = None
    second: int | None = None  # 2024 in "2023/24"
    shift: int | None = None
    calendar: Calendar | None = None


@dataclass(frozen=True)
class View:
    """Where the speaker stands in time, which way they are looking, and when their year ends."""

    anchor: date | None
    ahead: bool
    year_end: int | None = None

    @property
    def today(self) -> date:
        if self.anchor is None:
            raise ValueError("undated")
        return self.anchor

    def lag(self, calendar: Calendar) -> int:
        """By how many months a calendar's year ends after the civil year of the same name.

        With no known year's end, December is the latest that a year named for its end can have.
        """
        return (self.year_end or DECEMBER) - DECEMBER if calendar is Calendar.FINANCIAL else 0

    def year_now(self, lag: int = 0) -> int:
        return periods.add_months(self.today, -lag).year

    def nearest(
        self, within: Callable[[int], Period], *, lag: int = 0, slack: int = 0, turn: int = 0
    ) -> Period:
        """Of a yearly period, the first that has not ended or, looking back, the last to begin.

        It may lie `slack` days on the wrong side. `turn` is 1 for "next" and -1 for "last".
        """
        today, leeway = self.today, timedelta(days=slack)
        options = [within(self.year_now(lag) + step) for step in (-1, 0, 1)]
        if turn == 1:
            return next(period for period in options if period.first > today)
        if turn == -1:
            return next(period for period in options[::-1] if period.last < today)
        if self.ahead:
            to_come = (period for period in options if not self._closes(period))
            return next(period for period in to_come if period.last >= today - leeway)
        return next(period for period in options[::-1] if period.first <= today + leeway)

    def months(self, name: YearName, first: int, last: int, calendar: Calendar) -> Period:
        """Some of a year's months, by the calendar that its name gives or else by this one."""
        lag = self.lag(name.calendar or calendar)

        def within(year: int) -> Period:
            return periods.months(year, first + lag, last + lag)

        if name.number and name.second:
            if lag % 12 and name.second == name.number + 1:
                return within(name.second if lag < 0 else name.number)
            # Nothing says in which month it ends, so it may run to the end of the later year.
            return Period(
                periods.months(name.number, first, last).first,
                periods.months(name.second, first, last).last,
            )
        if name.number:
            return within(name.number)
        if name.shift is not None:
            year = self.year_now(lag) + name.shift
            return within(year + self._closes(within(year)))
        return self.nearest(within, lag=lag)

    def later_months(self, name: YearName, first: int, last: int) -> Period:
        """The same where either calendar may be meant, since a deadline read too early accuses."""
        calendars = list(Calendar) if self.ahead else [Calendar.CIVIL]
        readings = (self.months(name, first, last, calendar) for calendar in calendars)
        return max(readings, key=lambda period: period.last)

    def _closes(self, period: Period) -> bool:
        """A yearly report speaks from the year's last day, and promises nothing more for it."""
        month = (self.year_end or DECEMBER) % 12
        is_year_end = self.today.month % 12 == month and period.last == self.today
        return self.ahead and is_year_end and period.days > 1

    def quarter(self, shift: int, calendar: Calendar) -> Period:
        """The quarter that is under way, or one so many away from it."""
        first = self.today.month - (self.today.month - 1 - self.lag(calendar)) % 3 + 3 * shift
        return periods.months(self.today.year, first, first + 2)

    def last_quarter_ended(self) -> Period:
        current = self.quarter(0, Calendar.FINANCIAL)
        return current if current.last == self.today else self.quarter(-1, Calendar.FINANCIAL)


def year_name(words: str) -> YearName:
    digits = pattern("year_digits").search(words.lower().replace("fy", " ").replace("cy", " "))
    number = full_year(digits["first"]) if digits else None
    second = full_year(digits["second"]) if digits and digits["second"] else None
    if number and second and second <= number:
        raise ValueError("the years are out of order")
    shift = pattern("shifts").match(words)
    calendar = calendar_in(words) or (Calendar.FINANCIAL if second else None)
    return YearName(number, second, table("shifts")[shift[0].lower()] if shift else None, calendar)


def calendar_in(words: str) -> Calendar | None:
    if has("civil_mark", words):
        return Calendar.CIVIL
    return Calendar.FINANCIAL if has("financial_mark", words) else None


def full_year(digits: str) -> int:
    if len(digits) == 4:
        return int(digits)
    return _FIRST_SHORT_YEAR + (int(digits) - _FIRST_SHORT_YEAR) % 100


def nearest_month_end(day: date) -> date:
    """A year of 52 or 53 weeks ends a few days to one side of a month's end."""
    month = day.month if day.day > 15 else day.month - 1
    return periods.months(day.year, month, month).last


def month_number(name: str) -> int:
    return int(name) if name.isdigit() else table("month_numbers")[name[:3].lower()]
