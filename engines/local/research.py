"""Picking evidence: search widely, sift with the quick reader, and keep what the close one uses."""

from dataclasses import replace

from engines.interface import Passage, Question
from engines.local.hearsay import witnesses
from engines.local.judges import Judges, is_worth_weighing, may_witness
from engines.local.sightings import Sighting
from engines.origins import same_wording
from engines.search.index import SentenceIndex
from engines.search.passages import find_passages, passage_of
from method.answers import Side
from method.evidence import Stance
from method.subjects import Relation
from method.terms import Terms
from sources.pages import Page

SIFTED = 48
READ = 14
_KEPT = 8
_UNSETTLING = 0.3  # the worth of a passage that bears on the claim, but would not settle it
_STANCES = {Side.HELD: Stance.CONFIRMS, Side.FAILED: Stance.CONTRADICTS, None: Stance.PARTIAL}


def shortlist(
    judges: Judges, question: Question, terms: Terms, source: Page, index: SentenceIndex
) -> list[Passage]:
    """The passages that are read closely."""
    hits = find_passages(question, terms, source, index, limit=2 * SIFTED)
    passages = [passage_of(hit, question.subject) for hit in hits]
    passages = [p for p in passages if may_witness(question, terms, p) and witnesses([p])][:SIFTED]
    sighted = judges.sight(judges.quick, question, terms, passages)
    worth = [
        max(map(_worth, seen), default=0) + 0.3 / (1 + at / 4) for at, seen in enumerate(sighted)
    ]
    return [passages[at] for at in sorted(range(len(passages)), key=lambda at: -worth[at])[:READ]]


def pick(
    judges: Judges, question: Question, terms: Terms, source: Page, index: SentenceIndex
) -> list[Passage]:
    passages = shortlist(judges, question, terms, source, index)
    sighted = judges.sight(judges.close, question, terms, passages)
    used = [
        (max(taken, key=_worth), passage)
        for passage, seen in zip(passages, sighted, strict=True)
        if (taken := [each for each in seen if is_worth_weighing(terms, each, passage)])
    ]
    kept: list[Passage] = []
    for best, passage in sorted(used, key=lambda pair: -_worth(pair[0])):
        if not any(_is_a_reprint(passage, other) for other in kept):
            kept.append(replace(passage, stance=_STANCES[best.side], match=round(best.sureness, 2)))
    return kept[:_KEPT]


def _worth(sighting: Sighting) -> float:
    return sighting.sureness * (1 if sighting.side else _UNSETTLING)


def _is_a_reprint(one: Passage, other: Passage) -> bool:
    is_ours = Relation.OWN is one.relation is other.relation
    return same_wording(one.quote, other.quote) and (not is_ours or one.dated == other.dated)
