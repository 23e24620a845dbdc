from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from method.answers import Verdict
from method.grading import Bound, grade_number

numbers = st.decimals(-(10**9), 10**9, places=2) | st.integers(0, 10**4).map(Decimal)


@pytest.mark.parametrize(
    ("claimed", "recorded", "bound", "verdict"),
    [
        ("1020", "1000", "exact", "true"),
        ("1021", "1000", "exact", "mostly_true"),
        ("1100", "1000", "exact", "mostly_true"),
        ("1101", "1000", "exact", "false"),
        ("899", "1000", "exact", "false"),
        ("-102", "-100", "exact", "true"),
        ("5", "-5", "exact", "false"),
        ("1", "0", "exact", "false"),
        # The error is a share of the record, not of the claim.
        ("901", "1001", "exact", "mostly_true"),
        ("1001", "901", "exact", "false"),
        # The record is rounded to the claim's digits, and to two at least.
        ("1.2E6", "1249000", "exact", "true"),
        ("1200000", "1249000", "exact", "true"),
        ("1.20E6", "1249000", "exact", "mostly_true"),
        ("1.2E6", "1250000", "exact", "mostly_true"),
        ("1000", "1400", "exact", "false"),
        ("1100", "1000", "about", "true"),
        ("1101", "1000", "about", "mostly_true"),
        ("1200", "1000", "about", "mostly_true"),
        ("1201", "1000", "about", "false"),
        ("500", "9000", "at_least", "true"),
        ("500", "491", "at_least", "true"),
        ("500", "460", "at_least", "mostly_true"),
        ("500", "400", "at_least", "false"),
        ("500", "3", "at_most", "true"),
        ("500", "540", "at_most", "mostly_true"),
        ("500", "600", "at_most", "false"),
    ],
)
def test_a_number_is_graded_by_its_distance_from_the_record(claimed, recorded, bound, verdict):
    graded = grade_number(claimed=Decimal(claimed), recorded=Decimal(recorded), bound=Bound(bound))
    assert graded == verdict


@settings(derandomize=True)
@given(number=numbers, bound=st.sampled_from(Bound))
def test_the_recorded_number_itself_is_always_true(number, bound):
    assert grade_number(claimed=number, recorded=number, bound=bound) is Verdict.TRUE


@settings(derandomize=True)
@given(claimed=numbers, recorded=numbers, bound=st.sampled_from(Bound))
def test_a_looser_wording_is_never_graded_worse_than_an_exact_one(claimed, recorded, bound):
    loose = grade_number(claimed=claimed, recorded=recorded, bound=bound)
    assert loose.worth >= grade_number(claimed=claimed, recorded=recorded).worth
