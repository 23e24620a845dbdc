"""Whether two claims are one, so that only the earlier is scored. In doubt they stay apart."""

from datetime import date
from functools import lru_cache

from engines.interface import Question
from engines.rules.claims import same_claim_across
from engines.rules.language.dates import without_dates
from engines.rules.language.gist import deeds_in
from engines.rules.language.lexicon import LANGUAGE, is_english, pattern
from engines.rules.language.names import proper_names, subject_pattern
from engines.rules.language.terms import stems, stems_of
from engines.rules.reading.restating import split_topic
from method.figures import same_period, same_unit
from method.statements import Kind
from method.terms import Terms, Timing

_SAME_WORDS = 0.8  # of two statements' words, the share that both have
_SAME_DEED = 0.3
_RETURNS_WITHIN = 3 * 366  # days after it was due, in which a promise made again is the same one


def same_claim(one: Question, other: Question) -> bool:
    """They say the same, for the same date."""
    if not (is_english(one.language) and is_english(other.language)):
        return same_claim_across(one, other)
    if (one.kind, one.due) != (other.kind, other.due):
        return False
    ours, theirs = one.terms, other.terms
    if ours and theirs:
        if one.kind is Kind.FACTUAL and ours.period != theirs.period:
            return False
        if _amount(ours) != _amount(theirs) or not _key(ours.thing) & _key(theirs.thing):
            return False
        if set(ours.names) != set(theirs.names):
            return False
    return _restates(one, other)


def same_promise(one: Question, other: Question) -> bool:
    """A figure keeps its period however it is revised. An event may be given another date."""
    ours, theirs = one.terms, other.terms
    if not (is_english(one.language) and is_english(other.language)):
        return same_claim(one, other)
    if not (ours and theirs):  # the hosted engine writes terms only with the test
        return _restates(one, other) and _may_be_one(one, other, is_named=_is_named(one))
    if (ours.shape, ours.stage) != (theirs.shape, theirs.stage):
        return False
    thing = _key(ours.thing)
    if not (thing and thing == _key(theirs.thing) and ours.period and theirs.period):
        return False
    if ours.figure and theirs.figure:
        is_over = Timing.OVER in (ours.timing, theirs.timing)
        coincide = same_period(ours.period, theirs.period) if is_over else ours.due == theirs.due
        return coincide and same_unit(ours.figure, theirs.figure)
    if not _is_same_deed(one, other, thing):
        return bool(ours.names) and ours.period.overlaps(theirs.period)
    return _may_be_one(one, other, is_named=bool(ours.names))


def _is_same_deed(one: Question, other: Question, thing: frozenset[str]) -> bool:
    """By the words that name neither the subject nor the thing. With none, any deed will do."""
    named = thing | _key(" ".join(one.subject.names))
    ours, theirs = (_key(each.restatement) - named for each in (one, other))
    if not (ours and theirs) or _overlap(ours, theirs) >= _SAME_DEED:
        return True
    return bool(deeds_in(one.restatement, LANGUAGE) & deeds_in(other.restatement, LANGUAGE))


def _may_be_one(one: Question, other: Question, *, is_named: bool) -> bool:
    """Only a thing with a name can be told from the next of its kind, once its date has passed."""
    first, second = sorted((one, other), key=lambda question: question.said_on or date.max)
    if one.kind is Kind.PREDICTION or not (first.due and second.said_on):
        return one.due == other.due
    return (second.said_on - first.due).days <= (_RETURNS_WITHIN if is_named else 0)


def _restates(one: Question, other: Question) -> bool:
    said, again = _key(one.restatement), _key(other.restatement)
    return _overlap(said, again) >= _SAME_WORDS and _numbers(said) == _numbers(again)


def _is_named(question: Question) -> bool:
    return bool(proper_names(subject_pattern(question.subject).sub("it", question.restatement)))


def _amount(terms: Terms) -> tuple[object, ...]:
    return (terms.figure.low, terms.figure.high) if terms.figure else ()


@lru_cache(maxsize=50_000)
def _key(text: str) -> frozenset[str]:
    plain = pattern("forecasting").sub(" ", without_dates(split_topic(text)[0]))
    return frozenset(stems(plain)) - stems_of("fillers")


def _numbers(key: frozenset[str]) -> set[str]:
    return {word for word in key if word[0].isdigit()}


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / len(one | other) if one or other else 1.0
