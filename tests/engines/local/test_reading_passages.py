"""What a marked passage shows, and the period that each of its figures is for."""

from dataclasses import replace
from datetime import date

import pytest

from engines.local.periods import Dating
from engines.local.sightings import may_give_the_figure, sightings
from engines.rules.language.figures import find_figures
from method.periods import day, months
from tests.engines.cases import DEPOT, passage, question
from tests.support.readers import marked

REVENUE = "promise | We expect <revenue> of {+£40 million} [in 2022]."
Y2021, Y2022 = months(2021, 1, 12), months(2022, 1, 12)


def seen(claim, line, on="2023-02-01", **details):
    asked, (quote, answer) = question(claim), marked(line)
    return sightings(asked, asked.terms, 1, passage(quote, on, **details), answer)


def periods(text, *, on="2023-02-01", context="", title="News", year_end=None):
    quote, answer = marked(f"figure | {text}")
    dating = Dating(replace(passage(quote, on, context=context), title=title), answer, year_end)
    figures = [f for f in find_figures(quote) if answer.mark(f.start, f.end, "recorded") > 0.5]
    return [dating.of_figure(figure, figures, ahead=False)[0] for figure in figures]


@pytest.mark.parametrize(
    ("line", "shows", "when", "side"),
    [
        ("done | The depot opened [in May 2022].", "done", months(2022, 5, 5), "held"),
        ("done | The depot is busy.", "in_place", None, None),
        ("new | The depot opens its gates today.", "done", day(date(2023, 2, 1)), "failed"),
        ("ahead | The depot is now due [in May 2023].", "planned", months(2023, 5, 5), "failed"),
        ("ahead | The depot, once due [in June 2022], is unbuilt.", "not_yet", None, "failed"),
        ("lesser | One siding is in use.", "lesser", None, None),
        ("against | The depot is cancelled.", "cancelled", None, "failed"),
    ],
)
def test_a_label_and_a_marked_date_make_a_reading(line, shows, when, side):
    (found,) = seen(DEPOT, line)
    assert (found.reading.shows, found.reading.when, found.side) == (shows, when, side)
    assert found.sureness == pytest.approx(0.95)


def test_a_passage_about_something_else_shows_nothing():
    assert seen(DEPOT, "other | The soup was served [in May 2022].") == []


def test_what_happened_this_year_happened_by_the_page_s_day():
    (found,) = seen(DEPOT, "done | The depot opened [this year].", on="2022-04-05")
    assert (found.reading.when.last, found.side) == (date(2022, 4, 5), "held")


def test_one_passage_can_t_show_that_a_thing_never_happened():
    claim = "promise* | We will not raise <fares> [until May 2023]."
    assert seen(claim, "done | Fares are as they were.", on="2023-05-20") == []


def test_a_result_and_a_forecast_in_one_sentence_are_kept_apart():
    line = "figure | Revenue was {=£42 million} [in 2022], and will be {>£50 million} [in 2023]."
    found = [(s.reading.shows, s.reading.when.last.year, s.side) for s in seen(REVENUE, line)]
    assert found == [("figure", 2022, "held"), ("revised", 2023, None)]


@pytest.mark.parametrize(
    ("claim", "line"),
    [
        (REVENUE, "done | We met our revenue guidance [for 2022]."),
        (REVENUE, "figure | Revenue rose {=12%} [in 2022]."),
        (REVENUE, "figure | Revenue was {=£2 million} [in 2022]."),
        (REVENUE.replace("<", "<adjusted "), "figure | Revenue was {=£30 million} [in 2022]."),
        (
            "prediction | <Inflation> will be {3%} [in 2022].",
            "figure | Core inflation was {=6%} [in 2022].",
        ),
        (
            "prediction | <Output> will fall {3%} [in 2022].",
            "figure | The slump in output came to {=3%} [in 2022].",
        ),
    ],
)
def test_only_a_figure_of_the_same_unit_order_basis_and_sense_is_compared(claim, line):
    assert seen(claim, line) == []


def test_a_row_takes_its_scale_and_its_periods_from_its_header():
    found = seen(REVENUE, "figure | Revenue | {=£42} | {=£35}", context="In millions | 2022 | 2021")
    figures = [(s.reading.figure.low, s.reading.when) for s in found]
    assert figures == [(42_000_000, Y2022), (35_000_000, Y2021)]


@pytest.mark.parametrize(
    ("text", "details", "expected"),
    [
        ("Sales were {=£4m} [in 2022] and {=£3m} [in 2021].", {}, [Y2022, Y2021]),
        ("[In 2022] sales were {=£4m}, up from {=£3m}.", {}, [Y2022, None]),
        ("Sales were {=£4m}, up from {=£3m} [in 2021].", {}, [None, Y2021]),
        ("Sales were {=£4m} [last year].", {}, [Y2022]),
        ("Sales were {=£4m} [this year].", {}, [Y2022]),
        ("Sales were {=£4m} [in fiscal 2022].", {"year_end": 6}, [months(2021, 7, 18)]),
        ("Sales were {=£4m}.", {"context": "Results for 2022"}, [Y2022]),
        ("Sales were {=£4m}.", {"title": "Results for Q4 2022"}, [months(2022, 10, 12)]),
        ("Sales were {=£4m}.", {"title": "Looking back at 2019"}, [None]),
        ("Sales were {=£4m}.", {}, [None]),
        ("Sales | {=4} | {=3}", {"context": "Results › 2022 | 2021"}, [Y2022, Y2021]),
        ("Sales | {=4} | {=3}", {"context": "Item | 2021 | 2022"}, [Y2021, Y2022]),
        ("Sales | {=4} | {=3} | {=9}", {"context": "2022 | 2021"}, [None] * 3),
        ("2022 | {=4}", {"context": "Year | Sales"}, [Y2022]),
    ],
)
def test_a_figure_s_period_comes_from_its_sentence_column_context_or_report(
    text, details, expected
):
    assert periods(text, **details) == expected


def test_a_year_that_is_not_over_has_no_result_yet():
    assert periods("Sales were {=£4m} [in 2022].", on="2022-08-01") == [day(date(2022, 8, 1))]


BOTH_BASES = "GAAP margin was {=41%} [in 2022], and non-GAAP margin was {=44%} [in 2022]."
IN_TURN = "[In 2022], GAAP and non-GAAP margins were {=41%} and {=44%}, respectively."
TRAILING = "[In 2022] margin was {=41%} on a GAAP basis and {=44%} on a non-GAAP basis."
COLUMNS = "Margin for 2022 | {=41%} | {=44%}"


@pytest.mark.parametrize("text", [BOTH_BASES, IN_TURN, TRAILING, COLUMNS])
@pytest.mark.parametrize(("basis", "expected"), [("GAAP", 41), ("non-GAAP", 44)])
def test_a_figure_is_compared_only_on_the_basis_that_was_claimed(text, basis, expected):
    claim = f"promise | On a {basis} basis, we expect <margin> of {{+42%}} [in 2022]."
    found = seen(claim, f"figure | {text}", context="GAAP | Non-GAAP")
    assert [each.reading.figure.low for each in found] == [expected]


@pytest.mark.parametrize(
    ("text", "may"),
    [
        ("Takings came to £38 million in 2022.", True),
        ("Revenue was £38 million in 2021.", False),
        ("Revenue grew 8% in 2022.", False),
        ("Revenue was strong in 2022.", False),
    ],
)
def test_code_alone_tells_which_passages_could_give_the_figure(text, may):
    asked = question(REVENUE)
    assert may_give_the_figure(asked, asked.terms, passage(text, "2023-02-01")) is may
