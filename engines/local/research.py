"""Picking the few passages that bear on a claim, for and against, from all that a search finds."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from engines.interface import Passage, Question
from engines.local.judging.judges import points_of
from engines.local.judging.looks import Look, look_at, surroundings
from engines.local.judging.readers import Finding, Reader, relevance_pair
from engines.local.judging.weighing import point_of
from engines.local.models import PairModel
from engines.origins import in_order, is_copy, origin_of, same_wording
from engines.rules.language.clauses import first_verb
from engines.rules.language.keys import Keys
from engines.rules.language.lexicon import has
from engines.rules.language.names import mentions_subject
from engines.rules.language.terms import stems
from engines.rules.reading.events import Event
from engines.rules.reading.frames import Frame
from engines.rules.reading.framing import frames_of
from engines.search.index import Hit, SentenceIndex
from engines.speakers import relation_of
from method.answers import Side
from method.evidence import Stance
from method.grading import last_day_of_grace
from method.subjects import Relation
from sources.pages import Page

_SEARCHED = 60  # sentences from each window of time
_SLIPS_SHOW_WITHIN = timedelta(days=400)
_RERANKED = 24
_READ = 7  # passages that the inference models see, for each part of a claim
_PER_PAGE = 2
_RECURRING = 9
_COVERAGE = 0.4
_NEAR_MISSES = 2
_NEAR_MISS_COVERAGE = 0.7
STANCES = {Side.HELD: Stance.CONFIRMS, Side.FAILED: Stance.CONTRADICTS, None: Stance.PARTIAL}


class Researcher:
    def __init__(self, reranker: PairModel, readers: Sequence[Reader]) -> None:
        self._reranker, self._readers = reranker, readers

    def pick(self, question: Question, source: Page, index: SentenceIndex) -> list[Passage]:
        picked: dict[tuple[str, int], Passage] = {}
        for frame in frames_of(question):
            looks = self._shortlist(frame, source, index)
            for passage in self._with_stances(frame, looks):
                place = (passage.url, passage.start)
                if place not in picked or picked[place].stance is Stance.NO_DATA:
                    picked[place] = passage
        return in_order(picked.values())

    def _shortlist(self, frame: Frame, source: Page, index: SentenceIndex) -> list[Look]:
        rare = frame.keys.scaled(partial(_worth, Counter(stems(source.text)), index))
        hits = index.search(rare.weights, frame.query, windows=_windows(frame), limit=_SEARCHED)
        found = {}
        for hit in hits:
            look = _look_at_hit(frame, hit, rare)
            if look and _could_bear(frame, look) and not _repeats(frame, hit, source):
                found[look] = hit.page
        looks = sorted(found, key=lambda look: -_merit_of(frame, look))[:_RERANKED]
        scores = self._reranker.relevance([relevance_pair(frame, look) for look in looks])
        worth = {
            look: _merit_of(frame, look) + s / 4 for look, s in zip(looks, scores, strict=True)
        }
        return _spread(sorted(looks, key=lambda look: -worth[look]), found)

    def _with_stances(self, frame: Frame, looks: Sequence[Look]) -> list[Passage]:
        """Keep what any reader finds a use for, and the nearest misses, to show what was seen."""
        passages = [look.passage for look in looks]
        sides: dict[Passage, Counter[Side | None]] = {}
        for reader in self._readers:
            for point in points_of(reader, frame, passages):
                sides.setdefault(point.finding.look.passage, Counter())[point.side] += 1
        misses = [
            look.passage
            for look in looks
            if look.passage not in sides and look.coverage >= _NEAR_MISS_COVERAGE
        ]
        kept = [
            replace(p, stance=STANCES[votes.most_common(1)[0][0]]) for p, votes in sides.items()
        ]
        return kept + misses[:_NEAR_MISSES]


def _look_at_hit(frame: Frame, hit: Hit, rare: Keys) -> Look | None:
    """None unless the hit has enough of the claim. Words are counted first: grammar costs more."""
    if not frame.keys.found_in(hit.sentence.text):
        return None
    passage = passage_of(hit, frame.question)
    around = rare.found_in(surroundings(passage))
    if round(max(rare.share(around), frame.keys.share(around)), 2) < _COVERAGE:
        return None
    look = look_at(frame, passage)
    if look is None:
        return None
    match = rare.share(rare.found_in(look.naming), around)
    look = look_at(frame, replace(passage, match=round(match, 2)))
    return look if look and look.coverage >= _COVERAGE else None


def _worth(on_its_page: Counter[str], index: SentenceIndex, key: str) -> float:
    """The words that name a claim's thing are rare elsewhere, and recur on the claim's own page.
    A passing word is used once, and the subject's everyday words are everywhere."""
    return index.rarity(key) ** 2 * math.sqrt(min(on_its_page[key], _RECURRING) or 1)


def _windows(frame: Frame) -> list[tuple[date, date]]:
    """Search before the deadline, soon after and long after apart, so none crowds another out."""
    said_on, due = frame.question.said_on or date.min, frame.question.due
    if not frame.looks_ahead or due is None:
        return [(date.min, said_on), (said_on, date.max)]
    grace = last_day_of_grace(due)
    soon_after = grace + min(_SLIPS_SHOW_WITHIN, date.max - grace)
    return [(said_on, grace), (grace, soon_after), (soon_after, date.max)]


def _repeats(frame: Frame, hit: Hit, source: Page) -> bool:
    return same_wording(hit.sentence.text, frame.question.quote) or is_copy(hit.page, source)


def _could_bear(frame: Frame, look: Look) -> bool:
    """Whether the passage would count for anything if it were about the claim's thing."""
    return point_of(frame, Finding(look, look.event or Event.IN_PLACE)) is not None


def _merit_of(frame: Frame, look: Look) -> float:
    """How worth reading a passage is: it should match, and be able to settle something."""
    point = point_of(frame, Finding(look, look.event or Event.IN_PLACE))
    settles = 0.15 * (bool(point and point.side) + look.is_the_deed) + 0.05 * bool(look.when)
    return (
        (3 * look.coverage + look.direct) / 4
        + settles
        + (look.passage.relation is not Relation.OWN) / 20
    )


def _spread(looks: Iterable[Look], pages: dict[Look, Page]) -> list[Look]:
    """The best few, with one passage for each reprinted text and no page hogging the list."""
    kept: list[Look] = []
    for look in looks:
        page = pages[look]
        neighbours = sum(pages[other] is page for other in kept)
        reprint = any(
            same_wording(look.passage.quote, other.passage.quote)
            or (pages[other] is not page and is_copy(page, pages[other]))
            for other in kept
        )
        if neighbours < _PER_PAGE and not reprint and len(kept) < _READ:
            kept.append(look)
    return kept


def passage_of(hit: Hit, question: Question) -> Passage:
    page, sentence = hit.page, hit.sentence
    relation = relation_of(page, question.subject)
    named = [
        mentions_subject(text, question.subject) for text in (sentence.previous, sentence.text)
    ]
    leans = has("leaning", sentence.text) or has("pointing", sentence.text)
    leans |= relation is Relation.INDEPENDENT and named == [True, False]
    above = (
        sentence.block.lead_in if first_verb(sentence.text) is None or not sentence.previous else ""
    )
    context = (*sentence.block.headings[-1:], above, sentence.previous if leans else "")
    return Passage(
        url=page.url,
        title=page.title,
        published=page.published,
        quote=sentence.text,
        start=sentence.start,
        context=" › ".join(part for part in context if part),
        dated=sentence.dated,
        relation=relation,
        origin=origin_of(page, relation, question.subject),
        stance=Stance.NO_DATA,
        language=page.language,
    )
