from dataclasses import replace
from datetime import date

import pytest

from method.answers import Side, Verdict
from method.outcomes import SILENT, grade
from method.readings import Shows
from method.statements import Kind
from tests.method.cases import (
    COUNT,
    EVENT,
    EVERY,
    FACT,
    FORECAST,
    LEVEL,
    PARTS,
    STATE,
    TARGET,
    drawn,
    measure,
    read,
)


def graded(terms, lines):
    return grade(terms, read(*lines.split(", ")))


@pytest.mark.parametrize(
    ("lines", "verdict", "on_time"),
    [
        ("done 2023-01-05 2021-06-30", "true", True),
        ("done 2023-01-05 2021-07-01", "mostly_true", False),
        ("done 2023-01-05 2021-07-31", "mostly_true", False),
        ("done 2023-01-05 2021-08-01", "false", False),
        ("done - 2021-05", "true", True),
        ("done 2023-01-05 2021", "unresolvable", None),
        ("done 2021-05-01 2021", "true", True),
        ("done 2023-01-05", "unresolvable", None),
        ("in_place 2021-06-01", "true", True),
        ("in_place 2021-07-20", "true", None),
        ("in_place 2023-01-05", "unresolvable", None),
        ("in_place 2023-01-05 2021-05", "true", True),
        ("in_place -", "unresolvable", None),
        ("not_yet 2021-07-10, in_place 2021-07-20", "mostly_true", False),
        ("done 2021-06-02 2021-06-01, done 2022-03-02 2022-03-01", "true", True),
    ],
)
def test_a_delivery_is_graded_by_the_day_of_the_event(lines, verdict, on_time):
    outcome = graded(EVENT, lines)
    assert (outcome.verdict, outcome.on_time) == (verdict, on_time)


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        ("cancelled 2021-04-01", "false"),
        ("planned 2021-04-01 2021-08", "false"),
        ("planned 2021-04-01 2021-07", "unresolvable"),
        ("planned 2021-04-01 2021", "unresolvable"),
        ("planned 2021-09-01 2021", "false"),
        ("not_yet 2021-07-31", "unresolvable"),
        ("not_yet 2021-08-01", "false"),
        ("not_yet 2021-12-01 2021-05", "unresolvable"),
        ("not_yet 2021-09-01, in_place 2023-01-05", "false"),
        ("lesser 2021-05-01", "unresolvable"),
        ("lesser 2021-05-01, not_yet 2021-09-01", "mostly_false"),
        ("contradicted 2021-08-01 2021-06", "false"),
        ("contradicted 2021-04-01 2021-03", "unresolvable"),
    ],
)
def test_a_thing_fails_once_it_is_called_off_or_is_past_its_days_of_grace(lines, verdict):
    assert graded(EVENT, lines).verdict == verdict


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        ("planned 2021-03-01 2022, done 2021-06-02 2021-06-01", "true"),
        ("cancelled 2021-03-01, done 2021-06-02 2021-06-01", "true"),
        ("planned 2021-03-01 2022, planned 2021-04-01 2021-06", "unresolvable"),
        ("planned - 2022, planned 2021-04-01 2021-06", "unresolvable"),
        ("cancelled 2021-03-01, planned 2021-04-01 2021-06", "unresolvable"),
        ("in_place 2022-01-05, cancelled 2023-01-05", "unresolvable"),
        ("in_place 2022-01-05, cancelled -", "unresolvable"),
        ("done 2021-06-02 2021-06-01, not_yet 2021-09-01", "unresolvable"),
    ],
)
def test_a_setback_that_was_overtaken_or_is_disputed_does_not_accuse(lines, verdict):
    assert graded(EVENT, lines).verdict == verdict


@pytest.mark.parametrize(
    ("terms", "line"),
    [
        (EVENT, "cancelled 2019-04-01"),
        (EVENT, "cancelled 2022-04-01 2019"),
        (EVENT, "done 2021-05-01 2020-05"),
        (EVENT, "done 2021-05-01 2021-10"),
        (EVENT, "planned 2022-03-01 2021-06"),
        (STATE, "contradicted 2021-05-01 2020"),
        (STATE, "ended 2021-05-01 2020"),
        (FORECAST, "figure 2021-05-01 2021 600"),
    ],
)
def test_the_time_before_a_claim_an_old_plan_and_a_pages_own_future_show_nothing(terms, line):
    assert graded(terms, line) == SILENT


def test_not_yet_can_be_known_only_up_to_the_day_of_its_page():
    assert graded(EVENT, "not_yet 2021-05-01 2021-10").verdict == "unresolvable"


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        ("ended 2021-12-01 2021-05-29", "false"),
        ("ended 2021-12-01 2021-05-30", "true"),
        ("ended 2021-04-01", "false"),
        ("ended 2021-12-01", "unresolvable"),
        ("contradicted 2021-12-01 2021-04", "false"),
        ("contradicted 2021-12-01 2021-10", "unresolvable"),
        ("in_place 2021-07-04", "true"),
        ("in_place 2021-04-01", "unresolvable"),
        ("in_place -", "unresolvable"),
        ("ended 2021-04-01, in_place 2021-07-04", "unresolvable"),
    ],
)
def test_a_state_fails_if_it_ends_early_and_holds_if_it_is_seen_at_the_end(lines, verdict):
    assert graded(STATE, lines).verdict == verdict


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        ("done 2019-06-01 2019-05", "true"),
        ("done 2022-06-01 2022-05", "unresolvable"),
        ("in_place 2020-01-01", "true"),
        ("nearly 2020-01-01", "mostly_true"),
        ("lesser 2020-01-01", "mostly_false"),
        ("contradicted 2020-01-01", "false"),
        ("cancelled 2023-01-01", "unresolvable"),
        ("in_place 2020-01-01, contradicted 2020-02-01", "unresolvable"),
    ],
)
def test_a_fact_is_graded_by_what_the_record_says_of_it(lines, verdict):
    assert graded(FACT, lines).verdict == verdict


@pytest.mark.parametrize(
    ("terms", "lines", "verdict"),
    [
        (FORECAST, "figure 2022-02-01 2021 1010", "true"),
        (FORECAST, "figure 2022-02-01 2021 1500", "false"),
        (FORECAST, "figure 2023-02-01 2022 600", "unresolvable"),
        (FORECAST, "figure 2022-02-01 2021-10/2021-12 250", "unresolvable"),
        (FORECAST, "figure 2022-02-01 2021 12%", "unresolvable"),
        (FORECAST, "figure 2022-02-01 2021 1000, figure 2023-02-01 2021 600", "true"),
        (FORECAST, "figure 2022-02-01 2021 1000, figure 2022-02-09 2021 600", "unresolvable"),
        (FORECAST, "revised 2021-11-01 2021 600", "unresolvable"),
        (FORECAST, "revised 2021-11-01 2021 600, figure 2022-02-01 2021 1000", "true"),
        (replace(FORECAST, said_on=None), "figure 2022-02-01 2021 1000", "true"),
        (LEVEL, "figure 2021-08-01 2021-06 1100", "true"),
        (LEVEL, "figure 2021-08-01 2021-06 600", "false"),
        (LEVEL, "figure 2021-08-01 2021-03 600", "unresolvable"),
        (COUNT, "figure 2021-01-20 2020 600", "false"),
        (COUNT, "figure 2024-03-01 2023 600", "unresolvable"),
        (COUNT, "figure 2021-01-20 - 600", "unresolvable"),
        (COUNT, "figure 2021-01-20 - 1000", "true"),
        (replace(COUNT, period=None), "figure 2024-03-01 2023 600", "unresolvable"),
    ],
)
def test_a_number_is_held_to_the_figure_first_reported_for_its_period(terms, lines, verdict):
    assert graded(terms, lines).verdict == verdict


@pytest.mark.parametrize(
    ("lines", "verdict", "on_time"),
    [
        ("figure 2022-02-01 2021-04 1100", "true", True),
        ("figure 2022-02-01 2021-04 600", "unresolvable", None),
        ("figure 2022-02-01 2021-06 600", "false", False),
        ("figure 2022-02-01 2021-06 950", "mostly_true", None),
        ("figure 2022-02-01 2021-07 1100", "true", None),
        ("figure 2022-02-01 2022-01 1100", "unresolvable", None),
        ("done 2021-06-02 2021-06-01", "true", True),
        ("planned 2021-04-01 2023", "false", False),
        ("planned 2021-04-01 2023, figure 2024-01-05 2023-12 1100", "false", False),
        ("lesser 2021-05-01, cancelled 2021-06-01", "mostly_false", False),
        ("not_yet 2022-02-01, figure 2022-02-01 2022-02-01 600", "false", False),
        ("not_yet 2022-02-01, figure 2022-02-01 2022-02-01 990", "unresolvable", None),
    ],
)
def test_a_target_may_be_met_early_but_is_not_missed_early(lines, verdict, on_time):
    outcome = graded(TARGET, lines)
    assert (outcome.verdict, outcome.on_time) == (verdict, on_time)


@pytest.mark.parametrize(
    ("rates", "verdict"),
    [
        ("2.1 2.5 2.9", "true"),
        ("5 6 7 8", "false"),
        ("5 6", "unresolvable"),
        ("5 6 2.5", "unresolvable"),
        ("5 6 0.5", "unresolvable"),
        ("3.1 3.2 3.1", "unresolvable"),
    ],
)
def test_three_quarters_that_all_say_the_same_settle_a_yearly_rate(rates, verdict):
    lines = (
        f"figure 2022-02-01 2021-{3 * at + 1}/2021-{3 * at + 3} {rate}%"
        for at, rate in enumerate(rates.split())
    )
    assert grade(measure("2..3%"), read(*lines)).verdict == verdict


@pytest.mark.parametrize(
    ("second", "verdict", "on_time"),
    [
        ("in_place 2021-06-01", "true", True),
        ("done 2021-08-01 2021-07-09", "mostly_true", False),
        ("cancelled 2021-06-01", "mixed", False),
        ("not_yet 2021-06-01", "unresolvable", None),
    ],
)
def test_a_claim_of_two_things_needs_a_reading_on_each(second, verdict, on_time):
    readings = [replace(r, part=r.passage - 1) for r in read("in_place 2021-05-01", second)]
    outcome = grade(PARTS, readings)
    assert (outcome.verdict, outcome.on_time, outcome.cites) == (verdict, on_time, (1, 2))


def test_the_outcome_gives_the_day_of_the_event_and_not_of_its_page():
    outcome = graded(EVENT, "not_yet 2021-03-01, done 2023-01-05 2021-07-09")
    assert outcome.summary == "It happened on 9 July 2021, 9 days after it was due."
    assert (outcome.on, outcome.days_late, outcome.cites) == (date(2021, 7, 9), 9, (2,))


def test_only_a_promise_is_on_time_or_late():
    outcome = graded(replace(EVENT, kind=Kind.PREDICTION), "done 2023-01-05 2021-07-09")
    assert (outcome.verdict, outcome.on_time) == ("mostly_true", None)


@pytest.mark.parametrize("terms", EVERY)
def test_the_order_of_the_readings_never_matters(terms):
    for readings in drawn(terms):
        assert grade(terms, readings) == grade(terms, readings[::-1]), readings


@pytest.mark.parametrize("terms", EVERY)
def test_there_is_no_verdict_without_a_reading_to_cite(terms):
    assert grade(terms, []) == SILENT
    for readings in drawn(terms):
        outcome = grade(terms, readings)
        assert outcome.cites or outcome.verdict is Verdict.UNRESOLVABLE, readings
        assert set(outcome.cites) <= {reading.passage for reading in readings}


@pytest.mark.parametrize("terms", EVERY)
def test_a_later_forecast_never_settles_a_claim_or_changes_its_verdict(terms):
    for readings, later in zip(drawn(terms), drawn(terms, [Shows.REVISED]), strict=True):
        assert grade(terms, later).verdict is Verdict.UNRESOLVABLE
        assert grade(terms, readings + later).verdict is grade(terms, readings).verdict, readings


@pytest.mark.parametrize("terms", EVERY)
def test_something_that_only_exists_is_never_late(terms):
    for readings in drawn(terms, [Shows.IN_PLACE]):
        outcome = grade(terms, readings)
        assert outcome.verdict.side is not Side.FAILED, readings
        assert outcome.on_time is not False
