"""The subject's dated sentences that may speak of one thing. Cheap tests come first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from engines.local.language.lexicon import LANGUAGE
from engines.local.language.sentences import Sentence, block_dates
from engines.local.language.terms import stems, stems_of
from engines.local.linking.things import Thing
from engines.local.reading.statements import spoken_sentences
from method.subjects import Profile
from sources.pages import Page

_PAGES_KEPT = 600
_NEEDED = 2 / 3  # of a thing's terms. With fewer, no sentence could be taken to be about it


@dataclass
class _Reading:
    """Working out whose words are whose is slow, and is left until a page may be of use."""

    page: Page
    subject: Profile

    @cached_property
    def blocks(self) -> list[frozenset[str]]:
        dated = (block for block, day in block_dates(self.page).items() if day)
        return [frozenset(stems(self.page.text_of(block))) for block in dated]

    @cached_property
    def sentences(self) -> list[tuple[Sentence, frozenset[str]]]:
        spoken = (sentence for sentence, _ in spoken_sentences(self.page, self.subject))
        return [(said, frozenset(stems(said.text))) for said in spoken if said.dated]


_reading_of = lru_cache(maxsize=_PAGES_KEPT)(_Reading)


def sayings_on(
    thing: Thing, subject: Profile, pages: Sequence[Page]
) -> Iterator[tuple[Page, Sentence]]:
    for page in pages:
        if page.language not in (LANGUAGE, None):
            continue
        reading = _reading_of(page, subject)
        if any(_names(thing, found) for found in reading.blocks):
            yield from ((page, said) for said, found in reading.sentences if _names(thing, found))


def sentences_on(page: Page, subject: Profile) -> list[Sentence]:
    return [said for said, _ in _reading_of(page, subject).sentences]


def _names(thing: Thing, found: frozenset[str]) -> bool:
    if not thing.terms:
        return not found.isdisjoint(stems_of("stage_words"))
    return thing.noun in found and len(thing.terms & found) >= _NEEDED * len(thing.terms)
