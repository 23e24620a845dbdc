"""Picking evidence: search widely, sift with the quick reader, and keep what the close one uses."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from engines.interface import Passage, Question
from engines.local.bars import is_worth_weighing
from engines.local.hearsay import witnesses
from engines.local.judges import Judges
from engines.local.naming import is_about_the_same, may_witness, names_it
from engines.local.sightings import Sighting, may_give_the_figure
from engines.origins import same_wording
from engines.search.index import Hit, SentenceIndex
from engines.search.passages import find_passages, passage_of
from engines.speakers import is_others_turn
from method.answers import Side
from method.evidence import Stance
from method.readings import Shows
from method.statements import Kind
from method.subjects import Profile, Relation
from method.terms import Terms
from sources.pages import Page

_SEARCHED = 160
SIFTED = 32
_REVISIONS = 8  # of those, the places for what can only revise a figure or call it met
READ = 10
_IN_DEFENCE = 4  # more are read before anything counts against a claim
_WORTH_READING = 0.15
_KEPT = 8
_FOR_BACKGROUND = 6  # up to so many, places also go to passages that would not settle it
_UNSETTLING = 0.3  # the worth of a passage that bears on the claim, but would not settle it
_STANCES = {Side.HELD: Stance.CONFIRMS, Side.FAILED: Stance.CONTRADICTS, None: Stance.PARTIAL}


def shortlist(
    judges: Judges, question: Question, terms: Terms, source: Page, index: SentenceIndex
) -> tuple[list[Passage], list[Passage]]:
    """The passages to read closely, and of the rest, the earliest that may show a delivery."""
    hits = find_passages(question, terms, source, index, limit=_SEARCHED)
    found = (passage_of(hit, question.subject) for hit in hits if _is_told(hit, question.subject))
    passages = _worth_sifting(question, terms, found)
    sighted = judges.sight(judges.quick, question, terms, passages)
    worth = [
        max((s.sureness * (1 if s.side else _UNSETTLING) for s in seen), default=0)
        + 0.3 / (1 + at / 4)
        for at, seen in enumerate(sighted)
    ]
    best = sorted(range(len(passages)), key=lambda at: -worth[at])[:READ]
    read = [passages[at] for at in best if worth[at] >= _WORTH_READING]
    defence = [
        passage
        for passage, seen in zip(passages, sighted, strict=True)
        if passage not in read
        and any(_is_a_delivery(s) and s.sureness >= _UNSETTLING for s in seen)
    ]
    return read, sorted(defence, key=lambda passage: passage.dated or date.max)[:_IN_DEFENCE]


def _is_told(hit: Hit, subject: Profile) -> bool:
    """Not a question, nor an analyst's turn on the subject's own call."""
    sentence = hit.sentence
    if sentence.text.endswith("?"):
        return False
    return not is_others_turn(hit.page, sentence.block, subject)


def _worth_sifting(question: Question, terms: Terms, found: Iterable[Passage]) -> list[Passage]:
    """What code can tell with no model: the thing is named, or a figure is for the right period."""
    likely: list[Passage] = []
    others: list[Passage] = []
    for passage in found:
        if not (may_witness(question, terms, passage) and witnesses([passage])):
            continue
        if terms.kind is Kind.FACTUAL and not is_about_the_same(question, passage):
            continue
        if terms.figure and may_give_the_figure(question, terms, passage):
            likely.append(passage)
        elif names_it(question, terms, passage):
            (others if terms.figure else likely).append(passage)
        if len(likely) == SIFTED:
            break
    revisions = others[:_REVISIONS]
    return likely[: SIFTED - len(revisions)] + revisions


def pick(
    judges: Judges, question: Question, terms: Terms, source: Page, index: SentenceIndex
) -> list[Passage]:
    passages, defence = shortlist(judges, question, terms, source, index)
    sighted = judges.sight_closely(question, terms, passages)
    if any(s.side is Side.FAILED and s.sureness > 0.5 for seen in sighted for s in seen):
        passages, sighted = (
            passages + defence,
            sighted + judges.sight_closely(question, terms, defence),
        )
    used = [
        (max(taken, key=_worth), passage)
        for passage, seen in zip(passages, sighted, strict=True)
        if (taken := [each for each in seen if is_worth_weighing(question, terms, each, passage)])
    ]
    kept: list[Passage] = []
    for best, passage in sorted(used, key=lambda pair: -_worth(pair[0])):
        is_wanted = best.side or len(kept) < _FOR_BACKGROUND
        if (
            is_wanted
            and _can_be_placed(terms, best, passage)
            and not any(_is_a_reprint(passage, other) for other in kept)
        ):
            kept.append(replace(passage, stance=_STANCES[best.side], match=round(best.sureness, 2)))
    return kept[:_KEPT]


def _worth(sighting: Sighting) -> float:
    """A delivery that settles nothing may still show that a seeming delay is none."""
    unsettling = _UNSETTLING * (2 if _is_a_delivery(sighting) else 1)
    return sighting.sureness * (1 if sighting.side else unsettling)


def _can_be_placed(terms: Terms, sighting: Sighting, passage: Passage) -> bool:
    """What a search finds can't contradict a fact unless both have dates: things change."""
    is_a_denial = terms.kind is Kind.FACTUAL and sighting.reading.shows is Shows.CONTRADICTED
    return not is_a_denial or bool(passage.dated and terms.said_on)


def _is_a_delivery(sighting: Sighting) -> bool:
    return sighting.reading.shows in (Shows.DONE, Shows.IN_PLACE) and bool(sighting.reading.latest)


def _is_a_reprint(one: Passage, other: Passage) -> bool:
    is_ours = Relation.OWN is one.relation is other.relation
    return same_wording(one.quote, other.quote) and (not is_ours or one.dated == other.dated)
