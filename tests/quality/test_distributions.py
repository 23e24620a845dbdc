import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from quality.measuring.distributions import association, divergence, drift_of

COUNTS = st.integers(1, 400)
SEEDED = settings(derandomize=True, max_examples=60, deadline=None)


@SEEDED
@given(st.lists(st.tuples(st.integers(0, 400), COUNTS), min_size=1, max_size=9), COUNTS)
def test_the_divergence_is_scipys(pairs, both):
    recent, before = zip(*pairs, (both, both), strict=True)
    ours = divergence(*({str(n): c for n, c in enumerate(mix)} for mix in (recent, before)))
    assert ours == pytest.approx(stats.entropy(recent, before), abs=1e-12)


def test_something_never_seen_before_gives_a_large_and_finite_divergence():
    assert divergence({"new": 40}, {"old": 40}) == pytest.approx(
        stats.entropy([40.5, 0.5], [0.5, 40.5])
    )


@pytest.mark.parametrize(
    ("recent", "level"),
    [(50, "stable"), (75, "minor"), (90, "notable"), (99, "significant")],
)
def test_a_divergence_has_a_level(recent, level):
    assert drift_of({"a": recent, "b": 100 - recent}, {"a": 50, "b": 50})[1] == level


@pytest.mark.parametrize(("recent", "before"), [(29, 500), (500, 29), (0, 0)])
def test_too_few_observations_are_never_stable(recent, before):
    assert drift_of({"a": recent}, {"a": before}) == (None, "insufficient data")


@SEEDED
@given(
    st.integers(2, 6).flatmap(
        lambda n: st.lists(
            st.lists(st.integers(8, 300), min_size=n, max_size=n), min_size=2, max_size=24
        )
    )
)
def test_chi_squared_and_cramers_v_are_scipys(table):
    ours, theirs = association(table), stats.chi2_contingency(table, correction=False)
    assert (ours.chi_squared, ours.degrees_of_freedom) == pytest.approx(
        (theirs.statistic, theirs.dof)
    )
    assert ours.p == pytest.approx(theirs.pvalue, rel=1e-6, abs=1e-300)
    assert ours.cramers_v == pytest.approx(stats.contingency.association(table), abs=1e-9)
    assert ours.provisional == (theirs.expected_freq < 5).any()


def test_empty_rows_and_columns_are_passed_over_and_too_little_is_not_tested():
    assert association([[20, 0, 5], [0, 0, 0], [4, 0, 21]]) == association([[20, 5], [4, 21]])
    assert [association(t) for t in ([], [[90, 10]], [[90, 0], [9, 0]], [[9, 1], [1, 9]])] == [
        None
    ] * 4


def test_unrelated_data_is_found_significant_about_one_time_in_twenty():
    lots = random.Random(3)

    def row():
        drawn = lots.choices("abc", k=90)
        return [drawn.count(name) for name in "abc"]

    alarms = sum(association([row(), row(), row()]).significant for _ in range(400))
    assert 10 <= alarms <= 32
