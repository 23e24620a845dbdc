from collections import Counter
from dataclasses import replace

import pytest

from method.evidence import Stance, is_own_word
from method.register import Thread, in_order, needs_full_depth, next_batch, rule_after
from method.statements import Kind
from method.subjects import Relation

RULE = rule_after(0)


def threads(count, *, taken=0, resolved=0):
    return [
        Thread(f"t{n}", f"page:{n}", 2010 + n % 5, n < taken, n < resolved) for n in range(count)
    ]


def test_the_order_gives_every_year_a_turn_before_any_has_another():
    crowded = [Thread(f"c{n}", f"crowded:{n}", 2020) for n in range(100)]
    ordered = in_order([*crowded, *threads(10), Thread("u", "undated:0", None)], seed=4)
    assert set(Counter(thread.year for thread in ordered[:7]).values()) == {1}
    assert {thread.year for thread in ordered[13:]} == {2020}


def test_the_order_depends_on_the_seed_and_not_on_how_the_threads_were_listed():
    listed = threads(50)
    assert in_order(listed, seed=1) == in_order(listed[::-1], seed=1) != in_order(listed, seed=2)


@pytest.mark.parametrize(
    ("due", "taken", "resolved", "more"),
    [
        (500, 0, 0, 20),
        (500, 40, 19, 20),
        (500, 40, 20, 0),
        (500, 140, 3, 10),
        (500, 150, 3, 0),
        (500, 170, 3, 0),
        (27, 20, 3, 7),
        (0, 0, 0, 0),
    ],
)
def test_checking_stops_at_enough_resolved_at_the_limit_or_with_none_left(
    due, taken, resolved, more
):
    batch = next_batch(threads(due, taken=taken, resolved=resolved), seed=1, rule=RULE)
    assert (batch.due, batch.checked, batch.resolved) == (due, taken, resolved)
    assert len(batch.claims) == more


def test_each_batch_goes_on_from_where_the_last_left_the_order():
    listed = threads(60)
    first = next_batch(listed, seed=9, rule=RULE).claims
    after = [replace(thread, taken=thread.id in first) for thread in listed]
    second = next_batch(after, seed=9, rule=RULE).claims
    assert first + second == [thread.id for thread in in_order(listed, seed=9)[:40]]


@pytest.mark.parametrize(
    ("claimed", "scored", "needed"),
    [
        ([Kind.FACTUAL], [Kind.FACTUAL], False),
        ([Kind.FACTUAL, Kind.PROMISE], [Kind.FACTUAL], True),
        ([], [], True),
    ],
)
def test_a_full_report_is_needed_unless_each_kind_with_claims_has_a_score(claimed, scored, needed):
    assert needs_full_depth(claimed=claimed, scored=scored) is needed


@pytest.mark.parametrize(
    ("other", "is_alone"),
    [
        ((Relation.OWN, Stance.CONTRADICTS), True),
        ((Relation.INDEPENDENT, Stance.NO_DATA), True),
        ((Relation.INDEPENDENT, Stance.CONFIRMS), False),
        ((Relation.AFFILIATED, Stance.CONFIRMS), False),
    ],
)
def test_a_verdict_rests_on_the_subjects_word_if_no_one_else_says_anything(other, is_alone):
    assert is_own_word([(Relation.OWN, Stance.CONFIRMS), other]) is is_alone
    assert not is_own_word([])
