"""Each judge's way of telling, across languages, that a passage is about the claim's thing."""

from collections.abc import Sequence
from dataclasses import replace

from engines.interface import Passage, Question
from engines.local.across.sightings import Sighting, sighting_of
from engines.local.models import PairModel
from engines.origins import is_copy, same_wording
from engines.rules.language.lexicon import phrase
from engines.search.across import hits_across, is_across
from engines.search.passages import passage_of
from method.answers import Side
from method.evidence import Stance
from method.outcomes import grade
from method.readings import Reading
from method.terms import Terms
from sources.pages import Page

_SEARCHED = 200
_READ = 5
_PER_PAGE = 2
_TERMS = 0.6
_ENTAILS = 0.6
_CLOSE = 0.65
_STANCES = {Side.HELD: Stance.CONFIRMS, Side.FAILED: Stance.CONTRADICTS, None: Stance.PARTIAL}


class Panel:
    """The models load only when the rules have found a passage that could settle something."""

    def __init__(self, inference: PairModel, embedder: PairModel) -> None:
        self.inference, self.embedder = inference, embedder

    def pick(
        self, question: Question, terms: Terms, source: Page, pages: Sequence[Page]
    ) -> list[Passage]:
        """The passages across languages in which any of the judges reads something."""
        read: list[tuple[Page, Passage]] = []
        for hit in hits_across(question, pages, limit=_SEARCHED, terms=terms):
            passage = passage_of(hit, question.subject)
            if not sighting_of(question, terms, passage):
                continue
            reprint = any(
                same_wording(passage.quote, other.quote)
                or (page is not hit.page and is_copy(hit.page, page))
                for page, other in read
            )
            has_room = sum(page is hit.page for page, _ in read) < _PER_PAGE
            if has_room and not reprint and not is_copy(hit.page, source):
                read.append((hit.page, passage))
            if len(read) == _READ:
                break
        passages = [passage for _, passage in read]
        found = {r.passage: r for each in self.read(question, terms, passages) for r in each}
        return [
            replace(passages[number - 1], stance=_STANCES[grade(terms, [reading]).verdict.side])
            for number, reading in sorted(found.items())
        ]

    def read(
        self, question: Question, terms: Terms, evidence: Sequence[Passage]
    ) -> tuple[list[Reading], list[Reading], list[Reading]]:
        """What the inference model, the embedder and the glossary each take to be of the claim."""
        seen = [
            (sighting, replace(sighting.reading, passage=number))
            for number, passage in enumerate(evidence, 1)
            if is_across(question, passage.language)
            and (sighting := sighting_of(question, terms, passage))
        ]
        return (
            [reading for sighting, reading in seen if self._is_implied(sighting)],
            [reading for sighting, reading in seen if self._is_close(sighting)],
            [reading for sighting, reading in seen if sighting.coverage >= _TERMS],
        )

    def _is_implied(self, seen: Sighting) -> bool:
        hypothesis = phrase("topic_hypothesis", seen.claim.language).format(thing=seen.claim.thing)
        return self.inference.entailment([(seen.record.undated, hypothesis)])[0] >= _ENTAILS

    def _is_close(self, seen: Sighting) -> bool:
        pair = seen.claim.kind_of_thing, seen.record.kind_of_thing
        return self.embedder.relevance([pair])[0] >= _CLOSE
