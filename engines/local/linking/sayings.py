"""The subject's dated sentences that may speak of one thing. Cheap tests come first."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache

from engines.local.language.lexicon import LANGUAGE, has
from engines.local.language.sentences import Sentence
from engines.local.language.terms import stems
from engines.local.linking.things import Thing
from engines.local.reading.statements import spoken_sentences
from method.subjects import Profile
from sources.pages import Page

_PAGES_KEPT = 600
_ROOT = 4  # letters of a stem that the word itself is sure to begin with


def sayings_on(
    thing: Thing, subject: Profile, pages: Sequence[Page], *, as_of: date
) -> Iterator[tuple[Page, Sentence]]:
    for page in pages:
        if page.language not in (LANGUAGE, None) or not _may_name(thing, page.text.lower()):
            continue
        for sentence, found in _dated_sentences(page, subject):
            if sentence.dated and sentence.dated <= as_of and _names(thing, sentence, found):
                yield page, sentence


def _may_name(thing: Thing, text: str) -> bool:
    roots = [term[: min(_ROOT, len(term) - 1)] for term in thing.terms]
    return 2 * sum(root in text for root in roots) >= len(roots)


def _names(thing: Thing, sentence: Sentence, found: frozenset[str]) -> bool:
    if not thing.terms:
        return has("names_a_launch", sentence.text)
    return thing.noun in found and 2 * len(thing.terms & found) >= len(thing.terms)


@lru_cache(maxsize=_PAGES_KEPT)
def _dated_sentences(page: Page, subject: Profile) -> list[tuple[Sentence, frozenset[str]]]:
    return [
        (sentence, frozenset(stems(sentence.text)))
        for sentence, _ in spoken_sentences(page, subject)
        if sentence.dated
    ]
