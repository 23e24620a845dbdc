import json
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from engines.hosted.replies import Fault
from engines.hosted.terms import case_of, terms_task
from method.criteria import criteria
from method.periods import day, months
from method.statements import Kind
from method.terms import Ends, Figure, Shape, Stage, Terms, Timing
from tests.engines.hosted.cases import TERMS, passage, question
from tests.support.chat import amount, asked, written

GUIDANCE = question("We expect adjusted Ferries profit of £43-45m in the year to June 2021.")


def terms_of(claim, /, **fields):
    (terms,) = terms_task([claim]).result_of(json.dumps({"tests": [written(**fields)]}))
    return terms


def figure_in(words, *values, **more):
    claim = question(f"We will reach {words} by June 2021.")
    return terms_of(claim, figure=amount(words, *values, **more)).figure


def test_the_reply_becomes_terms():
    assert terms_of(
        GUIDANCE,
        thing="Halyard's profit.",
        names=["Ferries", "Freight"],
        period="July 2020 to June 2021",
        timing="over",
        figure=amount("£43-45m", "43 million", "45 million", unit="£", ends="floor"),
        basis="adjusted",
    ) == Terms(
        Kind.PROMISE,
        Shape.FIGURE,
        "Halyard's profit",
        date(2021, 2, 10),
        months(2020, 7, 18),
        names=("Ferries",),
        figure=Figure(Decimal("43E6"), Decimal("45E6"), "£43-45m", "£", Ends.FLOOR),
        timing=Timing.OVER,
        basis="adjusted",
    )


def test_a_financial_year_follows_the_subjects_calendar():
    claim = replace(GUIDANCE, subject=replace(GUIDANCE.subject, year_end=6))
    assert terms_of(claim, period="FY2021").period == months(2020, 7, 18)


def test_a_promise_with_no_period_is_for_its_due_date():
    terms = terms_of(question(), stage="Trial", parts=["the quay", "the terminal"])
    assert (terms.period, terms.stage) == (day(date(2021, 6, 30)), Stage.TRIAL)
    assert terms.parts == ("the quay", "the terminal")


@pytest.mark.parametrize(
    ("words", "period"), [("2020", months(2020, 1, 12)), ("", None), ("long ago", None)]
)
def test_a_fact_has_the_period_that_it_names_or_none(words, period):
    claim = question("We kept fares level last year.", Kind.FACTUAL, due=None)
    terms = terms_of(claim, shape="state", period=words)
    assert (terms.period, terms.shape) == (period, Shape.EVENT)


def test_a_fact_is_not_given_a_year_that_it_does_not_name():
    with pytest.raises(Fault, match="does not give"):
        terms_of(question("We built the quay.", Kind.FACTUAL, due=None), period="2012")


@pytest.mark.parametrize(
    ("words", "values", "low", "high", "ends"),
    [
        ("1.20 million", ["1.20 million"], "1.20E+6", "1.20E+6", "both"),
        ("nine boats", ["9"], "9", "9", "both"),
        ("2¼ per cent", ["2.25"], "2.25", "2.25", "both"),
        ("a fall of 3 to 5%", ["-3", "-5"], "-5", "-3", "both"),
        ("1.2 GW", ["1200"], "1200", "1200", "both"),
        ("more than 500", ["500"], "500", "500", "floor"),
        ("a cut of at least 30%", ["-30"], "-30", "-30", "ceiling"),
    ],
)
def test_a_figure_keeps_its_digits_and_its_open_end(words, values, low, high, ends):
    figure = figure_in(words, *values)
    assert (str(figure.low), str(figure.high), figure.ends) == (low, high, ends)


def test_per_cent_is_one_unit_however_it_is_written():
    assert figure_in("4 per cent", "4", unit="per cent").unit == "%"


@pytest.mark.parametrize(
    ("words", "values", "fault"),
    [
        ("40%", ["90"], "keep the digits"),
        ("nine boats", ["19"], "keep the digits"),
        ("40 to 45", ["40", "50"], "keep the digits"),
        ("1.2 million", ["1.2"], "whole value"),
        ("1.2 million", ["1.2 billion"], "whole value"),
        ("£43-45m", ["43", "45 million"], "its own scale"),
        ("500 berths", ["500 berths"], "no unit"),
    ],
)
def test_a_value_that_is_not_what_its_words_say_is_refused(words, values, fault):
    with pytest.raises(Fault, match=fault):
        figure_in(words, *values)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"claim": 2}, "exactly one test"),
        ({"thing": " "}, "empty"),
        ({"thing": "They lied."}, "motive"),
        ({"thing": "Her husband was in hospital that week."}, "private life"),
        ({"parts": ["the quay", "Her husband was in hospital that week."]}, "private life"),
        ({"thing": "profit of £90m"}, "does not give"),
        ({"period": "May 2021"}, "must end on the day that the claim is due, 30 June 2021"),
        ({"period": "2021"}, "must end on"),
        ({"shape": "figure"}, "has a `figure` if"),
        ({"figure": amount("£90m", "90 million")}, "exact words"),
        ({"figure": amount("£43-45m", "43 million"), "timing": "over"}, "needs that `period`"),
        ({"figure": amount("£43-45m", "43 million"), "parts": ["a", "b"]}, "none for a figure"),
    ],
)
def test_terms_that_the_claim_cannot_bear_are_refused(change, fault):
    with pytest.raises(Fault, match=fault):
        terms_of(GUIDANCE, **change)


@pytest.mark.parametrize(("claims", "calls"), [(0, 0), (12, 1), (45, 3)])
def test_a_documents_tests_are_written_together(internet, engine, claims, calls):
    questions = [question(f"We will open berth B{n}", title="(Shelved)") for n in range(claims)]
    assert [terms.thing for terms in engine.write_tests(questions)] == [q.quote for q in questions]
    assert len(internet.requests) == calls
    assert not any(b"Shelved" in r.body or b"2026-01" in r.body for r in internet.requests)


def test_researchers_and_judges_are_shown_the_terms_and_their_criteria(internet, engine):
    terms = replace(TERMS, names=("Gannet Quay",))
    engine.plan_searches(question(), terms)
    engine.judge(question(), terms, [passage()])
    for _, data in map(asked, internet.requests):
        assert data["test"] == criteria(terms)
        assert data["terms"]["names"] == ["Gannet Quay"]
        assert data["terms"]["period"] == {"first": "2021-06-01", "last": "2021-06-30"}


def test_judges_are_shown_the_date_of_a_replaced_test_and_no_other():
    shown = case_of(question(), replace(TERMS, period=months(2022, 3, 3)))
    assert shown["claim"]["due"] == date(2022, 3, 31)
