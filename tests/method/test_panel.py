import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from method.answers import Side, Verdict
from method.outcomes import SILENT
from method.panel import NO_EVIDENCE, Ballot, decide, vote
from method.readings import Account
from tests.method.cases import EVENT, read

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
    return [Ballot("judge", Verdict(each), 0.9, "See [1].") for each in votes.split()]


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


def voted(*lines):
    return vote(EVENT, Account("judge", tuple(read(*lines)), 0.8, "See [1].", missing_context=True))


def test_a_vote_is_the_grade_of_what_its_judge_read():
    ballot = voted("done 2021-08-01 2021-07-09")
    assert (ballot.verdict, ballot.on_time, ballot.confidence) == ("mostly_true", False, 0.8)
    assert ballot.reasoning == "See [1]. It happened on 9 July 2021, 9 days after it was due [1]."
    assert (ballot.judge, ballot.missing_context, len(ballot.readings)) == ("judge", True, 1)


def test_a_judge_who_read_nothing_abstains():
    assert (voted().verdict, voted().outcome) == (Verdict.UNRESOLVABLE, SILENT)


def test_what_happened_is_told_from_a_vote_for_the_verdict():
    kept = voted("in_place 2021-05-01")
    decision = decide([voted("cancelled 2021-04-01", "not_yet 2021-09-01"), kept, kept])
    assert (decision.outcome, decision.readings) == (kept.outcome, kept.readings)


@pytest.mark.parametrize("others", [(), ("in_place 2021-05-01",)])
def test_an_outvoted_reading_is_not_told_as_what_happened(others):
    decision = decide([voted("cancelled 2021-04-01"), voted(*others), voted()])
    assert (decision.outcome.verdict, decision.readings) == (Verdict.UNRESOLVABLE, ())


def test_two_judges_are_no_panel():
    with pytest.raises(ValueError, match="3 judges or more"):
        decide(panel("true true"))


def test_no_evidence_is_unresolvable_and_never_false():
    assert (NO_EVIDENCE.verdict, NO_EVIDENCE.confidence) == (Verdict.UNRESOLVABLE, None)


@settings(derandomize=True)
@given(panels)
def test_a_failed_verdict_has_a_majority_and_no_vote_that_the_claim_held(votes):
    sides = [each.verdict.side for each in votes]
    deserved = 2 * sides.count(Side.FAILED) > len(sides) and Side.HELD not in sides
    assert (decide(votes).verdict.side is Side.FAILED) == deserved


@settings(derandomize=True)
@given(panels)
def test_any_difference_among_the_votes_is_flagged(votes):
    assert decide(votes).disagreement == any(each.verdict != votes[0].verdict for each in votes)


@settings(derandomize=True)
@given(panels, st.data())
def test_the_order_of_the_votes_makes_no_difference(votes, data):
    assert decide(data.draw(st.permutations(votes))) == decide(votes)
