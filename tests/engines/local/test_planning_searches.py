import pytest

from engines.interface import Aim
from engines.local.queries import plan_searches
from tests.engines.cases import DEPOT, question


def planned(line, aim=None, round=None, **details):
    asked = question(line, **details)
    queries = plan_searches(asked, asked.terms)
    return [q.text for q in queries if aim in (None, q.aim) and round in (None, q.round)]


def test_a_promise_is_searched_for_by_its_thing_and_against_past_its_deadline():
    assert planned(DEPOT, Aim.FOR, 1) == [
        "Orrery Rail freight depot Keld",
        "Orrery Rail freight depot Keld launched 2022",
    ]
    assert planned(DEPOT, Aim.AGAINST, 1) == [
        "Orrery Rail freight depot Keld delayed",
        "Orrery Rail freight depot Keld 2023",
    ]


def test_each_part_of_a_promise_has_queries_of_its_own():
    line = "promise | We will open both <a Keld depot and a Marrick hotel> [by June 2022]."
    assert {"Orrery Rail Keld depot", "Orrery Rail Marrick hotel"} <= set(planned(line))


def test_guidance_is_looked_for_in_that_year_s_results():
    queries = planned("promise | We expect <revenue> of {+£40 million} [in 2022].")
    assert "Orrery Rail revenue 2022 results" in queries
    assert not any("launched" in query for query in queries)


def test_a_figure_is_left_out_so_that_a_different_one_can_be_found():
    queries = planned("fact | We carried {4.2 million} <passengers> [in 2020].")
    assert any("passengers 2020" in query for query in queries)
    assert not any("4.2" in query for query in queries)


def test_a_long_thing_keeps_its_names():
    line = "promise | We will fit <quiet electric disc brakes to long Marrick trains> [in 2022]."
    assert all("Marrick" in query for query in planned(line, round=1))


@pytest.mark.parametrize("on", ["2021-03-10", None])
@pytest.mark.parametrize(
    "claim",
    [
        "prediction | We expect <diesel prices> to rise by {20%} [by the end of 2023].",
        "fact | We opened <the Keld viaduct walkway> to walkers, cyclists and school parties.",
        "promise | We will fit <quiet electric brakes to the Marrick ore trains> [by May 2022].",
    ],
)
def test_every_claim_has_short_distinct_queries_both_ways_and_in_two_rounds(claim, on):
    queries = planned(claim, on=on)
    assert len(set(queries)) == len(queries)
    assert all(2 <= len(query.split()) <= 8 for query in queries)
    assert planned(claim, Aim.FOR, 1, on=on)
    assert planned(claim, Aim.AGAINST, 1, on=on)
    assert len(planned(claim, round=2, on=on)) >= 2
