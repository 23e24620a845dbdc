from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.rules.language.dates import find_dates, without_dates
from method.periods import spell

WRITTEN = date(2021, 8, 10)


def last_days(text, *, ahead=True, on=WRITTEN):
    return [m.period and m.period.last.isoformat() for m in find_dates(text, on, ahead=ahead)]


@pytest.mark.parametrize(
    ("words", "last"),
    [
        ("by 3 May 2023", "2023-05-03"),
        ("on Tuesday, Nov. 2nd, 2021", "2021-11-02"),
        ("on 2022-02-01", "2022-02-01"),
        ("in February of 2024", "2024-02-29"),
        ("in March", "2022-03-31"),
        ("next August", "2022-08-31"),
        ("in Q1 2022", "2022-03-31"),
        ("in the second half of next year", "2022-12-31"),
        ("early in 2023", "2023-03-31"),
        ("by mid-2023", "2023-08-31"),
        ("in the week of 6 October 2021", "2021-10-10"),
        ("later this year", "2021-12-31"),
        ("by the end of the month", "2021-08-31"),
        ("next quarter", "2021-12-31"),
        ("next week", "2021-08-22"),
        ("within eighteen months", "2023-02-10"),
        ("six weeks from now", "2021-09-21"),
        ("by year-end", "2021-12-31"),
        ("in spring 2022", "2022-06-30"),
    ],
)
def test_a_period_ahead_ends_on_its_last_day(words, last):
    assert last_days(f"It opens {words}.") == [last]


@pytest.mark.parametrize(
    ("words", "last"),
    [("yesterday", "2021-08-09"), ("in November", "2020-11-30"), ("last year", "2020-12-31")],
)
def test_a_date_behind_is_worked_out_backwards(words, last):
    assert last_days(f"It opened {words}.", ahead=False) == [last]


@pytest.mark.parametrize(
    "text",
    [
        "The timetable has a 2048-bit signature.",
        "Theresa May may attend.",
        "Prices fall when demand does.",
        "It will be ready in the coming weeks.",
        "The line closes for six months.",
    ],
)
def test_look_alikes_and_open_ended_words_are_not_dates(text):
    assert last_days(text) == []


def test_a_relative_date_on_an_undated_page_stays_unplaced():
    assert last_days("It opens next year.", on=None) == [None]


def test_an_impossible_day_is_not_moved_to_a_real_one():
    assert last_days("It opens on 31 February 2022.") == [None]


def test_dates_are_cut_out_with_their_linking_words():
    assert without_dates("We open it by the end of 2024 at the latest, too") == "We open it, too"


@settings(derandomize=True)
@given(st.dates(date(1950, 1, 1), date(2099, 12, 31)))
def test_a_date_that_the_engine_writes_is_read_back(day):
    assert last_days(f"It opens by {spell(day)}.") == [day.isoformat()]


PIECES = "by in early end of the next last 999 31 0 2099 Q4 half May week years ago decade , 30th"


@settings(derandomize=True)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=10), st.dates(), st.booleans())
def test_any_run_of_date_words_gives_ordered_periods(words, written, ahead):
    for mention in find_dates(" ".join(words), written, ahead=ahead):
        assert mention.period is None or mention.period.first <= mention.period.last
