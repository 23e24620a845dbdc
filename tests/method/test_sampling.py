from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from method.sampling import DEPTHS, Candidate, draw_documents, draw_facts, ticket

SHELF = [Candidate(f"https://a.example/{n}", 2016 + n % 8, n % 3 == 0) for n in range(120)]
shelves = st.lists(st.tuples(st.none() | st.integers(2018, 2023), st.booleans()), max_size=30).map(
    lambda rows: [Candidate(f"https://a.example/{n}", *row) for n, row in enumerate(rows)]
)
seeds = st.integers(0, 2**31)


def test_a_ticket_is_the_sha256_of_the_seed_and_the_name():
    assert ticket(7, "a").startswith("82d9d62baa6a7870")


@pytest.mark.parametrize(("depth", "size", "plans"), [("quick", 8, 3), ("standard", 15, 5)])
def test_a_share_of_the_places_goes_to_plans(depth, size, plans):
    draws = draw_documents(SHELF, size=DEPTHS[depth], seed=1)
    kept = {draw.url for draw in draws if draw.for_plans}
    assert (len(draws), len(kept)) == (size, plans)
    assert kept <= {candidate.url for candidate in SHELF if candidate.is_plan}


def test_places_for_plans_go_to_other_documents_when_there_are_no_plans():
    draws = draw_documents([c for c in SHELF if not c.is_plan], size=8, seed=1)
    assert [draw.for_plans for draw in draws] == [False] * 8


def test_a_busy_year_does_not_crowd_out_the_others():
    busy = [Candidate(f"https://a.example/busy/{n}", 2020, False) for n in range(500)]
    years = {candidate.url: candidate.year for candidate in SHELF + busy}
    drawn = Counter(years[draw.url] for draw in draw_documents(SHELF + busy, size=8, seed=3))
    assert drawn == dict.fromkeys(range(2016, 2024), 1)


def test_an_unreadable_document_yields_its_place_to_the_next_draw():
    lost = draw_documents(SHELF, size=8, seed=1)[2]
    draws = draw_documents(SHELF, size=8, seed=1, unreadable={lost.url})
    assert [draw.readable for draw in draws if draw.place == lost.place] == [False, True]
    assert sum(draw.readable for draw in draws) == 8


def test_another_seed_draws_another_sample():
    assert draw_documents(SHELF, size=8, seed=1) != draw_documents(SHELF, size=8, seed=2)


@settings(derandomize=True)
@given(shelves, seeds, st.integers(0, 15), st.integers(0, 15))
def test_a_larger_sample_begins_with_the_smaller_one(shelf, seed, size, more):
    unreadable = {candidate.url for candidate in shelf[::4]}
    small = draw_documents(shelf, size=size, seed=seed, unreadable=unreadable)
    large = draw_documents(shelf, size=size + more, seed=seed, unreadable=unreadable)
    assert large[: len(small)] == small


@settings(derandomize=True)
@given(shelves, seeds)
def test_every_place_is_filled_once_whatever_the_order_of_the_list(shelf, seed):
    draws = draw_documents(shelf, size=8, seed=seed)
    assert len({draw.url for draw in draws}) == len(draws) == min(8, len(shelf))
    assert draw_documents(shelf[::-1], size=8, seed=seed) == draws


@settings(derandomize=True)
@given(st.lists(st.text("abc", min_size=1), unique=True, max_size=12), seeds)
def test_up_to_five_facts_are_drawn_whatever_their_order_on_the_page(quotes, seed):
    def drawn(facts):
        return {facts[i] for i in draw_facts(facts, url="https://a.example/", seed=seed)}

    assert len(drawn(quotes)) == min(5, len(quotes))
    assert drawn(quotes[::-1]) == drawn(quotes)
