"""How the judges' votes become one verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from method.answers import GRADED, Side, Verdict
from method.outcomes import SILENT, Outcome, grade
from method.readings import Account, Reading
from method.signals import Grounding
from method.terms import Terms

FEWEST_JUDGES = 3


@dataclass(frozen=True)
class Ballot:
    """One judge's vote. Its reasoning cites evidence by number, as in "[2]", counting from 1."""

    judge: str
    verdict: Verdict
    confidence: float
    reasoning: str
    on_time: bool | None = None
    missing_context: bool = False
    grounding: Grounding | None = None
    readings: tuple[Reading, ...] = ()
    outcome: Outcome = SILENT


def vote(terms: Terms, account: Account) -> Ballot:
    """The vote that follows from what a judge read."""
    outcome = grade(terms, account.readings)
    cites = "".join(f" [{number}]" for number in outcome.cites)
    return Ballot(
        account.judge,
        outcome.verdict,
        account.confidence,
        f"{account.explanation} {outcome.summary[:-1]}{cites}.".strip(),
        outcome.on_time,
        account.missing_context,
        readings=account.readings,
        outcome=outcome,
    )


@dataclass(frozen=True)
class Decision:
    """`outcome` and `readings` are those of one vote for this verdict, so they agree with it."""

    verdict: Verdict
    reason: str
    confidence: float | None = None
    on_time: bool | None = None
    disagreement: bool = False
    needs_review: bool = False
    outcome: Outcome = SILENT
    readings: tuple[Reading, ...] = ()


NO_EVIDENCE = Decision(
    Verdict.UNRESOLVABLE,
    "Research found no verified evidence, so no judge was asked. "
    "That does not show that the claim is wrong.",
)


def decide(ballots: Sequence[Ballot], fewest: int | None = None) -> Decision:
    if len(ballots) < (fewest := fewest or FEWEST_JUDGES):
        raise ValueError(f"A panel needs {fewest} judges or more, not {len(ballots)}.")
    split = len({ballot.verdict for ballot in ballots}) > 1
    sides = {side: [b for b in ballots if b.verdict.side is side] for side in Side}
    side, winners = max(sides.items(), key=lambda item: len(item[1]))
    if 2 * len(winners) <= len(ballots):
        reason = "No side had the votes of more than half of the panel."
        return _unsettled(ballots, reason, disagreement=split)
    if side is Side.FAILED and sides[Side.HELD]:
        reason = "Most judges found against the claim, but one vote that it held blocks that."
        return _unsettled(ballots, reason, disagreement=True, needs_review=True)
    winners.sort(key=lambda ballot: abs(GRADED.index(ballot.verdict) - GRADED.index(Verdict.MIXED)))
    verdict = winners[(len(winners) - 1) // 2].verdict
    timings = {b.on_time for b in winners if b.verdict is verdict and b.on_time is not None}
    on_time = timings.pop() if len(timings) == 1 else None
    alike = [ballot for ballot in winners if ballot.verdict is verdict]
    telling = max(alike, key=lambda ballot: (ballot.on_time == on_time, len(ballot.readings)))
    return Decision(
        verdict,
        f"{len(winners)} of {len(ballots)} judges were on this side.",
        confidence=sum(ballot.confidence for ballot in winners) / len(ballots),
        on_time=on_time,
        disagreement=split,
        outcome=telling.outcome,
        readings=telling.readings,
    )


def _unsettled(
    ballots: Sequence[Ballot], reason: str, *, disagreement: bool, needs_review: bool = False
) -> Decision:
    """What happened is told only as most of the panel found it: by one of those who abstained."""
    abstained = [ballot for ballot in ballots if ballot.verdict is Verdict.UNRESOLVABLE]
    unsettled = Decision(Verdict.UNRESOLVABLE, reason, None, None, disagreement, needs_review)
    if 2 * len(abstained) <= len(ballots):
        summary = "The judges did not agree on what the record shows."
        return replace(unsettled, outcome=Outcome(Verdict.UNRESOLVABLE, summary))
    telling = max(abstained, key=lambda ballot: len(ballot.readings))
    return replace(unsettled, outcome=telling.outcome, readings=telling.readings)
