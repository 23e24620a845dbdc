from dataclasses import replace
from datetime import date

import pytest

from method.answers import Side
from method.grading import last_day_of_grace
from method.outcomes import can_show, grade
from method.timelines import Entry, Move, timeline
from tests.method.cases import DUE, EVENT, EVERY, FACT, FORECAST, LEVEL, STATE, TARGET, drawn, read


@pytest.mark.parametrize(
    ("terms", "lines", "moves"),
    [
        (EVENT, "planned 2021-03-01 2021-06, planned 2021-04-01 2021", "restated restated"),
        (EVENT, "planned 2021-03-01 2021-05", "brought_forward"),
        (EVENT, "planned 2021-03-01 2021-09, planned 2021-04-01 2021-09", "put_off restated"),
        (EVENT, "planned 2021-03-01 2021-09, in_place 2022-01-05", "put_off delivered"),
        (EVENT, "lesser 2021-03-01, cancelled 2021-04-01", "weakened cancelled"),
        (EVENT, "cancelled 2021-03-01, in_place 2021-06-01", "cancelled delivered"),
        (EVENT, "cancelled 2021-03-01, planned 2021-04-01 2021-06", "cancelled restated"),
        (EVENT, "in_place 2021-05-01, in_place 2021-06-01", "delivered"),
        (EVENT, "in_place 2021-05-01, not_yet 2021-09-01", "delivered restated"),
        (EVENT, "cancelled 2019-04-01, not_yet -, in_place 2021-05-01 2020", ""),
        (STATE, "in_place 2021-03-01, ended 2021-04-01", "restated ended"),
        (FORECAST, "revised 2021-05-01 2021 1000, revised 2021-08-01 2021 900", "restated revised"),
        (FORECAST, "revised 2021-05-01 2022 900, figure 2022-02-01 2021 600", "reported"),
        (FORECAST, "planned 2021-05-01 2023", ""),
        (TARGET, "in_place 2021-05-01, figure 2021-08-01 2021-06 600", "reported"),
        (FACT, "in_place 2021-05-01", ""),
    ],
)
def test_each_passage_is_one_move_from_what_stood_before_it(terms, lines, moves):
    assert [entry.move for entry in timeline(terms, read(*lines.split(", ")))] == moves.split()


def test_a_delay_carries_its_new_date_and_a_delivery_the_day_of_the_event():
    assert timeline(EVENT, read("done 2023-01-05 2021-10-04", "planned 2021-03-01 2021-09")) == [
        Entry(2, Move.PUT_OFF, date(2021, 3, 1), date(2021, 9, 30)),
        Entry(1, Move.DELIVERED, date(2021, 10, 4)),
    ]


@pytest.mark.parametrize("terms", EVERY)
def test_a_timeline_runs_forwards_whatever_the_order_of_its_readings(terms):
    for readings in drawn(terms):
        entries = timeline(terms, readings)
        assert entries == timeline(terms, readings[::-1]), readings
        assert entries == sorted(entries, key=lambda entry: entry.dated), readings


@pytest.mark.parametrize("terms", [EVENT, STATE, TARGET, FORECAST, LEVEL])
def test_a_timeline_and_its_verdict_never_disagree(terms):
    grace = last_day_of_grace(DUE)
    for some in drawn(terms, can_show(terms), 1000):
        readings = [replace(r, passage=n) for n, r in enumerate(some, start=1) if r.dated]
        outcome, entries = grade(terms, readings), timeline(terms, readings)
        last = entries[-1] if entries else None
        if outcome.verdict.side is Side.FAILED:
            assert not any(e.move is Move.DELIVERED and e.dated <= grace for e in entries), readings
            assert not last or last.move is not Move.ENDED or last.dated < DUE, readings
        elif outcome.verdict.side is Side.HELD and terms is not STATE:
            assert last.move in (Move.DELIVERED, Move.REPORTED), readings
            assert last.passage in outcome.cites, readings
        elif outcome.verdict.side is Side.HELD:
            assert not last or last.move is not Move.CANCELLED, readings
        elif last and not outcome.cites and terms is not STATE:
            assert last.move in (Move.RESTATED, Move.REVISED), readings
