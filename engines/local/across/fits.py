"""Measuring passages for their evidence scores, where the English models can't read them."""

from collections.abc import Sequence
from dataclasses import replace

from engines.interface import Fit, Passage, Question
from engines.local import fitting
from engines.local.across.claims import claim_of
from engines.local.across.panel import Panel
from engines.local.across.search import is_across
from engines.local.language.gist import shared, terms_in
from engines.local.language.lexicon import LANGUAGE
from engines.local.models import PairModel


def by_inference(
    model: PairModel, panel: Panel, question: Question, passages: Sequence[Passage]
) -> list[Fit]:
    english = [passage for passage in passages if not is_across(question, passage.language)]
    fits = dict(zip(english, fitting.by_inference(model, question, english), strict=True))
    for passage in set(passages) - set(english):
        pair = [(passage.quote, question.restatement)]
        readings = panel.inference.entailment, panel.inference.contradiction
        fits[passage] = Fit(*(read(pair)[0] for read in (*readings, panel.embedder.relevance)))
    return [fits[passage] for passage in passages]


def by_stance(question: Question, passages: Sequence[Passage]) -> list[Fit]:
    """English word vectors find no likeness across languages. The share of the claim's names
    and terms stands in for it."""
    return [
        replace(fit, similarity=max(fit.similarity, _overlap(question, passage)))
        if is_across(question, passage.language)
        else fit
        for passage, fit in zip(passages, fitting.by_stance(question, passages), strict=True)
    ]


def _overlap(question: Question, passage: Passage) -> float:
    wanted = claim_of(question)[1].everything
    terms = terms_in(f"{passage.context} {passage.quote}", passage.language or LANGUAGE)
    return len(shared(wanted, terms)) / max(len(wanted), 1)
