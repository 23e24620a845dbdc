"""Each judge's way of telling, across languages, that a passage is about the claim's thing."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engines.interface import Passage, Question
from engines.local.across.sightings import Sighting, sighting_of
from engines.local.judging.points import Point
from engines.local.judging.readers import InferenceReader, MeaningReader, RuleReader
from engines.local.models import PairModel
from engines.local.research import STANCES, passage_of
from engines.origins import is_copy, same_wording
from engines.rules.language.gist import shared
from engines.rules.language.lexicon import phrase, table
from engines.search.across import hits_across, is_across
from sources.pages import Page

_SEARCHED = 200
_READ = 5
_PER_PAGE = 2
_TERMS = 0.6
_ENTAILS = 0.6
_CLOSE = 0.65

_Answer = tuple[float, str] | None  # how sure, and on what grounds


class Panel:
    """The models load only when the rules have found a passage that could settle something."""

    def __init__(self, inference: PairModel, embedder: PairModel) -> None:
        self.inference, self.embedder = inference, embedder
        self._methods: dict[str, Callable[[Sighting], _Answer]] = {
            RuleReader.name: self._by_glossary,
            InferenceReader.name: self._by_inference,
            MeaningReader.name: self._by_meaning,
        }

    def pick(self, question: Question, source: Page, pages: Sequence[Page]) -> list[Passage]:
        read: list[tuple[Page, Passage]] = []
        for hit in hits_across(question, pages, limit=_SEARCHED):
            passage = passage_of(hit, question)
            if len(read) == _READ or not sighting_of(question, passage):
                continue
            reprint = any(
                same_wording(passage.quote, other.quote)
                or (page is not hit.page and is_copy(hit.page, page))
                for page, other in read
            )
            has_room = sum(page is hit.page for page, _ in read) < _PER_PAGE
            if has_room and not reprint and not is_copy(hit.page, source):
                read.append((hit.page, passage))
        passages = [passage for _, passage in read]
        points = [p for judge in self._methods for p in self.points(judge, question, passages)]
        sides = {point.finding.look.passage: point.side for point in points}
        return [replace(passage, stance=STANCES[side]) for passage, side in sides.items()]

    def points(self, judge: str, question: Question, evidence: Sequence[Passage]) -> list[Point]:
        points = []
        for passage in evidence:
            seen = is_across(question, passage.language) and sighting_of(question, passage)
            if seen and (answer := self._methods[judge](seen)):
                claim, record = (
                    phrase("language_name", g.language) for g in (seen.claim, seen.record)
                )
                note = table("across")["languages"].format(claim=claim, passage=record)
                finding = replace(
                    seen.point.finding, strength=answer[0], grounds=f"{answer[1]} {note}"
                )
                points.append(replace(seen.point, finding=finding))
        return points

    def _by_glossary(self, seen: Sighting) -> _Answer:
        terms = ", ".join(shared(seen.claim.terms, seen.record.terms))
        event = seen.point.finding.event.value
        grounds = table("across")["rules"].format(terms=terms, event=event)
        return (seen.look.coverage, grounds) if seen.look.direct >= _TERMS else None

    def _by_inference(self, seen: Sighting) -> _Answer:
        hypothesis = phrase("topic_hypothesis", seen.claim.language).format(thing=seen.claim.thing)
        (answer,) = self.inference.entailment([(seen.record.undated, hypothesis)])
        model = _named(self.inference)
        grounds = table("across")["inference"].format(
            hypothesis=hypothesis, answer=answer, model=model
        )
        return (answer, grounds) if answer >= _ENTAILS else None

    def _by_meaning(self, seen: Sighting) -> _Answer:
        (answer,) = self.embedder.relevance([(seen.claim.kind_of_thing, seen.record.kind_of_thing)])
        grounds = table("across")["meaning"].format(answer=answer, model=_named(self.embedder))
        return (answer, grounds) if answer >= _CLOSE else None


def _named(model: PairModel) -> str:
    """Only some of a report's votes rest on these models, so each one that does says so."""
    return f"{model.name.split('/')[1]}, {model.revision.removeprefix('sha256:')[:8]}"
