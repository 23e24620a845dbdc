"""The Beta distribution's quantiles. SciPy has them, but would add 25 MB to each web process."""

import math
from functools import lru_cache


@lru_cache(maxsize=4096)
def quantile(a: float, b: float, share: float) -> float:
    """The point below which that share of Beta(a, b) lies."""
    low, high = 0.0, 1.0
    while high - low > 1e-12:
        middle = (low + high) / 2
        low, high = (middle, high) if _share_below(a, b, middle) < share else (low, middle)
    return (low + high) / 2


def _share_below(a: float, b: float, x: float) -> float:
    """The series shrinks from its first term only below the mean, so the rest is mirrored."""
    return _series(a, b, x) if x <= a / (a + b) else 1 - _series(b, a, 1 - x)


def _series(a: float, b: float, x: float) -> float:
    """Equation 8.17.8 of NIST's Digital Library of Mathematical Functions."""
    total, term, step = 1.0, 1.0, 0
    while term > 1e-16:
        term *= x * (a + b + step) / (a + 1 + step)
        total, step = total + term, step + 1
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return total / a * math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta)
