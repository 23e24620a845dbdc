from dataclasses import replace
from datetime import date

import pytest

from engines.rules.language.financial_years import usual_year_end, year_end_of
from method.subjects import Profile
from sources.pages import Page

LOOMS = Profile("Acme Looms", domains=("acme.example",))


def page(text):
    return Page("https://acme.example/a", "", "", text, (), published=date(2031, 11, 20))


@pytest.mark.parametrize(
    ("text", "year_end"),
    [
        ("Our financial year ends on 30 September.", 9),
        ("These are the accounts for the fiscal year ended June 30, 2031.", 6),
        ("Report for the year ended 31 March 2031", 3),
        ("Our fiscal year is the calendar year.", 12),
        ("Our financial year runs from 1 July to 30 June.", 6),
        ("Our fiscal year begins on October 1.", 9),
        ("We have a fiscal year that ends on the last Saturday in December.", 12),
        ("Our fiscal year is the 52 or 53-week period ending on the Friday nearest August 31.", 8),
        ("Fiscal 2030 ended on January 3, 2031.", 12),
        ("Sales rose in the third quarter of fiscal 2032 ended October 29.", 1),
        ("Here is our fiscal 2032 first quarter, which ended September 27, 2031.", 6),
        ("Fiscal 2030 ended February 1, 2031.", 13),
        ("FY2030, which ended on 31 March 2031, went well.", 15),
        ("Our fiscal year ends in January.", 13),
        ("The federal government's fiscal year ends on September 30.", None),
        ("Sales fell in the half year ended 30 June 2031.", None),
        ("Our fiscal year ends on 31 February.", None),
        ("We expect a good fiscal year.", None),
    ],
)
def test_a_page_gives_the_month_in_which_the_year_ends(text, year_end):
    assert usual_year_end([page(text)]) == year_end


@pytest.mark.parametrize(
    ("title", "year_end"),
    [
        ("Q1 2032 earnings call", 7),
        ("Acme Looms reports fourth quarter and fiscal 2031 results", 10),
        ("Acme Looms reports third-quarter 2031 results", 12),
        ("Acme Looms to report Q4 2031 results", None),
    ],
)
def test_the_day_on_which_results_come_out_implies_the_calendar(title, year_end):
    assert usual_year_end([replace(page("Sales rose."), title=title)]) == year_end


def test_most_pages_decide_however_often_one_repeats_itself():
    june, march = "Our fiscal year ends in June.\n", "Our fiscal year ends in March.\n"
    assert usual_year_end([page(june), page(march * 5), page(june), page("Hello.")]) == 6


def test_a_pages_own_statement_comes_before_the_subjects_calendar():
    subject = replace(LOOMS, year_end=6)
    assert year_end_of(page("Our fiscal year ends in March."), subject) == 3
    assert year_end_of(page("Sales rose."), subject) == 6


def test_a_page_that_gives_only_the_month_keeps_the_subjects_naming():
    assert year_end_of(page("Our fiscal year ends in January."), replace(LOOMS, year_end=1)) == 1
