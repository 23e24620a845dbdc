import pytest

from engines.interface import Aim
from engines.local.engine import LocalEngine
from tests.engines.cases import question


def planned(text, aim=None, round=None, **details):
    engine, asked = LocalEngine(), question(text, **details)
    queries = engine.plan_searches(asked, engine.write_tests([asked])[0])
    return [q.text for q in queries if aim in (None, q.aim) and round in (None, q.round)]


def test_a_promise_is_searched_for_by_its_key_terms_and_against_past_its_deadline():
    promise = "We will open a freight depot at Keld by 30 June 2022."
    assert planned(promise, Aim.FOR, 1) == [
        "Orrery Rail freight depot Keld",
        "Orrery Rail freight depot Keld launched 2022",
    ]
    assert planned(promise, Aim.AGAINST, 1) == [
        "Orrery Rail freight depot Keld delayed",
        "Orrery Rail freight depot Keld 2023",
    ]


def test_a_promise_to_end_something_is_not_searched_for_as_a_launch():
    queries = " ".join(planned("We will close the Marrick ticket office by 30 June 2022."))
    assert "Marrick ticket office ended" in queries
    assert "launched" not in queries


def test_each_part_of_a_promise_has_queries_of_its_own():
    queries = planned("We will open both a depot at Keld and a hotel at Marrick by June 2022.")
    assert {"Orrery Rail depot Keld", "Orrery Rail hotel Marrick"} <= set(queries)


def test_a_figure_is_left_out_so_that_a_different_one_can_be_found():
    queries = planned("We carried 4.2 million passengers in 2020.")
    assert any("passengers 2020" in query for query in queries)
    assert not any("4.2" in query for query in queries)


@pytest.mark.parametrize("on", ["2021-03-10", None])
@pytest.mark.parametrize(
    "claim",
    [
        "We expect diesel prices to rise by 20% by the end of 2023.",
        "We opened the Keld viaduct {walkway} to walkers, cyclists, riders and school parties.",
        "We will fit quiet electric brakes to the long Marrick ore trains by 31 December 2022.",
    ],
)
def test_every_claim_has_short_distinct_queries_both_ways_and_in_two_rounds(claim, on):
    queries = planned(claim, on=on)
    assert len(set(queries)) == len(queries)
    assert all(2 <= len(query.split()) <= 8 for query in queries)
    assert planned(claim, Aim.FOR, 1, on=on)
    assert planned(claim, Aim.AGAINST, 1, on=on)
    assert len(planned(claim, round=2, on=on)) >= 2
