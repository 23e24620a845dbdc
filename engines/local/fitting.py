"""Measuring a passage against a claim, for its evidence score."""

from collections.abc import Sequence

from engines.interface import Fit, Passage, Question, Stance
from engines.local.models import PairModel
from engines.local.vectors import similarities

_BY_STANCE = {Stance.CONFIRMS: (1, 0), Stance.PARTIAL: (0.5, 0), Stance.CONTRADICTS: (0, 1)}


def by_inference(model: PairModel, question: Question, passages: Sequence[Passage]) -> list[Fit]:
    pairs = [(_whole(passage), _claim(question)) for passage in passages]
    readings = model.entailment(pairs), model.contradiction(pairs), _cosines(question, passages)
    return [Fit(*each) for each in zip(*readings, strict=True)]


def by_stance(question: Question, passages: Sequence[Passage]) -> list[Fit]:
    """For an engine with no inference model: its reader's stance stands in for one."""
    return [
        Fit(*_BY_STANCE.get(passage.stance, (0, 0)), cosine)
        for passage, cosine in zip(passages, _cosines(question, passages), strict=True)
    ]


def _cosines(question: Question, passages: Sequence[Passage]) -> list[float]:
    """With the title, as a passage may not name its own topic."""
    return similarities(_claim(question), [f"{each.title} {_whole(each)}" for each in passages])


def _claim(question: Question) -> str:
    return question.restatement or question.quote


def _whole(passage: Passage) -> str:
    return f"{passage.context} {passage.quote}".strip()
