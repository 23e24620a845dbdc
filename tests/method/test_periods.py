from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from method.periods import EARLY_IN_YEAR, MID_YEAR, Period, add_months, day, months, week_of


@pytest.mark.parametrize(
    ("period", "due"),
    [
        (months(2022, *EARLY_IN_YEAR), date(2022, 3, 31)),
        (months(2022, *MID_YEAR), date(2022, 8, 31)),
        (months(2022, 1, 12), date(2022, 12, 31)),
        (months(2022, 4, 6), date(2022, 6, 30)),
        (months(2024, 2, 2), date(2024, 2, 29)),
        (months(2022, 12, 14), date(2023, 2, 28)),
        (months(2022, 0, 0), date(2021, 12, 31)),
        (week_of(date(2022, 12, 26)), date(2023, 1, 1)),
    ],
)
def test_a_period_is_due_on_its_last_day(period, due):
    assert period.last == due


@pytest.mark.parametrize(
    ("start", "count", "end"),
    [
        (date(2023, 1, 31), 1, date(2023, 2, 28)),
        (date(2023, 11, 15), 3, date(2024, 2, 15)),
        (date(2024, 2, 29), -12, date(2023, 2, 28)),
    ],
)
def test_adding_months_stops_at_the_end_of_a_shorter_month(start, count, end):
    assert add_months(start, count) == end


def test_periods_overlap_when_they_share_a_day():
    spring = Period(date(2022, 3, 1), date(2022, 5, 31))
    assert spring.overlaps(day(date(2022, 5, 31)))
    assert not spring.overlaps(day(date(2022, 6, 1)))


@settings(derandomize=True)
@given(st.dates(date(1900, 1, 1), date(2200, 1, 1)))
def test_a_week_has_seven_days_and_ends_on_the_sunday(when):
    week = week_of(when)
    assert (week.days, week.last.isoweekday()) == (7, 7)
    assert week.overlaps(day(when))


@settings(derandomize=True)
@given(st.integers(1900, 2200), st.integers(-24, 24))
def test_months_follow_each_other_with_no_gap(year, month):
    assert months(year, month, month).last + timedelta(1) == months(year, month + 1, 30).first
