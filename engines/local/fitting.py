"""Measuring a passage against a claim, for its evidence score."""

from collections.abc import Sequence

from engines.interface import Fit, Passage, Question, Stance
from engines.local.across.panel import Panel
from engines.local.across.search import is_across
from engines.local.index import similarities
from engines.local.models import PairModel
from method.evidence import SIMILARITY_FLOOR

_BY_STANCE = {Stance.CONFIRMS: (1, 0), Stance.PARTIAL: (0.5, 0), Stance.CONTRADICTS: (0, 1)}


def by_inference(
    model: PairModel, across: Panel, question: Question, passages: Sequence[Passage]
) -> list[Fit]:
    """The multilingual models read any pair that is not all in English, and load only then."""
    claim, fits = _claim(question), dict[Passage, Fit]()
    foreign = [each for each in passages if is_across(question, each.language)]
    if english := [each for each in passages if each not in foreign]:
        fits |= _read(model, claim, english, similarities(claim, list(map(_titled, english))))
    if foreign:
        cosines = across.embedder.relevance([(claim, _titled(each)) for each in foreign])
        fits |= _read(across.inference, claim, foreign, cosines)
    return [fits[each] for each in passages]


def by_stance(question: Question, passages: Sequence[Passage]) -> list[Fit]:
    """For an engine with no inference model: its reader's stance stands in for one.

    The word vectors are English, so they can't show that another language is under the floor.
    """
    cosines = similarities(_claim(question), list(map(_titled, passages)))
    return [
        Fit(
            *_BY_STANCE.get(each.stance, (0, 0)),
            max(cosine, SIMILARITY_FLOOR) if is_across(question, each.language) else cosine,
        )
        for each, cosine in zip(passages, cosines, strict=True)
    ]


def _read(
    model: PairModel, claim: str, passages: Sequence[Passage], cosines: Sequence[float]
) -> dict[Passage, Fit]:
    pairs = [(_whole(passage), claim) for passage in passages]
    rows = zip(passages, model.entailment(pairs), model.contradiction(pairs), cosines, strict=True)
    return {passage: Fit(*figures) for passage, *figures in rows}


def _titled(passage: Passage) -> str:
    """A passage may not name its own topic."""
    return f"{passage.title} {_whole(passage)}"


def _claim(question: Question) -> str:
    return question.restatement or question.quote


def _whole(passage: Passage) -> str:
    return f"{passage.context} {passage.quote}".strip()
