"""Checking the local judges' reasons against what they were shown."""

from collections.abc import Sequence

from engines.grounding import Shown
from engines.interface import Passage, Question
from method.answers import Verdict
from method.panel import Ballot
from method.signals import Grounding
from method.terms import Terms


def ground(
    question: Question, terms: Terms, evidence: Sequence[Passage], votes: Sequence[Ballot]
) -> list[Grounding | None]:
    """The reasons are written by code from the readings, so a vote is as unsupported as the close
    reader was unsure of the best passage that it cites. An abstention is not rated."""
    shown = Shown(question, terms, evidence)

    def grounding(vote: Ballot) -> Grounding:
        matches = [evidence[number - 1].match for number in vote.outcome.cites]
        support = max((match for match in matches if match is not None), default=vote.confidence)
        return shown.grounding(vote.reasoning, 1 - support)

    return [None if vote.verdict is Verdict.UNRESOLVABLE else grounding(vote) for vote in votes]
