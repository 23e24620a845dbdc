"""Whether a sentence says that the very thing that was promised has been done."""

from dataclasses import replace
from datetime import date, timedelta

from engines.rules.language import verbs
from engines.rules.language.clauses import first_verb, split_clauses
from engines.rules.language.dates import firm_dates
from engines.rules.language.lexicon import has, pattern, words
from engines.rules.language.names import mentions_subject, subject_pattern
from engines.rules.language.numbers import find_quantities
from engines.rules.language.sentences import Sentence
from engines.rules.linking.moves import Terms
from engines.rules.linking.promises import LATELY, LONGEST_SILENCE, Promise
from engines.rules.linking.things import (
    MAKES,
    OPENS,
    Thing,
    each_named_in,
    is_one_thing,
    named_in,
    thing_of,
)
from engines.rules.reading.deeds import past_deed, plain, unannounced, without_scene
from engines.rules.reading.events import Event, read_event
from engines.rules.reading.restating import restate
from method.periods import Period, day
from sources.pages import Role

_A_YEAR = timedelta(days=366)


def delivered_in(promise: Promise, sentence: Sentence, *, since: date, due: date) -> Period | None:
    """When it was done, if the sentence says so. It was promised on `since`, last for `due`."""
    if len(promise.things) > 1 or promise.frames[0].is_refraining or sentence.dated is None:
        return None
    text = restate(_in_plain_case(sentence), promise.question.subject, title="", due=None)
    text = text if sentence.text.endswith(".") else text.removesuffix(".")
    if sentence.text.endswith("?") or has("hearsay", text) or has("partly", text):
        return None
    for clause in split_clauses(text):
        event = read_event(promise.frames[0], clause, text, sentence.dated)
        is_news = event is Event.DONE or (event is Event.IN_PLACE and has("now_in_place", clause))
        if is_news and not has("denial", clause) and _is_the_thing(promise, clause, sentence):
            dates = firm_dates(sentence.text, sentence.dated, ahead=False)
            when = next((m.period for m in dates if m.period), day(sentence.dated))
            if when.last >= since and when.first <= min(sentence.dated, _latest(promise, due)):
                return when
    return None


def _latest(promise: Promise, due: date) -> date:
    """After this day, the same words may well tell of something else."""
    if promise.may_recur or promise.amount:
        return due + LATELY
    return due + (LONGEST_SILENCE if promise.things[0].is_distinct else _A_YEAR)


def _in_plain_case(sentence: Sentence) -> Sentence:
    """A headline's capitals hide its verb."""
    first, *rest = sentence.text.split(" ")
    if sentence.block.role is not Role.HEADING or has("heralding", first):
        return sentence
    lowered = (word.lower() if word.istitle() and verbs.is_known(word) else word for word in rest)
    return replace(sentence, text=" ".join((first, *lowered)))


def _is_the_thing(promise: Promise, clause: str, sentence: Sentence) -> bool:
    promised, subject = promise.things[0], promise.question.subject
    verb, text = _deed_in(clause, promise)
    arrives = any(has(name, clause) for name in ("in_place", "full_stage", "went_live"))
    if verb in words("light_verbs") and verb != promise.frames[0].verb and not arrives:
        return False
    amount = next(iter(find_quantities(text)), None)
    if promise.amount:
        if amount is None or not amount.measures_same_as(promise.amount):
            return False
        if Terms(amount=amount.value).offers_less_than(promise.terms):
            return False
    elif amount:
        return False
    if not promised.terms and not _is_own_launch(promise, sentence):
        return False
    if not promised.is_distinct and has("one_of_many", text):
        return False
    whole = thing_of(verb, text, clause, subject, amount=amount)
    parts = (thing_of(verb, part, part, subject, amount=amount) for part in each_named_in(text))
    return _fulfils(whole, promised) and any(is_one_thing(promised, p) for p in (whole, *parts))


def _is_own_launch(promise: Promise, sentence: Sentence) -> bool:
    staged = has("full_stage", sentence.text) or has("lesser_stage", sentence.text)
    return (
        staged
        and promise.is_own_launch
        and mentions_subject(sentence.text, promise.question.subject)
    )


def _fulfils(done: Thing, promised: Thing) -> bool:
    """What has opened has been built, but not the other way round."""
    deeds = done.deed == promised.deed or (done.deed, promised.deed) == (OPENS, MAKES)
    return deeds and done.stages == promised.stages


def _deed_in(clause: str, promise: Promise) -> tuple[str, str]:
    subject = promise.question.subject
    if herald := pattern("heralding").match(clause):
        heralded = verbs.base(herald[0]) or ""
        # A version is announced when it is out. Anything else may be announced as a plan.
        is_version = any(label[0].isdigit() for label in promise.things[0].labels)
        return "" if is_version else heralded, clause[herald.end() :].strip()
    text = unannounced(plain(clause).lstrip(" :"), subject)
    verb = first_verb(text)
    if verb is None:
        return "mention", text
    deed = without_scene(past_deed(text, verb), subject)
    doer = "" if subject_pattern(subject).fullmatch(deed.doer) else deed.doer
    # To announce the release of a thing is to release it. To announce the thing may not be.
    told = deed.verb == "announce" and pattern("act_of").match(deed.rest)
    return named_in(doer, "" if told else deed.verb, deed.rest)
