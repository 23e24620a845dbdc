"""What plain code can see in a passage across languages, and what that would mean for the claim.

Every judge starts from this. A model is only ever asked whether it is about the same thing.
"""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import lru_cache

from engines.interface import Passage, Question
from engines.local.judging.looks import Look
from engines.local.judging.plan_points import plan_point
from engines.local.judging.points import Point, say
from engines.local.judging.readers import Finding
from engines.rules.claims import claim_of
from engines.rules.language.clauses import find_deed, in_the_past
from engines.rules.language.dates import spell_period
from engines.rules.language.foreign import dates_in, spaced
from engines.rules.language.gist import (
    Gist,
    before_the_deed,
    deeds_in,
    gist_of,
    is_in_glossary,
    names_in,
    shared,
    terms_in,
)
from engines.rules.language.lexicon import LANGUAGE, has, pattern
from engines.rules.language.names import subject_pattern
from engines.rules.language.numbers import Quantity
from engines.rules.reading.events import Event
from engines.rules.reading.frames import Frame
from engines.rules.reading.framing import frames_of
from method import grading
from method.answers import Side, Verdict
from method.grading import Bound, Grade
from method.periods import Period
from method.subjects import Relation

_COVERAGE_AGAINST = 0.75
_FOCUS_AGAINST = 0.6
_STILL_THE_PLAN = timedelta(days=730)
_SAME_TIME = timedelta(days=366)
_SPLIT_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d[/–-](?:20)?\d\d(?![\d/-])")
_CURRENCIES = {"%", "euro", "dollar", "pound", "franc"}


@dataclass(frozen=True)
class Sighting:
    """`point` is what the passage shows, if it is about the claim's thing."""

    claim: Gist
    record: Gist
    point: Point

    @property
    def look(self) -> Look:
        return self.point.finding.look


@lru_cache(maxsize=4096)
def sighting_of(question: Question, passage: Passage) -> Sighting | None:
    """None if the passage can't settle this claim, whatever a model might make of it."""
    frame, claim = claim_of(question)
    language, text = passage.language or LANGUAGE, spaced(passage.quote)
    in_parts = claim.language == LANGUAGE and len(frames_of(question)) > 1
    if frame.is_refraining or in_parts or len(claim.deeds) > 1 or len(claim.amounts) > 1:
        return None
    if "?" in text or any(has(n, text, language) for n in ("hearsay", "addressed_to_machine")):
        return None
    clauses = pattern("another_clause", language).split(text)
    clause = max(clauses, key=lambda c: len(shared(claim.everything, terms_in(c, language))))
    record = gist_of(clause, language, question.subject)
    event = _event(clause, language, passage.dated)
    if event is None or not _is_the_thing(claim, record, event, counts=bool(frame.quantity)):
        return None
    if frame.ours and not _is_the_subjects(question, passage, claim, record):
        return None
    look = _look(frame, claim, record, passage, clause, event)
    if look is None:
        return None
    point = _point(frame, Finding(look, Event.LESSER if look.is_lesser else event))
    if point is None or (point.side is Side.FAILED and not _may_count_against(frame, claim, point)):
        return None
    return Sighting(claim, record, point)


def _event(clause: str, language: str, dated: date | None) -> Event | None:
    def says(name: str) -> bool:
        return has(name, clause, language)

    if any(map(says, ("doubtful", "paperwork", "looking_back", "rival"))):
        return None
    if says("not_carried_out"):
        return None if says("denial") else Event.CANCELLED if says("cancelled") else Event.PUT_OFF
    if language == LANGUAGE:
        ahead, done = find_deed(clause) is not None or says("ahead"), in_the_past(clause)
    else:
        ahead, done = says("future"), says("past")
    if says("not_done"):
        return None if ahead else Event.NOT_DONE
    if says("denial") or (ahead and done):
        return None
    periods = [m.period for m in dates_in(clause, language, dated, ahead=False)]
    if ahead or any(dated and period and period.first > dated for period in periods):
        return None if done else Event.AHEAD
    return Event.DONE if done else None


def _is_the_thing(claim: Gist, record: Gist, event: Event, *, counts: bool) -> bool:
    """It has all the claim's names and its deed, and does not open with some other thing."""
    if not claim.names <= record.everything:
        return False
    is_setback = event in (Event.CANCELLED, Event.PUT_OFF)
    deeds, others = claim.deeds - {"reach"}, record.deeds - {"reach"}
    if deeds != others and not ((is_setback and not others) or (counts and not deeds)):
        return False
    if claim.is_lesser and not record.is_lesser:
        return False
    known = [term for term in claim.head if is_in_glossary(term)]
    if known and not shared(known, record.terms):
        return False
    odd = (set(claim.terms) - record.everything, record.head - claim.everything)
    if not counts and all(any(map(is_in_glossary, terms)) for terms in odd):
        return False  # a bus depot is not a freight depot
    if not known and not shared(claim.terms, record.terms):
        return bool(claim.names and claim.terms) and not any(map(is_in_glossary, record.head))
    return counts or bool(shared(record.head, claim.terms))


def _is_the_subjects(question: Question, passage: Passage, claim: Gist, record: Gist) -> bool:
    """The subject must be the doer, with no other name before the verb."""
    language, subject = record.language, subject_pattern(question.subject)
    doer = before_the_deed(record.undated, language)
    if (names_in(subject.sub("it", doer), language) & record.names) - claim.everything:
        return False
    if named := subject.search(record.undated):
        before = record.undated[: named.start()]
        return not deeds_in(before, language) or has("agent", before, language)
    is_ours = has("first_person", record.undated, language) or shared(
        claim.head, terms_in(doer, language)
    )
    return passage.relation is not Relation.INDEPENDENT and bool(is_ours)


def _look(
    frame: Frame, claim: Gist, record: Gist, passage: Passage, clause: str, event: Event
) -> Look | None:
    ahead, said_on = event in (Event.AHEAD, Event.PUT_OFF), frame.question.said_on
    mentions = dates_in(clause, record.language, passage.dated, ahead=ahead)
    if len(mentions) > 1 and event is not Event.PUT_OFF:
        return None  # which date is the deed's would be a guess
    when, seen = mentions[-1].period if mentions else None, passage.dated
    if when and event is Event.DONE:
        when = Period(when.first, min(when.last, max(seen or date.max, when.first)))
        if mentions[-1].link in ("by", "before", "until"):
            seen, when = when.last, None
    if event is Event.NOT_DONE:
        seen = when.first if when and seen and when.first < seen else seen
        when = None
    if frame.looks_ahead and (
        seen is None or min(seen, when.last if when else seen) < (said_on or date.min)
    ):
        return None
    alike = [
        a for a in record.amounts if frame.quantity and _is_alike(frame.quantity, claim, a, record)
    ]
    found = shared(claim.everything, record.everything)
    return Look(
        passage,
        # The English rules that read a clause must not be given another language.
        clause="",
        naming="",
        event=event,
        is_the_deed=True,
        coverage=len(found) / max(len(claim.everything), 1),
        direct=len(shared(claim.terms, record.terms)) / max(len(claim.terms), 1),
        focus=len(found) / max(len(record.everything), 1),
        when=when,
        seen=seen,
        is_lesser=record.is_lesser and not claim.is_lesser,
        amount=replace(alike[0], units=()) if len(alike) == 1 else None,
    )


def _is_alike(claimed: Quantity, claim: Gist, recorded: Quantity, record: Gist) -> bool:
    ours, theirs = (
        set(amount.units) & _CURRENCIES
        or terms_in(amount.text[len(amount.figure) :], gist.language)
        for amount, gist in ((claimed, claim), (recorded, record))
    )
    return claimed.is_change == recorded.is_change and bool(shared(ours, theirs))


def _point(frame: Frame, finding: Finding) -> Point | None:
    if frame.looks_ahead:
        return plan_point(frame, finding)
    look, claimed, said_on = finding.look, frame.quantity, frame.question.said_on
    if finding.event is not Event.DONE or look.passage.relation is not Relation.INDEPENDENT:
        return None
    if frame.period:
        fits = look.when is not None and frame.period.holds(look.when)
    else:
        day = look.when.last if look.when else look.seen
        fits = bool(said_on and day and abs(day - said_on) <= _SAME_TIME)
    if not fits:
        return None
    if claimed is None:
        when = f" {spell_period(look.when)}" if look.when else ""
        return Point(finding, Grade(Verdict.TRUE), say("confirmed", when=when))
    if look.amount is None:
        return None
    verdict = grading.grade_number(
        claimed=claimed.value, recorded=look.amount.value, bound=claimed.bound
    )
    is_exact = look.amount.bound in (Bound.EXACT, Bound.ABOUT)
    if verdict is not Verdict.TRUE and not (
        is_exact and frame.period and look.when == frame.period
    ):
        return None
    figures = {"claimed": claimed.text, "recorded": look.amount.text}
    return Point(finding, Grade(verdict), say(f"amount_{verdict}", **figures))


def _may_count_against(frame: Frame, claim: Gist, point: Point) -> bool:
    """The glossary alone must show that it is this very thing, with little else beside it."""
    look, due = point.finding.look, frame.question.due
    language = look.passage.language or LANGUAGE
    if look.direct < _COVERAGE_AGAINST or look.focus < _FOCUS_AGAINST:
        return False
    if look.amount:
        if any(map(_SPLIT_YEAR.search, (frame.question.quote, look.passage.quote))):
            return False  # a financial year's total is not a calendar year's
        is_whole = not has("scope_words", look.passage.quote, language)
        return look.focus == 1 and is_whole and (not due or _is_the_total(frame, claim, look))
    is_soon = bool(due and look.seen and look.seen - due <= _STILL_THE_PLAN)
    # A later plan or launch with anything more in it may be the next of its kind.
    may_recur = look.event in (Event.AHEAD, Event.DONE)
    return bool(claim.names and claim.deeds) and is_soon and (look.focus == 1 or not may_recur)


def _is_the_total(frame: Frame, claim: Gist, look: Look) -> bool:
    """What was done in one month or year may be only a part of what was promised by its end."""
    question, passage = frame.question, look.passage
    language = passage.language or LANGUAGE
    if any(m.link == "by" for m in dates_in(passage.quote, language, passage.dated, ahead=False)):
        return True
    stated = dates_in(question.quote, claim.language, question.said_on, ahead=True)
    return look.when is not None and (
        look.when.first <= (question.said_on or date.min)
        or any(mention.period == look.when and not mention.link for mention in stated)
    )
