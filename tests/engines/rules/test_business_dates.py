from datetime import date

import pytest

from engines.rules.language.dates import find_dates, without_dates

WRITTEN = date(2031, 8, 10)


def read(text, *, ahead=True, year_end=None, on=WRITTEN):
    found = find_dates(text, on, ahead=ahead, year_end=year_end)
    return [m.period and f"{m.period.first:%Y-%m} {m.period.last}" for m in found]


@pytest.mark.parametrize(
    ("words", "period"),
    [
        ("in Q1'33", "2033-01 2033-03-31"),
        ("in 1Q33", "2033-01 2033-03-31"),
        ("in 3Q 2033", "2033-07 2033-09-30"),
        ("by 2033Q2", "2033-04 2033-06-30"),
        ("in Q2/2033", "2033-04 2033-06-30"),
        ("in Q3-2033", "2033-07 2033-09-30"),
        ("in 1H33", "2033-01 2033-06-30"),
        ("in 2H", "2031-07 2031-12-31"),
        ("in H1", "2032-01 2032-06-30"),
        ("in late ’32", "2032-09 2032-12-31"),
        ("with first-quarter 2033 sales", "2033-01 2033-03-31"),
        ("as the fourth quarter allows", "2031-10 2031-12-31"),
        ("in the back half of the year", "2031-07 2031-12-31"),
        ("in the first nine months of 2032", "2032-01 2032-09-30"),
        ("for the full year", "2031-01 2031-12-31"),
        ("with full-year 2032 sales", "2032-01 2032-12-31"),
        ("for the year", "2031-01 2031-12-31"),
        ("in the quarter", "2031-07 2031-09-30"),
        ("in the December quarter", "2031-10 2031-12-31"),
        ("in the March quarter of 2033", "2033-01 2033-03-31"),
        ("over the year to June 2033", "2032-07 2033-06-30"),
        ("over the year to the March quarter", "2031-04 2032-03-31"),
        ("in the twelve months to 30 September 2032", "2031-10 2032-09-30"),
        ("in the three months ending April 3, 2032", "2032-01 2032-03-31"),
        ("by year-end 2033", "2033-09 2033-12-31"),
        ("by end-2033", "2033-09 2033-12-31"),
        ("for the holiday season", "2031-11 2031-12-31"),
        ("at the July 2032 meeting", "2032-07 2032-07-31"),
        ("at its November meeting", "2031-11 2031-11-30"),
        ("in mid-February", "2032-02 2032-02-29"),
        ("in late 2032 or early 2033", "2032-09 2033-03-31"),
        ("in March or April 2034", "2034-03 2034-04-30"),
        ("between May and July", "2032-05 2032-07-31"),
        ("between 2033 and 2035", "2033-01 2035-12-31"),
        ("in 2033–35", "2033-01 2035-12-31"),
        ("in winter 2032/33", "2032-12 2033-03-31"),
        ("for at least three years", "2031-08 2034-08-10"),
        ("by 30/06/2033", "2033-06 2033-06-30"),
        ("by 06/30/33", "2033-06 2033-06-30"),
        ("by 30.6.2033", "2033-06 2033-06-30"),
        ("by 15-Apr-33", "2033-04 2033-04-15"),
        ("by 04/11/2033", "2033-11 2033-11-04"),
        ("| 40 | 12\u00a0Mar\u00a02033 | 7", "2033-03 2033-03-12"),
        ("by FY33", "2033-01 2033-12-31"),
        ("in 2032/33", "2032-01 2033-12-31"),
    ],
)
def test_a_period_is_read_as_firms_and_forecasters_write_it(words, period):
    assert read(f"It opens {words}.") == [period]


@pytest.mark.parametrize(
    ("words", "year_end", "period"),
    [
        ("in FY2033", 3, "2032-04 2033-03-31"),
        ("in fiscal year '33", 6, "2032-07 2033-06-30"),
        ("in the 2032-33 financial year", 6, "2032-07 2033-06-30"),
        ("in FY32/33", 15, "2032-04 2033-03-31"),
        ("in fiscal 2033", 13, "2033-02 2034-01-31"),
        ("in Q1 FY33", 3, "2032-04 2032-06-30"),
        ("in 2QFY33", 3, "2032-07 2032-09-30"),
        ("in FY33 Q3", 3, "2032-10 2032-12-31"),
        ("in the second quarter of fiscal 2033", 9, "2033-01 2033-03-31"),
        ("in Q3", 6, "2032-01 2032-03-31"),
        ("in calendar Q3", 6, "2031-07 2031-09-30"),
        ("for the full year", 6, "2031-07 2032-06-30"),
        ("next fiscal year", 9, "2031-10 2032-09-30"),
        ("next quarter", 1, "2031-11 2032-01-31"),
        ("early in FY33", 6, "2032-07 2032-09-30"),
        ("in 2033", 6, "2033-01 2033-12-31"),
        ("in calendar 2033", 6, "2033-01 2033-12-31"),
    ],
)
def test_a_financial_period_follows_the_speakers_calendar(words, year_end, period):
    assert read(f"It opens {words}.", year_end=year_end) == [period]


@pytest.mark.parametrize(
    ("words", "year_end", "period"),
    [
        ("by the end of the year", 3, "2031-12 2032-03-31"),
        ("by the end of the year", 9, "2031-09 2031-12-31"),
        ("in Q3 2033", 6, "2033-07 2033-09-30"),
    ],
)
def test_a_deadline_that_fits_either_calendar_takes_the_later(words, year_end, period):
    assert read(f"It opens {words}.", year_end=year_end) == [period]


@pytest.mark.parametrize(
    ("words", "period"),
    [
        ("in the fourth quarter", "2031-10 2031-12-31"),
        ("in Q1", "2032-01 2032-03-31"),
        ("in Q2", "2031-04 2031-06-30"),
        ("in the quarter", "2031-10 2031-12-31"),
        ("for the full year", "2031-01 2031-12-31"),
        ("over the year", "2031-01 2031-12-31"),
        ("at year-end", "2031-09 2031-12-31"),
        ("on 01/06/2032", "2032-01 2032-01-06"),
    ],
)
def test_results_look_back_to_the_period_that_they_report(words, period):
    assert read(f"Sales rose {words}.", ahead=False, on=date(2032, 1, 26)) == [period]


@pytest.mark.parametrize(
    "text",
    [
        "We will cut waste by 2040 tonnes.",
        "The hall grows by 2025 seats.",
        "It has 2025 seats.",
        "A ticket costs $2020.",
        "We employ nearly 2000.",
        "Get version 1.10.22 now.",
        "Read the second half of the book.",
        "It took a full year.",
        "Prices are expected to fall.",
    ],
)
def test_amounts_and_other_look_alikes_are_no_dates(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("text", "is_bare"),
    [
        ("Our 2033 guidance stands.", True),
        ("2030 revenue rose.", True),
        ("Loom 2033 is ready.", True),
        ("In 2030 exports rose.", False),
        ("We think that by 2035 buses will be electric.", False),
    ],
)
def test_a_year_that_nothing_ties_in_is_marked_as_bare(text, is_bare):
    assert [m.is_bare for m in find_dates(text, WRITTEN, ahead=True)] == [is_bare]


def test_a_bare_year_is_not_cut_out_of_a_name():
    assert without_dates("Loom 2033 ships in May") == "Loom 2033 ships"


@pytest.mark.parametrize(
    ("words", "is_point"),
    [
        ("at the end of 2033", True),
        ("by year-end", True),
        ("in mid-2033", True),
        ("in 2033", False),
    ],
)
def test_a_moment_in_a_period_is_told_from_the_whole_of_it(words, is_point):
    assert [m.is_point for m in find_dates(words, WRITTEN, ahead=True)] == [is_point]


def test_the_year_is_the_one_that_was_just_named():
    text = "Trials start in early 2033, and sales in the second half of the year."
    assert read(text) == ["2033-01 2033-03-31", "2033-07 2033-12-31"]
