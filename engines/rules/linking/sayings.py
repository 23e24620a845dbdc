"""The subject's dated sentences that may speak of one thing. Cheap tests come first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from weakref import WeakKeyDictionary

from engines.notes import noted
from engines.rules.language.lexicon import is_english
from engines.rules.language.sentences import Sentence, block_dates
from engines.rules.language.terms import stems, stems_of
from engines.rules.linking.things import Thing
from engines.rules.reading.statements import spoken_sentences
from engines.speakers import holds_words
from method.subjects import Profile
from sources.pages import Page

_PAGES_KEPT = 600
_NEEDED = 2 / 3  # of a thing's terms. With fewer, no sentence could be taken to be about it


@dataclass
class _Glance:
    """`stems` has a line for each dated block. `speaks` remembers whose words the page holds."""

    stems: str
    has_a_stage: bool
    speaks: dict[Profile, bool] = field(default_factory=dict)


_glances: WeakKeyDictionary[Page, _Glance] = WeakKeyDictionary()


def sayings_on(
    thing: Thing, subject: Profile, pages: Sequence[Page]
) -> Iterator[tuple[Page, Sentence]]:
    for page in pages:
        if is_english(page.language) and _may_name(thing, subject, page):
            yield from ((page, s) for s, found in _spoken(page, subject) if _names(thing, found))


def sentences_on(page: Page, subject: Profile) -> list[Sentence]:
    return [said for said, _ in _spoken(page, subject)]


@lru_cache(maxsize=_PAGES_KEPT)
def _spoken(page: Page, subject: Profile) -> list[tuple[Sentence, frozenset[str]]]:
    """Working out whose words are whose is slow, and is left until a page may be of use."""
    spoken = (sentence for sentence, _ in spoken_sentences(page, subject))
    return [(said, frozenset(stems(said.text))) for said in spoken if said.dated]


def _may_name(thing: Thing, subject: Profile, page: Page) -> bool:
    if (seen := _glances.get(page)) is None:
        text = noted(page, "stems", _stems_by_block).decode()
        seen = _glances[page] = _Glance(text, not stems_of("stage_words").isdisjoint(text.split()))
    if not (thing.noun in seen.stems if thing.terms else seen.has_a_stage):
        return False
    if subject not in seen.speaks:
        seen.speaks[subject] = holds_words(page, subject)
    lines = seen.stems.splitlines() if seen.speaks[subject] else []
    return any(_names(thing, frozenset(line.split())) for line in lines)


def _stems_by_block(page: Page) -> bytes:
    dated = (block for block, day in block_dates(page).items() if day)
    return "\n".join(" ".join(stems(page.text_of(block))) for block in dated).encode()


def _names(thing: Thing, found: frozenset[str]) -> bool:
    if not thing.terms:
        return not found.isdisjoint(stems_of("stage_words"))
    return thing.noun in found and len(thing.terms & found) >= _NEEDED * len(thing.terms)
