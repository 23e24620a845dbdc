"""The three local judges. Each has its own way to tell that a passage is about the thing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engines.interface import Passage, Question
from engines.local.bars import Bar, belies, close_bar, is_worth_weighing
from engines.local.hearsay import witnesses
from engines.local.models import PairModel
from engines.local.naming import coverage, may_witness
from engines.local.readers import Reader
from engines.local.sightings import Sighting, sightings
from engines.local.texts import text_of
from engines.search.likeness import claim_text, in_context
from method.answers import Side
from method.readings import Account, Reading, Shows
from method.statements import Kind
from method.terms import Terms

JUDGES = ("Close reader", "Second opinion", "Word judge")


_WORTH_INFERRING, _SWAY = 0.2, 0.5
_SECOND_BAR = Bar(0.3, 0.5)
_WORD_BAR = Bar(0.6, 0.75)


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

    def sight_closely(
        self, question: Question, terms: Terms, passages: Sequence[Passage]
    ) -> list[list[Sighting]]:
        """What the close reader sees. For a fact, the inference model sways how sure it is."""
        sighted = self.sight(self.close, question, terms, passages)
        if terms.kind is not Kind.FACTUAL:
            return sighted
        asked = [at for at, seen in enumerate(sighted) if any(map(_may_settle, seen))]
        inferred = self._inferred(question, [passages[at] for at in asked])
        for at, (yes, no) in zip(asked, inferred, strict=True):
            sighted[at] = [
                _swayed(terms, each, yes, no) for each in sighted[at] if _may_settle(each)
            ]
        return [seen if at in asked else [] for at, seen in enumerate(sighted)]

    def _inferred(
        self, question: Question, passages: Sequence[Passage]
    ) -> Iterator[tuple[float, float]]:
        """How likely each is to imply the claim, and to rule it out."""
        pairs = [(in_context(passage), claim_text(question)) for passage in passages]
        yes, no = self.inference.entailment(pairs), self.inference.contradiction(pairs)
        return zip(yes, no, strict=True)

    def accounts(
        self, question: Question, terms: Terms, evidence: Sequence[Passage], usable: Sequence[bool]
    ) -> list[Account]:
        sound = witnesses(evidence)
        sighted = self.sight_closely(question, terms, evidence)
        seen = [
            (passage, each)
            for passage, found, is_usable in zip(evidence, sighted, usable, strict=True)
            if is_usable and passage in sound and may_witness(question, terms, passage)
            for each in found
            if is_worth_weighing(question, terms, each, passage)
        ]
        seen = [(p, s) for p, s in seen if not any(belies(other, s) for _, other in seen)]
        second = self._second_opinions(question, terms, seen)
        words = [coverage(question, terms, s.reading.part, passage) for passage, s in seen]
        votes = (
            [(s, s.sureness) for _, s in seen if close_bar(question, terms).passes(s, s.sureness)],
            [(s, n) for (_, s), n in zip(seen, second, strict=True) if _SECOND_BAR.passes(s, n)],
            [(s, n) for (_, s), n in zip(seen, words, strict=True) if _WORD_BAR.passes(s, n)],
        )
        return [_account(judge, taken) for judge, taken in zip(JUDGES, votes, strict=True)]

    def _second_opinions(
        self, question: Question, terms: Terms, seen: Sequence[tuple[Passage, Sighting]]
    ) -> list[float]:
        passages = [passage for passage, _ in seen]
        if terms.kind is Kind.FACTUAL and not terms.figure:
            both = self._inferred(question, passages)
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


def _may_settle(sighting: Sighting) -> bool:
    return sighting.side is not None and sighting.sureness >= _WORTH_INFERRING


def _swayed(terms: Terms, sighting: Sighting, yes: float, no: float) -> Sighting:
    """Inference is stricter about detail than the reader, and less easily led by shared words."""
    if figure := sighting.reading.figure:  # it takes any difference in a figure for a denial
        sway = min(yes - no, 0) if terms.figure and terms.figure.low == figure.low else 0.0
    else:
        sway = no - 0.2 if sighting.side is Side.FAILED else yes - 0.45
    return replace(sighting, sureness=min(sighting.sureness + _SWAY * sway, 1))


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
