"""How the judges' votes become one verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

from method.answers import Side, Verdict
from method.signals import Grounding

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


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    reason: str
    confidence: float | None = None
    on_time: bool | None = None
    disagreement: bool = False
    needs_review: bool = False


NO_EVIDENCE = Decision(
    Verdict.UNRESOLVABLE,
    "Research found no verified evidence, so no judge was asked. "
    "That does not show that the claim is wrong.",
)


def decide(ballots: Sequence[Ballot]) -> Decision:
    if len(ballots) < FEWEST_JUDGES:
        raise ValueError(f"A panel needs {FEWEST_JUDGES} judges or more, not {len(ballots)}.")
    split = len({ballot.verdict for ballot in ballots}) > 1
    sides = {side: [b for b in ballots if b.verdict.side is side] for side in Side}
    side, winners = max(sides.items(), key=lambda item: len(item[1]))
    if 2 * len(winners) <= len(ballots):
        reason = "No side had the votes of more than half of the panel."
        return Decision(Verdict.UNRESOLVABLE, reason, disagreement=split)
    if side is Side.FAILED and sides[Side.HELD]:
        reason = "Most judges found against the claim, but one vote that it held blocks that."
        return Decision(Verdict.UNRESOLVABLE, reason, disagreement=True, needs_review=True)
    winners.sort(key=lambda ballot: abs((ballot.verdict.worth or 0) - 0.5))
    verdict = winners[(len(winners) - 1) // 2].verdict
    timings = {b.on_time for b in winners if b.verdict is verdict and b.on_time is not None}
    return Decision(
        verdict,
        f"{len(winners)} of {len(ballots)} judges were on this side.",
        confidence=sum(ballot.confidence for ballot in winners) / len(ballots),
        on_time=timings.pop() if len(timings) == 1 else None,
        disagreement=split,
    )
