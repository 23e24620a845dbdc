"""Telling one promise made twice from two promises. In doubt, they are two."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import lru_cache

from engines.interface import Question
from engines.rules.language.dates import firm_dates, without_dates
from engines.rules.language.lexicon import has, pattern, words
from engines.rules.language.names import mentions_subject
from engines.rules.language.numbers import Quantity
from engines.rules.language.terms import stem, stems_of
from engines.rules.linking.moves import Terms
from engines.rules.linking.things import (
    ENDS,
    MAKES,
    OPENS,
    Thing,
    each_named_in,
    is_one_thing,
    named_in,
    telling_stems,
    thing_of,
    topic_of,
)
from engines.rules.reading.frames import Frame
from engines.rules.reading.framing import frames_of
from method import periods
from method.grading import Bound
from method.periods import Period
from method.statements import Kind

# How long after its date a promise can be made again, and still be taken for the same one.
LATELY = timedelta(days=90)
LONGEST_SILENCE = timedelta(days=3 * 366)


@dataclass(frozen=True)
class Promise:
    """`is_deadline` is for "by 2031", as against "in 2031"."""

    question: Question
    frames: tuple[Frame, ...]
    things: tuple[Thing, ...]
    terms: Terms
    is_deadline: bool

    @property
    def amount(self) -> Quantity | None:
        return _amount(self.frames[0])

    @property
    def stages(self) -> frozenset[str]:
        return frozenset().union(*(thing.stages for thing in self.things))

    @property
    def topic(self) -> frozenset[str] | None:
        """What a promise that names little is about. Empty for the subject's own launch."""
        question = self.question
        is_bare = self.frames[0].ours and not self.things[0].terms
        if is_bare and mentions_subject(question.quote, question.subject):
            return frozenset()
        return topic_of(question.title, question.subject)

    @property
    def is_own_launch(self) -> bool:
        return self.topic == frozenset() and has("names_a_launch", self.question.quote)

    @property
    def may_recur(self) -> bool:
        """Whether it is of a sort that is kept, and then promised afresh."""
        return self.is_one_of_a_series or not all(map(_is_done_once, self.frames, self.things))

    @property
    def is_one_of_a_series(self) -> bool:
        return has("recurring", without_dates(self.question.quote))


def same_promise(one: Question, other: Question) -> bool:
    if one.kind is not Kind.PROMISE or other.kind is not Kind.PROMISE:
        return False
    ours, theirs = promise_of(one), promise_of(other)
    return ours.stages == theirs.stages and is_one_matter(ours, theirs)


@lru_cache(maxsize=2048)
def promise_of(question: Question) -> Promise:
    frames = frames_of(
        replace(question, restatement=pattern("lateness").sub("", question.restatement))
    )
    when, is_deadline = _when(question)
    amount = _amount(frames[0])
    things = tuple(_thing(frame) for frame in frames)
    softened = has("soft_hedge", question.quote)
    terms = Terms(
        when=when,
        amount=amount.value if amount else None,
        is_ceiling=amount is not None and amount.bound is Bound.AT_MOST,
        firm=False if softened else None if has("hedge", question.quote) else True,
        is_early_stage=any(thing.stages for thing in things),
    )
    return Promise(question, frames, things, terms, is_deadline)


def is_one_matter(one: Promise, other: Promise) -> bool:
    """Whether two promises are of one deed, done to one thing on one occasion, at any stage."""
    if len(one.things) != len(other.things):
        return False
    if one.frames[0].is_refraining != other.frames[0].is_refraining:
        return False
    pairs = zip(one.things, other.things, strict=True)
    if not all(a.deed == b.deed and is_one_thing(a, b) for a, b in pairs):
        return False
    earlier, later = sorted((one, other), key=_order)
    return _is_one_occasion(earlier, later) and _is_named_well_enough(earlier, later)


def is_amended_by(promise: Promise, notice: Promise) -> bool:
    """For an update notice on the promise's own page, which need not name the thing in full."""
    if len(promise.things) > 1 or promise.amount or notice.amount:
        return False
    thing, frame, question = promise.things[0], notice.frames[0], notice.question
    if frame.is_refraining or promise.frames[0].is_refraining:
        return False
    topic = topic_of(promise.question.title, question.subject) or frozenset()
    verb, text = named_in("" if frame.ours else frame.doer, frame.verb, frame.rest)
    parts = (thing_of(verb, t, t, question.subject, amount=None) for t in each_named_in(text))
    return any(
        (part.deed, part.stages, part.labels) == (thing.deed, thing.stages, thing.labels)
        and part.noun in thing.terms
        and part.terms <= thing.around
        and part.terms & topic
        and thing.noun in part.terms | topic
        for part in parts
    )


def _is_done_once(frame: Frame, thing: Thing) -> bool:
    if thing.noun in stems_of("periodic_things") and not thing.labels:
        return False
    if thing.deed == ENDS or frame.verb in words("once_verbs"):
        return True
    if thing.deed not in (OPENS, MAKES) and thing.deed not in map(stem, words("changing_verbs")):
        return False
    text = pattern("particle_first").sub("", frame.rest) if frame.ours else frame.doer
    is_bare = not frame.verb or not thing.terms or not frame.ours
    return bool(is_bare or thing.names or thing.labels) or has("the_one", text)


def _is_one_occasion(earlier: Promise, later: Promise) -> bool:
    first, second = earlier.question.due, later.question.due
    if ours := earlier.amount or later.amount:
        if not (earlier.amount and later.amount and ours.measures_same_as(later.amount)):
            return False
        if first == second:
            return True
    elif later.terms.keeps_date_of(earlier.terms):
        return True
    if not (first and second and earlier.question.said_on and later.question.said_on):
        return False
    if earlier.is_one_of_a_series or later.is_one_of_a_series or earlier.frames[0].is_refraining:
        return False
    if ours:
        return _is_one_target(earlier, later)
    if earlier.may_recur or later.may_recur:
        # Only a change of weeks, made beforehand, can't be next time's date.
        return abs(second - first) <= LATELY and later.question.said_on < first
    return _gap(earlier, later) <= LONGEST_SILENCE


def _is_one_target(earlier: Promise, later: Promise) -> bool:
    """An amount for another period is another goal, and so is a step on the way to a larger one."""
    first, second = earlier.terms.when, later.terms.when
    if not (first and second and earlier.is_deadline and later.is_deadline):
        return False
    if earlier.terms.amount == later.terms.amount:
        return _gap(earlier, later) <= -LATELY
    retreats = later.terms.offers_less_than(earlier.terms) and second.last > first.last
    return retreats and _gap(earlier, later) <= -LATELY


def _is_named_well_enough(earlier: Promise, later: Promise) -> bool:
    """A bare "the form" or "Launch: 3 May" means one thing only for a while, or on one topic."""
    pairs = list(zip(earlier.things, later.things, strict=True))
    labelled = not (earlier.frames[0].verb and later.frames[0].verb)
    if all(a.is_distinct and b.is_distinct for a, b in pairs):
        return True
    if _gap(earlier, later) > LATELY or not (earlier.question.said_on and later.question.said_on):
        return False
    if all(a.terms for a, _ in pairs) and not labelled:
        return not any(has("one_of_many", p.frames[0].rest) for p in (earlier, later))
    staged = all(has("names_a_launch", p.question.quote) for p in (earlier, later))
    named = staged or all(a.terms for a, _ in pairs)
    return named and earlier.topic is not None and earlier.topic == later.topic


def _gap(earlier: Promise, later: Promise) -> timedelta:
    """How long after the earlier fell due the later was made. Negative if it was made before."""
    due = earlier.question.due or earlier.question.said_on
    return later.question.said_on - due if later.question.said_on and due else timedelta()


def _order(promise: Promise) -> tuple[date, date]:
    return promise.question.said_on or date.max, promise.question.due or date.max


def _thing(frame: Frame) -> Thing:
    question = frame.question
    verb, text = named_in("" if frame.ours else frame.doer, frame.verb, frame.rest)
    if frame.verb and frame.topic and not telling_stems(text):
        text = f"{without_dates(frame.topic)}, {text}"
    return thing_of(verb, text, question.quote, question.subject, amount=_amount(frame))


def _amount(frame: Frame) -> Quantity | None:
    """The word "zero" in "net zero" is part of a name."""
    return frame.quantity if frame.quantity and frame.quantity.value else None


def _when(question: Question) -> tuple[Period | None, bool]:
    """The whole period that was named, of which the due date is only the last day."""
    due = question.due
    if due is None:
        return None, False
    for mention in firm_dates(question.quote, question.said_on, ahead=True):
        if mention.period and mention.period.last == due:
            return mention.period, mention.link in ("by", "before")
    # The date came from a heading or a title. Take the widest period that could end on that day.
    if (due + timedelta(days=1)).day != 1:
        return periods.day(due), False
    return periods.months(due.year, 1 if due.month == 12 else due.month, due.month), False
