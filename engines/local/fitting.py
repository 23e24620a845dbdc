"""Measuring passages against a claim, for their evidence scores."""

from collections.abc import Sequence

from engines.interface import Fit, Passage, Question
from engines.local.across.panel import Panel
from engines.local.models import PairModel
from engines.search.across import is_across
from engines.search.likeness import claim_text, cosines, in_context


def by_inference(
    model: PairModel, panel: Panel, question: Question, passages: Sequence[Passage]
) -> list[Fit]:
    """`model` reads English, and the panel's models read the rest."""
    english = [passage for passage in passages if not is_across(question, passage.language)]
    fits = dict(zip(english, _in_english(model, question, english), strict=True))
    for passage in set(passages) - set(english):
        pair = [(passage.quote, question.restatement)]
        readings = panel.inference.entailment, panel.inference.contradiction
        fits[passage] = Fit(*(read(pair)[0] for read in (*readings, panel.embedder.relevance)))
    return [fits[passage] for passage in passages]


def _in_english(model: PairModel, question: Question, passages: Sequence[Passage]) -> list[Fit]:
    pairs = [(in_context(passage), claim_text(question)) for passage in passages]
    readings = model.entailment(pairs), model.contradiction(pairs), cosines(question, passages)
    return [Fit(*each) for each in zip(*readings, strict=True)]
