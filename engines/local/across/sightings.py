"""What plain code can read in a passage across languages.

Every judge starts from this. A model is only ever asked whether it is about the same thing.
"""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import lru_cache

from engines.interface import Passage, Question
from engines.rules.claims import claim_of
from engines.rules.language.clauses import find_deed, in_the_past
from engines.rules.language.foreign import dates_in, figure_of, spaced
from engines.rules.language.gist import (
    Gist,
    deeds_in,
    first_deed,
    gist_of,
    is_in_glossary,
    names_in,
    shared,
    terms_in,
)
from engines.rules.language.lexicon import LANGUAGE, has, pattern
from engines.rules.language.names import subject_pattern
from engines.rules.language.numbers import Quantity
from method.answers import Side
from method.outcomes import grade
from method.periods import Period, day
from method.readings import Reading, Shows
from method.subjects import Relation
from method.terms import Ends, Figure, Terms, Timing

_COVERAGE_AGAINST = 0.75
_FOCUS_AGAINST = 0.6
_STILL_THE_PLAN = timedelta(days=730)
_SAME_TIME = timedelta(days=366)
_SPLIT_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d[/–-](?:20)?\d\d(?![\d/-])")
_DELIVERIES = (Shows.DONE, Shows.IN_PLACE)


@dataclass(frozen=True)
class Sighting:
    """`reading` is what the passage shows, if it is about the claim's thing. It has no number."""

    claim: Gist
    record: Gist
    reading: Reading

    @property
    def coverage(self) -> float:
        """The share of the claim's terms that the passage has."""
        return len(shared(self.claim.terms, self.record.terms)) / max(len(self.claim.terms), 1)

    @property
    def focus(self) -> float:
        """The share of the passage's names and terms that are the claim's."""
        found = shared(self.claim.everything, self.record.everything)
        return len(found) / max(len(self.record.everything), 1)


@lru_cache(maxsize=4096)
def sighting_of(question: Question, terms: Terms, passage: Passage) -> Sighting | None:
    """None if the passage can't bear on this claim, whatever a model might make of it."""
    asked = claim_of(question, terms)
    claim, language, text = asked.gist, passage.language or LANGUAGE, spaced(passage.quote)
    most_amounts = 2 if terms.figure and terms.figure.low != terms.figure.high else 1
    is_several = terms.parts or len(claim.deeds) > 1 or len(claim.amounts) > most_amounts
    if asked.is_refraining or is_several:
        return None
    if "?" in text or any(has(n, text, language) for n in ("hearsay", "addressed_to_machine")):
        return None
    clauses = pattern("another_clause", language).split(text)
    clause = max(clauses, key=lambda c: len(shared(claim.everything, terms_in(c, language))))
    record = gist_of(clause, language, question.subject)
    reading = _reading(clause, language, passage.dated)
    if reading is None or not _is_the_thing(claim, record, counts=bool(terms.figure)):
        return None
    if asked.is_ours and not _is_the_subjects(question, passage, claim, record):
        return None
    if not _is_of_its_time(terms, reading, passage):
        return None
    reading = _of_the_claim(terms, claim, record, reading)
    seen = Sighting(claim, record, reading) if reading else None
    return seen if seen and _may_count(question, terms, passage, seen) else None


def _reading(clause: str, language: str, dated: date | None) -> Reading | None:
    shows = _shows(clause, language, dated)
    mentions = dates_in(clause, language, dated, ahead=shows is Shows.PLANNED)
    is_moved = shows is Shows.PLANNED and has("put_off", clause, language)
    if shows is None or (len(mentions) > 1 and not is_moved):
        return None  # with two dates, which is the deed's would be a guess
    if is_moved and mentions and has("at_the_time", clause[mentions[-1].start :], language):
        mentions = dates_in(clause, language, dated, ahead=False)
    when = mentions[-1].period if mentions else None
    if when is None:
        undated = {Shows.DONE: Shows.IN_PLACE, Shows.PLANNED: Shows.NOT_YET}
        return Reading(0, undated.get(shows, shows), dated)
    if shows is Shows.DONE:
        when = Period(when.first, min(when.last, max(dated or date.max, when.first)))
        if mentions[-1].link in ("by", "before", "until"):
            return Reading(0, Shows.IN_PLACE, dated, day(when.last))
    if is_moved and dated and when.last < dated:
        shows = Shows.NOT_YET  # whether it was put off then or until then
    if shows in (Shows.CANCELLED, Shows.NOT_YET) and when.first >= (dated or date.min):
        return Reading(0, shows, dated)  # the date is the plan's
    return Reading(0, shows, dated, when)


def _shows(clause: str, language: str, dated: date | None) -> Shows | None:
    def says(name: str) -> bool:
        return has(name, clause, language)

    if any(map(says, ("doubtful", "paperwork", "looking_back", "rival"))):
        return None
    if says("not_carried_out"):
        return None if says("denial") else Shows.CANCELLED if says("cancelled") else Shows.PLANNED
    if language == LANGUAGE:
        ahead, done = find_deed(clause) is not None or says("ahead"), in_the_past(clause)
    else:
        ahead, done = says("future"), says("past")
    if says("not_done"):
        return None if ahead else Shows.NOT_YET
    if says("denial") or (ahead and done):
        return None
    periods = [m.period for m in dates_in(clause, language, dated, ahead=False)]
    if ahead or any(dated and period and period.first > dated for period in periods):
        return None if done else Shows.PLANNED
    return Shows.DONE if done else None


def _is_the_thing(claim: Gist, record: Gist, *, counts: bool) -> bool:
    """It has all the claim's names and its deed, and does not open with some other thing."""
    if not claim.names <= record.everything:
        return False
    is_setback = has("not_carried_out", record.undated, record.language)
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
    deed = first_deed(record.undated, language)
    doer = record.undated[: deed.start() if deed else 0]
    if (names_in(subject.sub("it", doer), language) & record.names) - claim.everything:
        return False
    if named := subject.search(record.undated):
        before = record.undated[: named.start()]
        return not deeds_in(before, language) or has("agent", before, language)
    is_ours = has("first_person", record.undated, language) or shared(
        claim.head, terms_in(doer, language)
    )
    return passage.relation is not Relation.INDEPENDENT and bool(is_ours)


def _is_of_its_time(terms: Terms, reading: Reading, passage: Passage) -> bool:
    """A plan needs a later record. A fact needs another's word on a deed from the same time."""
    latest, said_on = reading.latest, terms.said_on
    if terms.due:
        days = [each for each in (reading.dated, latest) if each]
        is_dated = reading.dated or (reading.shows is Shows.IN_PLACE and latest)
        return bool(is_dated) and min(days) >= (said_on or date.min)
    if reading.shows not in _DELIVERIES or passage.relation is not Relation.INDEPENDENT:
        return False
    if terms.period:
        return reading.when is not None and terms.period.holds(reading.when)
    return bool(said_on and latest and abs(latest - said_on) <= _SAME_TIME)


def _of_the_claim(terms: Terms, claim: Gist, record: Gist, reading: Reading) -> Reading | None:
    """The deed may have come only as a trial, or with a figure that the claim turns on."""
    if record.is_lesser and not claim.is_lesser:
        is_trial = terms.due and reading.shows in _DELIVERIES
        return replace(reading, shows=Shows.LESSER) if is_trial else None
    if reading.shows not in _DELIVERIES or not (terms.figure or claim.amounts):
        return reading
    alike = [a for a in record.amounts if claim.amounts and _is_alike(claim, a, record)]
    if len(alike) != 1:
        return None
    if terms.figure is None:
        return reading if alike[0].value == claim.amounts[0].value else None
    figure = figure_of(alike[0], falls="lower" in record.deeds)
    when = reading.when or (day(reading.dated) if terms.due and reading.dated else None)
    return replace(reading, shows=Shows.FIGURE, when=when, figure=figure)


def _is_alike(claim: Gist, recorded: Quantity, record: Gist) -> bool:
    """The same unit or counted thing. A change must say which way it went."""
    claimed = claim.amounts[0]
    if claimed.is_change != recorded.is_change:
        return False
    if recorded.is_change and len(record.deeds & {"raise", "lower"}) != 1:
        return False
    ours, theirs = (
        [unit]
        if (unit := figure_of(amount, falls=False).unit)
        else terms_in(amount.text[len(amount.figure) :], gist.language)
        for amount, gist in ((claimed, claim), (recorded, record))
    )
    return bool(shared(ours, theirs))


def _may_count(question: Question, terms: Terms, passage: Passage, seen: Sighting) -> bool:
    """Against a claim, the glossary alone must show this very thing, with little else beside it."""
    reading, due = seen.reading, terms.due
    side = grade(terms, [reading]).verdict.side
    if side is None:
        is_overdue = bool(due and reading.dated and reading.dated >= due)
        return not reading.figure and (is_overdue or reading.shows in (*_DELIVERIES, Shows.LESSER))
    if side is Side.HELD:
        return True
    if seen.coverage < _COVERAGE_AGAINST or seen.focus < _FOCUS_AGAINST:
        return False
    if reading.figure:
        is_whole = seen.focus == 1 and _is_the_whole(question, passage, reading.figure)
        return is_whole and (not due or _is_the_total(terms, passage, reading))
    is_soon = bool(due and reading.dated and reading.dated - due <= _STILL_THE_PLAN)
    # A later plan or launch with anything more in it may be the next of its kind.
    undated, language = seen.record.undated, seen.record.language
    is_setback = has("not_carried_out", undated, language) or has("not_done", undated, language)
    is_named = bool(seen.claim.names and seen.claim.deeds)
    return is_named and is_soon and (seen.focus == 1 or is_setback)


def _is_the_whole(question: Question, passage: Passage, recorded: Figure) -> bool:
    if any(map(_SPLIT_YEAR.search, (question.quote, passage.quote))):
        return False  # a financial year's total is not a calendar year's
    is_a_part = has("scope_words", passage.quote, passage.language or LANGUAGE)
    return recorded.ends is Ends.BOTH and not is_a_part


def _is_the_total(terms: Terms, passage: Passage, reading: Reading) -> bool:
    """What was done in one month or year may be only a part of what was promised by its end."""
    mentions = dates_in(passage.quote, passage.language or LANGUAGE, passage.dated, ahead=False)
    if terms.timing is Timing.OVER or any(mention.link == "by" for mention in mentions):
        return True
    when, period = reading.when, terms.period
    begins = max(terms.said_on or date.min, period.first) if period else date.min
    return when is not None and when.days > 1 and when.first <= begins
