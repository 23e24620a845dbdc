from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from method.answers import Verdict
from method.counting import Said, counted_instead
from method.following import Silence, next_look, silence_of
from method.scores import score_of

DUE = date(2030, 3, 31)
T, F, U = Verdict.TRUE, Verdict.FALSE, Verdict.UNRESOLVABLE


@pytest.mark.parametrize(
    ("after", "days"), [(-400, 1), (0, 1), (1, 32), (31, 32), (32, 64), (100, 128), (3000, 4096)]
)
def test_a_claim_is_checked_once_due_then_after_its_grace_then_ever_less_often(after, days):
    assert next_look(DUE, after=DUE + timedelta(after)) == DUE + timedelta(days)


def test_no_interval_is_shorter_than_the_one_before():
    days = [DUE]
    for _ in range(9):
        days.append(next_look(DUE, after=days[-1]))
    gaps = [later - earlier for earlier, later in pairwise(days)]
    assert gaps == sorted(set(gaps))


def test_a_date_at_the_end_of_the_calendar_does_not_overflow():
    assert next_look(date.max, after=date.max) == date.max


@pytest.mark.parametrize(
    ("verdicts", "expected"),
    [
        ([T] * 4 + [F] * 2 + [U] * 2, Silence(2, 67, 50)),
        ([U] * 5, Silence(5, 78, 22)),
        ([T, U], Silence(1, None, None)),
        ([T] * 5, Silence(0, 78, 78)),
    ],
)
def test_silence_gives_the_score_if_all_or_none_were_kept(verdicts, expected):
    assert silence_of(verdicts) == expected


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(list(Verdict)), min_size=8, max_size=30))
def test_the_published_score_lies_between_those_two(verdicts):
    silence, score = silence_of(verdicts), score_of(verdicts).score
    assert silence.if_none_kept <= (score or silence.if_all_kept) <= silence.if_all_kept


@pytest.mark.parametrize(
    ("days", "displacing", "withdrawn", "counts"),
    [
        ([1, 2, 3], "", "", "a"),
        ([3, 1, 2], "b", "", "b"),
        ([3, 1, 2], "", "", "a"),
        ([2, 2, 2], "", "", "a"),
        ([None, 5, 4], "bc", "", "c"),
        ([1, 3, 2], "", "a", "c"),
    ],
)
def test_the_earliest_statement_that_stands_is_the_one_that_counts(
    days, displacing, withdrawn, counts
):
    said = [
        Said(name, day and date(2020, 1, day), link, name in withdrawn, name in displacing)
        for name, day, link in zip("abc", days, (None, "a", "a"), strict=True)
    ]
    alone = Said("z", date(2019, 1, 1))
    others = set("abc") - {counts, withdrawn}
    assert counted_instead([*said, alone]) == dict.fromkeys(others, counts)
