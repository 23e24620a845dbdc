"""The three local judges. Each has its own way to tell that a passage is about the thing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engines.interface import Passage, Question
from engines.local.hearsay import witnesses
from engines.local.models import PairModel
from engines.local.naming import NAMED, coverage, may_witness
from engines.local.readers import Reader
from engines.local.sightings import Sighting, sightings
from engines.local.texts import text_of
from engines.search.likeness import claim_text, in_context
from method.answers import Side
from method.readings import Account, Reading, Shows
from method.statements import Kind
from method.terms import Terms

JUDGES = ("Close reader", "Second opinion", "Word judge")


@dataclass(frozen=True)
class _Bar:
    """How sure a judge must be. Finding against a claim takes more than finding for it."""

    ordinary: float
    against: float

    def passes(self, sighting: Sighting, sureness: float) -> bool:
        return sureness >= (self.against if sighting.side is Side.FAILED else self.ordinary)


CLOSE_BAR = _Bar(0.5, 0.8)
_DOUBTFUL = 0.15  # how far short of that the other two judges may still take a passage
_SECOND_BAR = _Bar(0.3, 0.5)
_WORD_BAR = _Bar(0.6, 0.75)


@dataclass(frozen=True)
class Judges:
    close: Reader
    quick: Reader
    inference: PairModel

    def sight(
        self, reader: Reader, question: Question, terms: Terms, passages: Sequence[Passage]
    ) -> list[list[Sighting]]:
        """For each passage, all that it may show of the claim or of each of its parts."""
        found: list[list[Sighting]] = [[] for _ in passages]
        for part, thing in enumerate(terms.parts) if terms.parts else [(None, terms.thing)]:
            answers = reader.read([text_of(question, terms, each, thing) for each in passages])
            for at, (passage, answer) in enumerate(zip(passages, answers, strict=True)):
                found[at] += [
                    replace(seen, reading=replace(seen.reading, part=part))
                    for seen in sightings(question, terms, at + 1, passage, answer)
                ]
        return found

    def accounts(
        self, question: Question, terms: Terms, evidence: Sequence[Passage], usable: Sequence[bool]
    ) -> list[Account]:
        sound = witnesses(evidence)
        sighted = self.sight(self.close, question, terms, evidence)
        seen = [
            (passage, each)
            for passage, found, is_usable in zip(evidence, sighted, usable, strict=True)
            if is_usable and passage in sound and may_witness(question, terms, passage)
            for each in found
            if is_worth_weighing(question, terms, each, passage)
        ]
        second = self._second_opinions(question, terms, seen)
        words = [coverage(question, terms, s.reading.part, passage) for passage, s in seen]
        votes = (
            [(s, s.sureness) for _, s in seen if CLOSE_BAR.passes(s, s.sureness)],
            [(s, n) for (_, s), n in zip(seen, second, strict=True) if _SECOND_BAR.passes(s, n)],
            [(s, n) for (_, s), n in zip(seen, words, strict=True) if _WORD_BAR.passes(s, n)],
        )
        return [_account(judge, taken) for judge, taken in zip(JUDGES, votes, strict=True)]

    def _second_opinions(
        self, question: Question, terms: Terms, seen: Sequence[tuple[Passage, Sighting]]
    ) -> list[float]:
        passages = [passage for passage, _ in seen]
        if terms.kind is Kind.FACTUAL and not terms.figure:
            pairs = [(in_context(passage), claim_text(question)) for passage in passages]
            both = zip(
                self.inference.entailment(pairs), self.inference.contradiction(pairs), strict=True
            )
            return [
                no if s.side is Side.FAILED else yes
                for (yes, no), (_, s) in zip(both, seen, strict=True)
            ]
        return [
            max((o.sureness for o in others if _is_alike(o.reading, s.reading)), default=0.0)
            for others, (_, s) in zip(
                self.sight(self.quick, question, terms, passages), seen, strict=True
            )
        ]


def is_worth_weighing(
    question: Question, terms: Terms, sighting: Sighting, passage: Passage
) -> bool:
    """A figure may be given under another word, but an event must be named at least in part."""
    reading = sighting.reading
    is_named = reading.figure or coverage(question, terms, reading.part, passage) >= NAMED
    return bool(is_named) and CLOSE_BAR.passes(sighting, sighting.sureness + _DOUBTFUL)


def _is_alike(one: Reading, other: Reading) -> bool:
    def sort(reading: Reading) -> object:
        same = {Shows.IN_PLACE: Shows.DONE, Shows.PLANNED: Shows.NOT_YET}
        return same.get(reading.shows, reading.shows), reading.figure, reading.part

    return sort(one) == sort(other)


def _account(judge: str, taken: list[tuple[Sighting, float]]) -> Account:
    """What goes against a claim is set aside where the judge is as sure that it held."""
    surest = max((s.sureness for s, _ in taken if s.side is Side.HELD), default=0.0)
    kept = [
        (s, n)
        for s, n in taken
        if s.side is Side.HELD
        or s.reading.part is not None
        or s.sureness > surest
        or (s.side is None and s.reading.shows is not Shows.NOT_YET)
    ]
    confidence = max((s.sureness * (0.8 + 0.15 * n) for s, n in kept if s.side), default=0.5)
    return Account(judge, tuple(s.reading for s, _ in kept), round(confidence, 2))
