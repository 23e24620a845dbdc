"""From a marked sentence to its claims, and from each claim to its terms."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from engines.local.claims import parts_of
from engines.local.readers import STATEMENTS
from engines.local.statements import read_terms
from method.periods import months
from tests.engines.cases import DEPOT, question
from tests.support.readers import ScriptedReader, marked


def parts(line, *, ahead=True):
    found = parts_of(*marked(line), said_on=date(2021, 3, 10), year_end=None, ahead=ahead)
    return [
        (p.thing, p.figure and p.figure.figure.words, p.when and str(p.when.period.last))
        for p in found
    ]


def terms(line, **details):
    return question(line, **details).terms


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "We will open <the Keld depot> [by June 2022] and <the Marl yard> [by May 2023].",
            [("the Keld depot", None, "2022-06-30"), ("the Marl yard", None, "2023-05-31")],
        ),
        (
            "[In 2022] we expect <revenue> of {+£40 million} and <investment> of {£6 million}.",
            [("revenue", "£40 million", "2022-12-31"), ("investment", "£6 million", "2022-12-31")],
        ),
        (
            "We expect <revenue> of {+£40 million} and <margins> of {+9%} [in 2022].",
            [("revenue", "£40 million", "2022-12-31"), ("margins", "9%", "2022-12-31")],
        ),
        (
            "<Inflation> will be {3%} [in 2022] and 2% in 2023.",
            [("Inflation", "3%", "2022-12-31"), ("Inflation", "2%", "2023-12-31")],
        ),
    ],
)
def test_each_figure_or_deadline_is_a_claim_with_its_own_thing(text, expected):
    assert parts(f"promise | {text}") == expected


def test_a_figure_or_a_date_that_is_not_marked_makes_no_claim():
    line = "promise | Up from £30 million in 2020, <revenue> will be {+£40 million} [in 2022]."
    assert parts(line) == [("revenue", "£40 million", "2022-12-31")]


def test_where_dates_are_barely_marked_the_latest_is_taken_since_an_early_one_accuses():
    line = "promise 0.1 | We will open the Keld depot [in May 2022], or else [in August 2022]."
    assert parts(line) == [("", None, "2022-08-31")]


def test_a_date_that_had_passed_is_no_deadline_even_if_it_is_marked():
    line = "promise | We will reopen <the Keld depot>, which shut [in May 2019]."
    assert parts(line) == [("the Keld depot", None, None)]


def test_a_fact_is_one_claim_however_many_figures_it_has():
    line = "fact | We carried {8,000} <bicycles> and {300} <dogs> [in 2020]."
    assert parts(line, ahead=False) == [("bicycles", "8,000", "2020-12-31")]


def test_a_promise_s_terms_have_its_thing_its_names_and_its_dates():
    found = terms(DEPOT)
    assert (found.shape, found.stage, found.figure) == ("event", "full", None)
    assert (found.thing, found.names) == ("a freight depot at Keld", ("Keld",))
    assert (found.said_on, found.due) == (date(2021, 3, 10), date(2022, 6, 30))


def test_a_version_is_among_a_thing_s_names_and_the_subject_is_not():
    line = "promise | We will release <the Orrery Waybill 2.1 app> [in 2022]."
    assert terms(line).names == ("Waybill", "2.1")


def test_a_promised_trial_is_met_by_a_trial():
    assert terms("promise | We will begin <a trial of battery trains> [in 2022].").stage == "trial"


def test_two_things_under_one_date_are_the_parts_of_one_test():
    line = "promise | We will open both <a cafe and a cycle store> at Keld [in 2022]."
    assert terms(line).parts == ("a cafe", "a cycle store")


def test_what_is_to_last_is_a_state():
    assert terms("promise* | We will keep <fares> frozen [until May 2023].").shape == "state"


def test_the_page_s_topic_says_what_this_is():
    line = "promise | We will end <this service> [on 4 June 2022]."
    assert terms(line, title="The Keld sleeper").thing == "this service (The Keld sleeper)"


def test_with_no_thing_marked_the_test_is_of_the_whole_claim():
    assert "dredge Keld harbour" in terms("promise | We will dredge Keld harbour [in 2022].").thing


@pytest.mark.parametrize(
    ("line", "low", "ends", "timing"),
    [
        ("promise | We will plant {+1,000} <oaks> [by the end of 2022].", 1000, "floor", "by"),
        ("promise | We expect <revenue> of {+£40 million} [in 2022].", 40e6, "floor", "over"),
        ("promise | We expect <costs> of {-£9 million} [in 2022].", 9e6, "ceiling", "over"),
        ("promise | We plan <investment> of {£6 million} [in 2022].", 6e6, "both", "over"),
        ("promise | We will cut <diesel use> by {+20%} [by 2024].", -20, "ceiling", "by"),
        ("prediction | <Inflation> will be {+3%} [in 2022].", 3, "both", "over"),
        ("prediction | <Unemployment> will be {5%} [at the end of 2022].", 5, "both", "at"),
        ("prediction | <Mobile sales> will exceed {20%} [in 2022].", 20, "floor", "by"),
        ("fact | We carried {8,000} <bicycles> [in 2020].", 8000, "both", "over"),
    ],
)
def test_a_target_can_be_beaten_and_a_forecast_of_a_level_can_not(line, low, ends, timing):
    found = terms(line)
    assert (found.figure.low, found.figure.ends, found.timing) == (Decimal(low), ends, timing)


def test_a_figure_keeps_its_basis_and_its_baseline():
    line = "promise | We will cut <adjusted costs> by {+20%} from 2019 levels [by 2024]."
    assert (terms(line).basis, terms(line).baseline) == ("adjusted", "2019")


def test_a_claim_that_came_with_no_terms_gets_them_and_keeps_its_due_date():
    reader, asked = ScriptedReader(STATEMENTS, DEPOT), question(DEPOT)
    bare = replace(asked, terms=None, restatement=asked.quote)
    assert read_terms(reader, bare) == asked.terms
    later = read_terms(reader, replace(bare, due=months(2023, 1, 12).last))
    assert (later.thing, later.due) == (asked.terms.thing, date(2023, 12, 31))
