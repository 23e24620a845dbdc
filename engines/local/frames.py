"""A claim taken apart into what a judge must look for: the thing, its stage, number and date."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from engines.interface import Question
from engines.local import verbs
from engines.local.clauses import Deed, find_deed, first_verb
from engines.local.dates import find_dates, without_dates
from engines.local.facts import reports_deed
from engines.local.keys import Keys, keys_of
from engines.local.lexicon import has, pattern, words
from engines.local.names import mentions_subject, subject_pattern
from engines.local.numbers import Quantity, find_quantities
from engines.local.plans import planning_clause
from engines.local.restating import split_topic
from engines.local.terms import stems
from method.grading import Bound
from method.periods import Period
from method.statements import Kind

_FEWEST_CORE_WORDS = 2
_ENOUGH_TO_GO_ON = 3
_TARGET_REACH = 60


@dataclass(frozen=True)
class Frame:
    """One thing that a claim asserts, with its dates left out.

    A plan is `doer` + `verb` + `rest`; a fact, or a timetable entry, has only `rest`.
    `ours` says that the doer is the subject itself.
    """

    question: Question
    doer: str
    verb: str
    rest: str
    ours: bool
    keys: Keys
    topic: str = ""
    quantity: Quantity | None = None
    period: Period | None = None  # that a fact is about
    is_deed: bool = True
    is_refraining: bool = False  # a promise not to do, or to go on doing

    @property
    def looks_ahead(self) -> bool:
        return self.question.kind is not Kind.FACTUAL

    @property
    def ends_something(self) -> bool:
        named = {verbs.base(word) for word in (self.verb, *self.rest.split()[:4])}
        return bool(named & words("ending_verbs")) or has("ending", f"{self.verb} {self.rest}")

    def said(self, who: str = "") -> str:
        """The claim as a thing that has happened."""
        if not self.verb:
            return self.rest if not self.looks_ahead else f"{self.rest} has been achieved"
        if self.verb == "be":
            passive = verbs.is_past(self.rest.split(" ", 1)[0])
            return self._with_doer(who, "was" if passive else "is")
        return self._with_doer(who, verbs.past(self.verb))

    def denied(self, who: str = "") -> str:
        if not self.verb:
            return (
                f"{self.rest} has not happened"
                if self.looks_ahead
                else f"It is not true that {self.rest}"
            )
        return self._with_doer(who, "is not" if self.verb == "be" else f"did not {self.verb}")

    def planned(self, who: str = "") -> str:
        return self._with_doer(who, f"will {self.verb}") if self.verb else f"{self.rest} is planned"

    def _with_doer(self, who: str, verb: str) -> str:
        return f"{who if self.ours and who else self.doer} {verb} {self.rest}".strip()


@lru_cache(maxsize=256)
def frames_of(question: Question) -> tuple[Frame, ...]:
    """One frame, or one for each part of a promise to do two things."""
    text, topic = split_topic(question.restatement)
    if question.kind is Kind.FACTUAL:
        return (_fact(question, text, topic),)
    clause = planning_clause(text, question.said_on)
    lasting = any(m.link == "until" for m in find_dates(clause, question.said_on, ahead=True))
    deed = _deed(_plain(_up_to_next_plan(clause, question), question), question)
    refrains = lasting or deed.negated or has("keeping", deed.verb)
    parts = [_plan(question, part, topic) for part in _parts(deed)]
    shared = set.intersection(*(set(part.keys.weights) for part in parts))
    return tuple(
        replace(part, keys=part.keys.told_apart_from(shared), is_refraining=refrains)
        for part in parts
    )


def _up_to_next_plan(clause: str, question: Question) -> str:
    """In "to test it by May and ship it in June", the due date is the first deed's alone."""
    for mention in find_dates(clause, question.said_on, ahead=True):
        second = pattern("second_deed").match(clause, mention.end)
        if second and find_deed(clause[: mention.start]) and verbs.is_plain(second["verb"]):
            return clause[: mention.end]
    return clause


def _plain(clause: str, question: Question) -> str:
    text = pattern("aside").sub("", without_dates(clause).rstrip(".!"))
    text = re.sub(r" \((?:[^()]*)\)", "", text)
    return pattern("opening").sub("", text)


def _deed(text: str, question: Question) -> Deed:
    deed = find_deed(text)
    if deed is None:
        return _timetabled(_viewed(text, question))
    doer = _viewed(deed.doer + " ", question).strip() or deed.doer
    *earlier, doer = doer.split(", ")
    if doer in ("which", "that") and earlier:
        doer = pattern("last_thing").sub("", earlier[-1])
    rest = deed.rest
    # "The feature that we will add is X"
    if rest.startswith(("is ", "are ")) and mentions_subject(doer, question.subject):
        doer, rest = question.subject.name, rest.split(" ", 1)[1]
    return replace(deed, doer=doer, rest=_core(rest))


def _viewed(text: str, question: Question) -> str:
    """What is left once "Acme expects that" is taken off the front."""
    as_we = subject_pattern(question.subject).sub("it", text, count=1)
    view = pattern("viewing").match(as_we)
    return as_we[view.end() :] if view else text


def _timetabled(text: str) -> Deed:
    """A plan with no future form: "Launch: May", "the launch is planned", "the lease ends"."""
    planned = pattern("timetabled").search(text)
    verb = first_verb(text)
    if planned and planned.start():
        thing = text[: planned.start()].strip(" ,").rsplit(", ", 1)[-1]
        return Deed(thing, "", "be", "released") if planned["release"] else Deed("", "", "", thing)
    if wished := re.search(rf"{pattern('expecting').pattern} (.+)", text, re.IGNORECASE):
        return Deed("", "", "", _core(wished[1]))
    if verb and (plain := verbs.base(verb.group())):
        return Deed(text[: verb.start()].strip(), "", plain, _core(text[verb.end() :].strip()))
    return Deed("", "", "", text.strip(" ,:–—-"))


def _core(rest: str) -> str:
    for cut in pattern("explaining").finditer(rest):
        if len(stems(rest[: cut.start()])) >= _FEWEST_CORE_WORDS:
            return rest[: cut.start()]
    return rest


def _parts(deed: Deed) -> list[Deed]:
    rest = deed.rest
    second_deed = pattern("second_deed").search(rest)
    if deed.verb and second_deed and verbs.is_plain(second_deed["verb"]):
        following = replace(deed, verb=second_deed["verb"], rest=rest[second_deed.end() :])
        first_deed = replace(deed, rest=rest[: second_deed.start()])
        leans = has("pointing", following.rest.split(" ", 1)[0]) or not stems(first_deed.rest)
        return [deed] if leans else [first_deed, following]
    both = pattern("both").match(rest)
    if not both or not deed.verb:
        return [deed]
    first, second = (part for part in both.groups() if part)
    tail = pattern("shared_tail").search(second)
    first += tail.group() if tail and not has("shared_tail", first) else ""
    return [replace(deed, rest=first), replace(deed, rest=second)]


def _plan(question: Question, deed: Deed, topic: str) -> Frame:
    left = subject_pattern(question.subject).sub("", deed.doer)
    ours = (
        bool(deed.verb)
        and (not stems(left) or has("undertaker", left))
        and not _has_unnamed_doer(deed)
    )
    doer = question.subject.name if ours else deed.doer
    rest = deed.rest
    topic = _topic_if_needed(f"{doer} {deed.verb} {rest}", topic, question)
    if topic and _has_unnamed_doer(deed):
        doer = topic[: verb.start()].strip() if (verb := first_verb(topic)) else topic
    text = f"{'' if ours else doer} {deed.verb} {rest}"
    keys = keys_of(text, question.subject, topic=topic)
    target = next((q for q in find_quantities(rest) if q.start < _TARGET_REACH), None)
    if target and target.bound is Bound.EXACT and question.kind is Kind.PROMISE:
        lowers = deed.verb in words("lowering_verbs") and not target.is_change
        target = replace(target, bound=Bound.AT_MOST if lowers else Bound.AT_LEAST)
    return Frame(question, doer, deed.verb, rest, ours, keys.without(target), topic, target)


def _topic_if_needed(text: str, topic: str, question: Question) -> str:
    """The page's title stands in only where "it" or "this service" leaves the thing unnamed."""
    leans = has("pointing", text) or text.split(" ", 1)[0].lower() in words("stand_ins")
    return topic if leans and keys_of(text, question.subject).mass < _ENOUGH_TO_GO_ON else ""


def _has_unnamed_doer(deed: Deed) -> bool:
    return deed.doer.lower() in words("stand_ins")


def _fact(question: Question, text: str, topic: str) -> Frame:
    periods = [m.period for m in find_dates(text, question.said_on, ahead=False) if m.period]
    text = _plain(text, question)
    deed = reports_deed(question.quote)
    if told := pattern("telling").search(text):
        text = text[told.end() :] if told["that"] else _announced(text, told)
    quantities = find_quantities(text)
    quantity = next((q for q in quantities if re.search(r"\d|illion", q.text)), None)
    if quantity is None and (verb := first_verb(text)):
        text = text[: verb.end()] + " " + _core(text[verb.end() :].strip())
    topic = _topic_if_needed(text, topic, question)
    keys = keys_of(text, question.subject, topic=topic).without(quantity)
    ours = subject_pattern(question.subject).match(text) is not None
    period = periods[0] if periods else None
    return Frame(question, "", "", text, ours, keys, topic, quantity, period, deed)


def _announced(text: str, told: re.Match[str]) -> str:
    """ "Acme is proud to launch X" asserts that Acme launched X."""
    verb = verbs.base(told["verb"]) or told["verb"]
    return f"{text[: told.start()].strip(' ,')} {verbs.past(verb)} {text[told.end() :]}"
