import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import beta

from method.answers import GRADED, Verdict
from method.scores import confidence_of, overall_of, score_of

T, M, F, U = Verdict.TRUE, Verdict.MIXED, Verdict.FALSE, Verdict.UNRESOLVABLE
records = st.lists(st.sampled_from(GRADED), min_size=5, max_size=80)


def test_five_true_claims_give_78():
    assert score_of([T] * 5).score == 78


@pytest.mark.parametrize("verdicts", [[T, T, T, T, F, F], [T, T, M, M, M, M]])
def test_six_claims_that_add_up_to_4_give_60_likely_between_40_and_79(verdicts):
    score = score_of(verdicts)
    assert (score.score, score.low, score.high, score.confidence) == (60, 40, 79, "low")


def test_under_five_valued_claims_there_is_no_number():
    score = score_of([T] * 4 + [U] * 20)
    assert (score.checked, score.score, score.low, score.high) == (4, None, None, None)
    assert score.confidence == "none"


def test_a_half_is_rounded_up():
    assert score_of([T] * 8 + [F] * 4).score == 63  # 62.5


@pytest.mark.parametrize(
    ("checked", "width", "confidence"),
    [
        (4, 1, "none"),
        (5, 100, "low"),
        (14, 1, "low"),
        (15, 30, "medium"),
        (15, 31, "low"),
        (39, 1, "medium"),
        (40, 15, "high"),
        (40, 16, "medium"),
        (40, 50, "medium"),
    ],
)
def test_a_range_too_wide_for_its_count_drops_the_level_by_one(checked, width, confidence):
    assert confidence_of(checked=checked, width=width) == confidence


def test_the_overall_score_weights_the_kinds_that_have_a_score_by_their_claims():
    kinds = [score_of([T] * 5), score_of([T] * 4 + [F] * 2), score_of([F] * 4)]
    mean = 5 / 11 * 7 / 9 + 6 / 11 * 6 / 10
    reach = 1.2816 * math.hypot(5 / 11 * beta(7, 2).std(), 6 / 11 * beta(6, 4).std())
    overall = overall_of(kinds)
    assert (overall.checked, overall.score, overall.confidence) == (11, 68, "low")
    assert (overall.low, overall.high) == (round(100 * (mean - reach)), round(100 * (mean + reach)))


def test_there_is_no_overall_score_until_one_kind_has_a_score():
    assert overall_of([score_of([T] * 4)] * 3).score is None


@settings(derandomize=True)
@given(records)
def test_a_score_lies_in_its_range_and_ignores_unresolvable_claims(verdicts):
    score = score_of(verdicts)
    assert 0 <= score.low <= score.score <= score.high <= 100
    assert score_of([U, *verdicts, U]) == score


@settings(derandomize=True)
@given(records)
def test_a_true_claim_never_lowers_a_score_and_a_false_one_never_raises_it(verdicts):
    assert score_of([*verdicts, F]).score <= score_of(verdicts).score
    assert score_of(verdicts).score <= score_of([*verdicts, T]).score


@settings(derandomize=True)
@given(st.lists(records, min_size=1, max_size=3))
def test_the_overall_score_lies_among_the_kinds_and_on_the_axis(kinds):
    scores = [score_of(verdicts) for verdicts in kinds]
    overall = overall_of(scores)
    assert min(s.score for s in scores) <= overall.score <= max(s.score for s in scores)
    assert 0 <= overall.low <= overall.score <= overall.high <= 100
