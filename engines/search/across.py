"""Finding sentences that share a claim's names and terms, where either is not in English."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from engines.interface import Question
from engines.rules.claims import claim_of
from engines.rules.language.gist import shared, terms_in
from engines.rules.language.lexicon import LANGUAGE, is_english, is_readable
from engines.rules.language.sentences import every_sentence
from engines.search.index import Hit
from method.terms import Terms
from sources.pages import Page

_PAGES_KEPT = 600


def is_across(question: Question, language: str | None) -> bool:
    """Whether a text in this language is beyond the English rules, for this claim."""
    return is_readable(language) and not (is_english(question.language) and is_english(language))


def hits_across(
    question: Question, pages: Sequence[Page], *, limit: int, terms: Terms | None = None
) -> list[Hit]:
    """Those with most of the claim first. No model is used."""
    pages = [page for page in pages if is_across(question, page.language)]
    if not pages:
        return []
    wanted = claim_of(question, terms).gist.everything
    scored = [pair for page in pages for pair in _scored(page, wanted)]
    scored.sort(key=lambda pair: -pair[0])
    return [hit for _, hit in scored[:limit]]


def _scored(page: Page, wanted: set[str]) -> Iterator[tuple[int, Hit]]:
    present = set(shared(wanted, _vocabulary(page)))
    for hit, terms in _sentences(page) if present else ():
        if count := len(shared(present, terms)):
            yield count, hit


@lru_cache(maxsize=_PAGES_KEPT)
def _vocabulary(page: Page) -> frozenset[str]:
    return frozenset(terms_in(page.text, page.language or LANGUAGE))


@lru_cache(maxsize=_PAGES_KEPT)
def _sentences(page: Page) -> list[tuple[Hit, list[str]]]:
    return [
        (Hit(page, sentence), terms_in(sentence.text, page.language or LANGUAGE))
        for sentence in every_sentence(page)
    ]
