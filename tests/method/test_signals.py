import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from method.signals import Grounding, agreement_of, confidence_kept, jaccard

CLEAN, FLAGGED = Grounding(0, 0, 0), Grounding(0, 0, 1)


def test_agreement_is_with_the_closest_claim_whatever_its_case_and_stops():
    assert agreement_of("We sold 1,200 looms.", ["It rained.", "we sold 1,200 LOOMS"]) == 1
    assert agreement_of("We sold 1,200 looms.", ["We sold 1,900 looms."]) == 0.6
    assert agreement_of("We sold 1,200 looms.", []) == 0


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text(), st.text())
def test_jaccard_is_a_share_and_the_same_both_ways(one, other):
    assert 0 <= jaccard(one, other) == jaccard(other, one) <= 1


@pytest.mark.parametrize(
    ("parts", "risk", "flagged"),
    [((1, 0, 0.25), 0.4, True), ((0, 1, 0.24), 0.396, False), ((0.5, 0.5, 0.5), 0.5, True)],
)
def test_a_vote_is_flagged_from_the_limit(parts, risk, flagged):
    assert (Grounding(*parts).risk, Grounding(*parts).flagged) == (risk, flagged)


@pytest.mark.parametrize(
    ("agreement", "votes", "kept"),
    [
        (None, [None] * 3, 1),
        (0.5, [CLEAN] * 3, 1),
        (0.25, [], 0.85),
        (1, [FLAGGED, CLEAN, None, CLEAN], 0.875),
        (0, [FLAGGED] * 3, 0.35),
    ],
)
def test_only_low_agreement_and_flags_cost_confidence(agreement, votes, kept):
    assert confidence_kept(agreement, votes) == kept
