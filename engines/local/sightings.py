"""All that a passage may show of a claim, by a reader's labels and marks, and how sure each is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from engines.interface import Passage, Question
from engines.local.bases import has_the_basis
from engines.local.naming import is_narrower
from engines.local.periods import Dating, fresh
from engines.local.readers import CLOSE, Answer
from engines.rules.language.dates import DateMention, find_dates
from engines.rules.language.figures import FigureMention, find_figures
from engines.rules.language.lexicon import has, pattern, table
from method.answers import Side
from method.figures import compare, same_unit
from method.grading import last_day_of_grace
from method.outcomes import grade
from method.periods import Period, day
from method.readings import Reading, Shows
from method.statements import Kind
from method.subjects import Relation
from method.terms import PER_CENT, Ends, Figure, Shape, Terms, Timing

_FAINT = 0.05
_MARKED = 0.35
_SAME_ORDER = 3  # an amount that is so many times off is far likelier to be another quantity
_UNSAID_PERIOD = 0.86  # of a figure's sureness, where its sentence does not give its period
# Unless a passage says so, a plan does not slip by many times the notice that it gave.
_SHORT_SLIP, _SLIP_TIMES = timedelta(days=90), 5
_LATEST_DATA = timedelta(days=45)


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
    found = list(_events(question, terms, blank, dating))
    if terms.figure:
        # Only a figure settles a figure, but a target may be called met, or a fact be denied.
        if terms.kind is Kind.FACTUAL:
            found = [each for each in found if each[0].shows is Shows.CONTRADICTED]
        elif terms.kind is Kind.PREDICTION or terms.timing is Timing.OVER:
            found = []
        found += _figures(question, terms, terms.figure, blank, dating)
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
    if reading.figure or terms.shape is Shape.STATE or not period:
        return True
    if terms.kind is Kind.PROMISE:
        return seen.side is not Side.FAILED or _may_be_a_slip(question, terms, passage, reading)
    # Markets rise and fall again and again, so only the period that was forecast counts.
    if reading.shows in (Shows.PLANNED, Shows.NOT_YET):
        return seen.side is None or bool(terms.names and has("not_done", passage.quote))
    return period.overlaps(reading.when or day(reading.dated or date.min))


def _may_be_a_slip(question: Question, terms: Terms, passage: Passage, reading: Reading) -> bool:
    """A later date may be that of the next of its kind, or of another step in the same plan."""
    due, said_on = terms.due or date.max, terms.said_on or date.min
    if reading.shows is Shows.CANCELLED:
        # Long after it was due, what is called off may well have been delivered.
        is_timely = (reading.dated or date.max) <= last_day_of_grace(due)
        return is_timely or has("cancelled", passage.quote)
    if has("put_off", passage.quote) or has("not_done", passage.quote):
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


def _events(
    question: Question, terms: Terms, blank: Reading, dating: Dating
) -> Iterator[tuple[Reading, float]]:
    share, past = dating.answer.share, next(iter(dating.marked(ahead=False)), None)
    when = _up_to(past, blank.dated) if past else None
    if terms.shape is Shape.STATE:
        # One passage can show that a thing goes on, but not that it never happened.
        if not has("denial", question.restatement):
            yield replace(blank, when=when), share("new", "done")
        yield replace(blank, shows=Shows.ENDED, when=when), share("against")
        return
    if terms.kind is Kind.FACTUAL:
        yield replace(blank, shows=Shows.DONE, when=when), share("new", "done")
        if _speaks_of_then(terms, blank.dated, when):
            yield replace(blank, shows=Shows.CONTRADICTED), share("against")
        return
    if has("at_present", dating.passage.quote):
        yield blank, share("new", "done")
    elif past and when:
        shows = Shows.IN_PLACE if past.link in ("by", "before", "until") else Shows.DONE
        yield replace(blank, shows=shows, when=when), share("new", "done")
    elif blank.dated and share("new") > share("done"):
        news = fresh(blank.dated, dating.passage.quote)
        yield replace(blank, shows=Shows.DONE, when=news), share("new", "done")
    else:
        yield replace(blank, when=dating.report), share("new", "done")
    plans = [m.period for m in dating.marked(ahead=True) if m.period]
    plans = [period for period in plans if period.last >= (blank.dated or date.max)]
    yield replace(blank, shows=Shows.LESSER, when=when), share("lesser")
    quote = dating.passage.quote
    if plans:
        yield replace(blank, shows=Shows.PLANNED, when=plans[-1]), share("ahead")
    elif has("not_done", quote) and not has("cancelled", quote):
        yield replace(blank, shows=Shows.NOT_YET), share("ahead", "against")
        return
    else:
        yield replace(blank, shows=Shows.NOT_YET), share("ahead")
    if terms.kind is Kind.PROMISE:
        yield replace(blank, shows=Shows.CANCELLED), share("against")
    else:
        yield replace(blank, shows=Shows.CONTRADICTED, when=when or dating.report), share("against")


def _speaks_of_then(terms: Terms, written: date | None, when: Period | None) -> bool:
    """That things were otherwise at another time does not contradict a fact."""
    if not (written and terms.said_on):
        return True
    if when and terms.period:
        return when.overlaps(terms.period)
    return terms.said_on <= written <= last_day_of_grace(terms.said_on)


def _up_to(mention: DateMention, written: date | None) -> Period | None:
    """What has happened lies no later than the page that tells of it."""
    period = mention.period
    if period is None or period.first > (written or date.max):
        return None
    return Period(period.first, min(period.last, written or date.max))


def _figures(
    question: Question, terms: Terms, claimed: Figure, blank: Reading, dating: Dating
) -> Iterator[tuple[Reading, float]]:
    answer = dating.answer
    mentions = [_scaled(m, claimed, dating.passage) for m in find_figures(dating.passage.quote)]
    mentions = [m for m in mentions if same_unit(claimed, m.figure)]
    for mark, shows in (("recorded", Shows.FIGURE), ("forecast", Shows.REVISED)):
        shares = {m: answer.mark(m.start, m.end, mark) for m in mentions}
        for mention, sureness in shares.items():
            if sureness < _FAINT or not _is_comparable(claimed, mention.figure):
                continue
            if not has_the_basis(terms, dating.passage, mention):
                continue
            if is_narrower(question, dating.passage, mention):
                continue
            others = [
                m for m in mentions if m == mention or shares[m] >= max(_MARKED, sureness / 2)
            ]
            when, is_said = dating.of_figure(mention, others, ahead=shows is Shows.REVISED)
            if not is_said and shows is Shows.FIGURE:
                when, sureness = _implied(terms, when, blank.dated), sureness * _UNSAID_PERIOD
            yield replace(blank, shows=shows, when=when, figure=mention.figure), sureness


def _implied(terms: Terms, when: Period | None, written: date | None) -> Period | None:
    """A level with no date is the latest."""
    if when is None and written and terms.timing is not Timing.OVER:
        # Only once the date has passed, or it might stand in for a figure that is still to come.
        return day(written - _LATEST_DATA) if written > (terms.due or date.min) else None
    return when


def _scaled(mention: FigureMention, claimed: Figure, passage: Passage) -> FigureMention:
    """A table gives its scale once, above its rows."""
    scale = " | " in passage.quote and pattern("table_scale").search(
        f"{passage.context} {passage.quote}"
    )
    figure = mention.figure
    if not scale or mention.scale or figure.unit == PER_CENT or abs(claimed.high) < 1000:
        return mention
    power = table("scales")[scale["scale"].lower()]
    low, high = figure.low.scaleb(power), figure.high.scaleb(power)
    words = f"{figure.words} {scale['scale'].lower()}"
    return replace(mention, figure=replace(figure, low=low, high=high, words=words))


def _is_comparable(claimed: Figure, recorded: Figure) -> bool:
    """Not if they differ only in sign, since "a fall of" is easily missed on one side."""
    if claimed.high * recorded.high < 0:
        mirrored = replace(recorded, low=-recorded.high, high=-recorded.low)
        if compare(replace(claimed, ends=Ends.BOTH), mirrored).side is Side.HELD:
            return False
    if claimed.unit == PER_CENT or not claimed.high:
        return True
    ours, theirs = abs(claimed.high), abs(recorded.high)
    return ours <= _SAME_ORDER * theirs and theirs <= _SAME_ORDER * ours
