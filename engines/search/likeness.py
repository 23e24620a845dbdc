"""How close a passage is to a claim in meaning, which is one part of its evidence score."""

from collections.abc import Sequence

from engines.interface import Passage, Question
from engines.search.vectors import similarities


def cosines(question: Question, passages: Sequence[Passage]) -> list[float]:
    """With the title, as a passage may not name its own topic."""
    texts = [f"{passage.title} {in_context(passage)}" for passage in passages]
    return similarities(claim_text(question), texts)


def claim_text(question: Question) -> str:
    return question.restatement or question.quote


def in_context(passage: Passage) -> str:
    return f"{passage.context} {passage.quote}".strip()
