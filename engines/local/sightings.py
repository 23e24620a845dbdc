"""All that a passage may show of a claim, by a reader's labels and marks, and how sure each is."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from engines.interface import Passage, Question
from engines.local.amounts import amounts
from engines.local.events import events
from engines.local.naming import is_a_trend
from engines.local.periods import Dating
from engines.local.readers import CLOSE, Answer
from engines.rules.language.dates import find_dates
from engines.rules.language.figures import find_figures
from engines.rules.language.lexicon import has
from method.answers import Side
from method.grading import last_day_of_grace
from method.outcomes import grade
from method.periods import day
from method.readings import Reading, Shows
from method.statements import Kind
from method.subjects import Relation
from method.terms import PER_CENT, Shape, Terms, Timing

_FAINT = 0.05
# Unless a passage says so, a plan does not slip by many times the notice that it gave.
_SHORT_SLIP, _SLIP_TIMES = timedelta(days=90), 3


@dataclass(frozen=True)
class Sighting:
    """`side` is where this reading alone would leave the claim."""

    reading: Reading
    sureness: float
    side: Side | None


def sightings(
    question: Question, terms: Terms, number: int, passage: Passage, answer: Answer
) -> list[Sighting]:
    year_end = None if terms.kind is Kind.PREDICTION else question.subject.year_end
    dating = Dating(passage, answer, year_end)
    blank = Reading(number, Shows.IN_PLACE, passage.dated)
    found = list(events(question, terms, blank, dating))
    if terms.figure:
        # Only a figure settles a figure, but a target may be called met, or a fact be denied.
        if terms.kind is Kind.FACTUAL:
            found = [each for each in found if each[0].shows is Shows.CONTRADICTED]
        elif terms.kind is Kind.PREDICTION or terms.timing is Timing.OVER:
            found = []
        found += amounts(question, terms, terms.figure, blank, dating)
    whole = replace(terms, parts=())
    seen = [
        Sighting(reading, sureness, grade(whole, [reading]).verdict.side)
        for reading, sureness in found
        if sureness >= _FAINT
    ]
    return [each for each in seen if _can_show(question, terms, passage, each)]


def _can_show(question: Question, terms: Terms, passage: Passage, seen: Sighting) -> bool:
    reading, period = seen.reading, terms.period
    if terms.kind is Kind.FACTUAL:
        # Where the subject seems to contradict itself, it is speaking of another part or time.
        return not (passage.relation is Relation.OWN and seen.side is Side.FAILED)
    if _is_one_year_of_several(terms, seen):
        return False
    if reading.figure or terms.shape is Shape.STATE or not period:
        return True
    if terms.kind is Kind.PROMISE:
        return seen.side is not Side.FAILED or _may_be_a_slip(question, terms, passage, reading)
    if not is_a_trend(question, terms):
        is_said = any(has(name, passage.quote) for name in ("cancelled", "put_off", "not_done"))
        return is_said if seen.side is Side.FAILED else reading.when is not None
    # Markets rise and fall again and again, so only the period that was forecast counts.
    if reading.shows in (Shows.PLANNED, Shows.NOT_YET):
        return seen.side is None
    return period.overlaps(reading.when or day(reading.dated or date.min))


def _is_one_year_of_several(terms: Terms, seen: Sighting) -> bool:
    """What was done in its last year does not show that a count which builds up fell short."""
    when, figure = seen.reading.when, terms.figure
    if not (when and figure and terms.said_on) or figure.unit or terms.timing is not Timing.BY:
        return False
    return seen.side is Side.FAILED and when.days > 300 and when.first > terms.said_on


def _may_be_a_slip(question: Question, terms: Terms, passage: Passage, reading: Reading) -> bool:
    """A later date may be that of the next of its kind, or of another step in the same plan."""
    due, said_on = terms.due or date.max, terms.said_on or date.min
    if reading.shows is Shows.CANCELLED:
        # Long after it was due, what is called off may well have been delivered.
        is_timely = (reading.dated or date.max) <= last_day_of_grace(due)
        return is_timely or has("cancelled", passage.quote)
    if has("put_off", passage.quote) or has("has_not", passage.quote):
        return True
    given = find_dates(question.quote, terms.said_on, ahead=True)
    if reading.when and any(mention.period == reading.when for mention in given):
        return False
    return (reading.earliest or due) - due <= max(_SHORT_SLIP, _SLIP_TIMES * (due - said_on))


def may_give_the_figure(question: Question, terms: Terms, passage: Passage) -> bool:
    """Whether any of its figures would count, if a reader took it for the claim's quantity."""
    for mention in find_figures(passage.quote):
        marks = dict.fromkeys(CLOSE.marks, 0.0) | {"recorded": 1.0}
        answer = Answer(dict.fromkeys(CLOSE.labels, 0.0), ((mention.start, mention.end, marks),))
        for seen in sightings(question, terms, 1, passage, answer):
            when, period = seen.reading.when, terms.period
            is_a_quarter = (
                when and period and when.days < 100 < period.days and period.overlaps(when)
            )
            if seen.side or (is_a_quarter and mention.figure.unit == PER_CENT):
                return True
    return False
