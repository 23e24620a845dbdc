"""Measuring passages for their evidence scores, with no inference model."""

from collections.abc import Sequence

from engines.interface import Fit, Passage, Question
from engines.rules.claims import claim_of
from engines.rules.language.gist import shared, terms_in
from engines.rules.language.lexicon import LANGUAGE
from engines.search.across import is_across
from engines.search.likeness import cosines
from method.evidence import Stance

_BY_STANCE = {Stance.CONFIRMS: (1, 0), Stance.PARTIAL: (0.5, 0), Stance.CONTRADICTS: (0, 1)}


def by_stance(question: Question, passages: Sequence[Passage]) -> list[Fit]:
    """The reader's stance stands in for entailment and contradiction."""
    return [
        Fit(*_BY_STANCE.get(passage.stance, (0, 0)), _similarity(question, passage, cosine))
        for passage, cosine in zip(passages, cosines(question, passages), strict=True)
    ]


def _similarity(question: Question, passage: Passage, cosine: float) -> float:
    """English word vectors find no likeness across languages. There, the share of the claim's
    names and terms stands in for it."""
    if not is_across(question, passage.language):
        return cosine
    wanted = claim_of(question).gist.everything
    terms = terms_in(f"{passage.context} {passage.quote}", passage.language or LANGUAGE)
    return max(cosine, len(shared(wanted, terms)) / max(len(wanted), 1))
