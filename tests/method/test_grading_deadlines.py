from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from method.answers import Verdict
from method.grading import Grade, grade_delivery
from method.periods import Period, day, months

DUE = date(2021, 6, 30)
dates = st.dates(date(1990, 1, 1), date(2060, 1, 1))


@pytest.mark.parametrize(
    ("days_late", "grade"),
    [
        (-400, Grade(Verdict.TRUE, on_time=True)),
        (0, Grade(Verdict.TRUE, on_time=True)),
        (1, Grade(Verdict.MOSTLY_TRUE, on_time=False)),
        (31, Grade(Verdict.MOSTLY_TRUE, on_time=False)),
        (32, Grade(Verdict.FALSE, on_time=False)),
    ],
)
def test_a_delivery_is_graded_by_how_late_it_was(days_late, grade):
    assert grade_delivery(due=DUE, delivered=day(DUE + timedelta(days_late))) == grade


@pytest.mark.parametrize(
    ("first", "last", "verdict"),
    [
        (6, 6, Verdict.TRUE),
        (7, 7, Verdict.MOSTLY_TRUE),
        (8, 8, Verdict.FALSE),
        (7, 9, Verdict.UNRESOLVABLE),
        (1, 12, Verdict.UNRESOLVABLE),
    ],
)
def test_a_delivery_known_only_to_the_month_gets_what_the_whole_period_shows(first, last, verdict):
    assert grade_delivery(due=DUE, delivered=months(2021, first, last)).verdict is verdict


def grade_existence(*, due, seen):
    return grade_delivery(due=due, delivered=Period(date.min, seen))


def test_a_thing_seen_by_its_due_date_was_on_time():
    assert grade_existence(due=DUE, seen=DUE) == Grade(Verdict.TRUE, on_time=True)


@settings(derandomize=True)
@given(due=dates, seen=dates)
def test_seeing_that_a_thing_exists_never_shows_that_it_was_late(due, seen):
    grade = grade_existence(due=due, seen=seen)
    assert grade.on_time is not False
    assert grade.verdict not in (Verdict.MOSTLY_FALSE, Verdict.FALSE)


@settings(derandomize=True)
@given(due=dates, late=st.integers(-60, 60), further=st.integers(0, 60))
def test_a_later_delivery_never_gets_a_better_grade(due, late, further):
    sooner = grade_delivery(due=due, delivered=day(due + timedelta(late)))
    later = grade_delivery(due=due, delivered=day(due + timedelta(late + further)))
    assert later.verdict.worth <= sooner.verdict.worth


def test_a_thing_first_seen_in_the_days_of_grace_held_with_its_timing_left_open():
    assert grade_existence(due=DUE, seen=DUE + timedelta(31)) == Grade(Verdict.TRUE, on_time=None)
