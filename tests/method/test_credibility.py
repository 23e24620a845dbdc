import pytest

from method.answers import Verdict
from method.credibility import credibility_of

T, M, F, U = Verdict.TRUE, Verdict.MIXED, Verdict.FALSE, Verdict.UNRESOLVABLE


@pytest.mark.parametrize(
    ("weight", "verdicts", "matches", "score", "limited"),
    [
        (1, [T] * 6, [1], 100, False),
        (0.6, [T] * 9, [0.5], 70, False),  # 30 + 30 + 10
        (0.6, [T, M, F, U], [0.2, 0.8], 48, False),  # 30 + 7.5 + 10
        (0.3, [T, T, U, U], [1], 45, True),  # 15 + 10 + 20
        (0.95, [], [], 48, True),
    ],
)
def test_credibility_weighs_source_claims_and_evidence(weight, verdicts, matches, score, limited):
    found = credibility_of(source_weight=weight, verdicts=verdicts, matches=matches)
    assert (found.score, found.limited_evidence) == (score, limited)
