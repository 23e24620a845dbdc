import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from method.answers import Side, Verdict
from method.panel import NO_EVIDENCE, Ballot, decide

ballots = st.builds(
    Ballot,
    judge=st.just("judge"),
    verdict=st.sampled_from(Verdict),
    confidence=st.sampled_from([0, 0.25, 0.5, 0.75, 1]),
    reasoning=st.just("See [1]."),
    on_time=st.none() | st.booleans(),
)
panels = st.lists(ballots, min_size=3, max_size=7)


def panel(votes):
    return [Ballot("judge", Verdict(vote), 0.9, "See [1].") for vote in votes.split()]


@pytest.mark.parametrize(
    ("votes", "verdict"),
    [
        ("true true true", "true"),
        ("true true mostly_true", "true"),
        ("true true false", "true"),
        ("true mostly_true unresolvable", "mostly_true"),
        ("false mostly_false unresolvable", "mostly_false"),
        ("false false mixed", "false"),
        ("mixed mixed true", "mixed"),
        ("true mixed false", "unresolvable"),
        ("true unresolvable unresolvable", "unresolvable"),
        ("true true unresolvable unresolvable", "unresolvable"),
        ("true true mostly_true mostly_true", "mostly_true"),
        ("false false false mostly_false", "false"),
        ("unresolvable unresolvable unresolvable", "unresolvable"),
    ],
)
def test_the_verdict_is_the_median_of_the_side_with_more_than_half_the_panel(votes, verdict):
    assert decide(panel(votes)).verdict == verdict


def test_one_vote_for_held_blocks_a_failed_verdict_and_sends_it_to_staff():
    decision = decide(panel("false false false false mostly_true"))
    assert (decision.verdict, decision.needs_review) == (Verdict.UNRESOLVABLE, True)


def test_confidence_is_the_winning_sides_sum_over_the_size_of_the_panel():
    assert decide(panel("true true false")).confidence == pytest.approx(0.6)


@pytest.mark.parametrize(("timings", "on_time"), [((False, None), False), ((True, False), None)])
def test_timing_is_recorded_only_when_the_winning_judges_do_not_differ_on_it(timings, on_time):
    votes = [Ballot("judge", Verdict.MOSTLY_TRUE, 1, "", on_time=timing) for timing in timings]
    assert decide(votes + panel("unresolvable")).on_time is on_time


def test_two_judges_are_no_panel():
    with pytest.raises(ValueError, match="3 judges or more"):
        decide(panel("true true"))


def test_no_evidence_is_unresolvable_and_never_false():
    assert (NO_EVIDENCE.verdict, NO_EVIDENCE.confidence) == (Verdict.UNRESOLVABLE, None)


@settings(derandomize=True)
@given(panels)
def test_a_failed_verdict_has_a_majority_and_no_vote_that_the_claim_held(votes):
    sides = [vote.verdict.side for vote in votes]
    deserved = 2 * sides.count(Side.FAILED) > len(sides) and Side.HELD not in sides
    assert (decide(votes).verdict.side is Side.FAILED) == deserved


@settings(derandomize=True)
@given(panels)
def test_any_difference_among_the_votes_is_flagged(votes):
    assert decide(votes).disagreement == any(vote.verdict != votes[0].verdict for vote in votes)


@settings(derandomize=True)
@given(panels, st.data())
def test_the_order_of_the_votes_makes_no_difference(votes, data):
    assert decide(data.draw(st.permutations(votes))) == decide(votes)
