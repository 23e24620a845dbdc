import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import beta

from method.beta import quantile

QUARTERS = st.integers(8, 40_000).map(lambda quarters: quarters / 4)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(QUARTERS, QUARTERS, st.sampled_from([0.1, 0.5, 0.9]))
def test_quantiles_are_scipy_s(a, b, share):
    assert quantile(a, b, share) == pytest.approx(beta.ppf(share, a, b), abs=1e-9)
