"""A claim taken apart into what a judge must look for: the thing, its stage, number and date."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from engines.interface import Question
from engines.local import verbs
from engines.local.clauses import (
    Deed,
    core_of,
    find_deed,
    first_verb,
    in_the_past,
    main_verb,
    past_examples,
    split_clauses,
)
from engines.local.dates import find_dates, without_dates
from engines.local.facts import reports_deed
from engines.local.keys import Keys, keys_of
from engines.local.lexicon import has, pattern, words
from engines.local.names import leans_on_earlier, mentions_subject, subject_pattern
from engines.local.numbers import Quantity, find_quantities
from engines.local.plans import planning_clause
from engines.local.restating import split_topic
from engines.local.terms import stem, stems
from method.grading import Bound
from method.periods import Period
from method.statements import Kind

_ENOUGH_TO_GO_ON = 3
_LONGEST_LABEL = 8
_TARGET_REACH = 60


@dataclass(frozen=True)
class Frame:
    """One thing that a claim asserts, with its dates left out.

    A deed is `doer` + `verb` + `rest`; another fact, or a timetable entry, has only `rest`.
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
    is_refraining: bool = False  # a promise not to do, or to go on doing

    @property
    def looks_ahead(self) -> bool:
        return self.question.kind is not Kind.FACTUAL

    @property
    def ends_something(self) -> bool:
        named = {verbs.base(word) for word in (self.verb, *self.rest.split()[:4])}
        return bool(named & words("ending_verbs")) or has("ending", f"{self.verb} {self.rest}")

    @property
    def brings_about(self) -> str:
        """The thing that would be there afterwards, if the deed is of that sort."""
        first = self.rest.split(" ", 1)[0]
        if self.ends_something:
            return ""
        if self.verb == "be":
            arrives = verbs.base(first) in words("delivery_verbs") or has("in_place", f"is {first}")
            return self.doer if arrives and not self.ours else ""
        if self.verb in words("delivery_verbs") and self.ours:
            return pattern("act_of").sub("", self.rest)
        if self.verb in words("containing_verbs") or (self.verb == "have" and not self.looks_ahead):
            return self.rest
        return self.rest if self.looks_ahead and not self.verb else ""

    @property
    def takes_away(self) -> str:
        """The thing that would be gone afterwards, if the deed is of that sort."""
        if not self.ends_something:
            return ""
        return (
            self.doer if self.verb == "be" else pattern("ceasing").sub("", self.rest) or self.doer
        )

    @property
    def is_definite(self) -> bool:
        """Whether there is enough to look for. A label must be short, and must name something."""
        spelled = sum(w for key, w in self.keys.weights.items() if not re.search(r"\d", key))
        if self.verb or not self.looks_ahead:
            return self.keys.mass >= 1 or self.quantity is not None
        first = self.rest.split(" ", 1)[0].lower()
        opens_well = first not in words("stop_words") or first in words("before_nouns") - {"and"}
        return opens_well and spelled >= 1 and len(self.keys.order) <= _LONGEST_LABEL

    @property
    def head(self) -> set[str]:
        """The keys of the first noun phrase: "a guide", in "a guide to the new timetable"."""
        thing = self.rest if self.ours or not self.doer else self.doer
        phrase = pattern("phrase_break").split(pattern("act_of").sub("", thing))[0]
        return {key for key in stems(phrase) if not self.keys.is_detail(key)}

    @property
    def query(self) -> str:
        return f"{self.said()} {self.topic}".strip()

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
    deed = _deed(_plain(_up_to_next_plan(clause, question)), question)
    refrains = lasting or deed.negated or has("keeping", deed.verb)
    parts = [_of_deed(question, part, topic) for part in _parts(deed)]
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


def _plain(clause: str) -> str:
    text = without_dates(re.sub(r" \([^()]*\)", "", clause)).rstrip(".!")
    text = " ".join(past_examples(pattern("aside").sub("", text)).split())
    text = re.sub(r"(?<=\d)(\.\d+)\.0\b", r"\1", text)  # later pages call version 1.4.0 just 1.4
    return pattern("opening").sub("", text)


def _deed(text: str, question: Question) -> Deed:
    deed = find_deed(text)
    if deed is None:
        return _timetabled(_viewed(text, question), question)
    doer = _viewed(deed.doer + " ", question).strip() or deed.doer
    *earlier, doer = doer.split(", ")
    doer = re.split(r"\b(?:is|means?) that ", doer)[-1]
    if doer == "it" and has("first_person", question.quote) and not has("leaning", question.quote):
        doer = question.subject.name
    rest = deed.rest
    if earlier and (which := re.match(r"which\b ?", doer)):
        things = [found.group().strip() for found in pattern("referred_to").finditer(earlier[-1])]
        thing = pattern("act_of").sub("", max(things, key=len, default=earlier[-1]))
        doer = doer[which.end() :]
        doer, rest = (doer, f"{thing} {rest}".strip()) if doer else (thing, rest)
    # "The feature that we will add is X"
    if rest.startswith(("is ", "are ")) and mentions_subject(doer, question.subject):
        doer, rest = question.subject.name, rest.split(" ", 1)[1]
    return replace(deed, doer=doer, rest=core_of(rest))


def _viewed(text: str, question: Question) -> str:
    """What is left once "Acme expects that" is taken off the front."""
    as_we = subject_pattern(question.subject).sub("it", text, count=1)
    view = pattern("viewing").match(as_we)
    return as_we[view.end() :] if view else text


def _timetabled(text: str, question: Question) -> Deed:
    """A plan with no future form: "Launch: May", "the launch is planned", "the lease ends"."""
    if " | " in text:
        text = max(text.split(" | "), key=lambda cell: len(re.findall(r"\b[^\W\d]{3,}", cell)))
    opening, _, rest = text.partition(" ")
    if verbs.is_plain(opening) and has("takes_object", rest):
        return Deed(question.subject.name, "", opening.lower(), core_of(rest))
    planned = pattern("timetabled").search(text)
    verb = first_verb(text)
    if planned and planned.start():
        thing = text[: planned.start()].strip(" ,").rsplit(", ", 1)[-1]
        return Deed(thing, "", "be", "released") if planned["release"] else Deed("", "", "", thing)
    if wished := re.search(rf"{pattern('expecting').pattern} (.+)", text, re.IGNORECASE):
        return Deed("", "", "", core_of(wished[1]))
    if verb and (plain := verbs.base(verb.group())):
        return Deed(text[: verb.start()].strip(), "", plain, core_of(text[verb.end() :].strip()))
    return Deed("", "", "", text.strip(" ,:–—-"))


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


def _of_deed(question: Question, deed: Deed, topic: str) -> Frame:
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
    keys = keys_of(text, question.subject, topic=topic, is_label=not deed.verb)
    target = next((q for q in find_quantities(rest) if q.start < _TARGET_REACH), None)
    target = target and _as_target(target, deed.verb, question.kind)
    return Frame(
        question,
        doer,
        deed.verb,
        rest,
        ours,
        keys.without(target, _stem_of(deed.verb)),
        topic,
        target,
    )


def _stem_of(verb: str | None) -> str:
    return stem(verb) if verb else ""


def _as_target(quantity: Quantity, verb: str, kind: Kind) -> Quantity:
    """Beating a target is meeting it. Only a forecast of a level is to be hit exactly."""
    if quantity.bound is not Bound.EXACT or kind is Kind.FACTUAL:
        return quantity
    if verb in words("lowering_verbs") and not quantity.is_change:
        return replace(quantity, bound=Bound.AT_MOST)
    if kind is Kind.PROMISE or quantity.is_change or verb in words("rising_verbs"):
        return replace(quantity, bound=Bound.AT_LEAST)
    return quantity


def _topic_if_needed(text: str, topic: str, question: Question) -> str:
    """The page's title stands in only where "it" or "this service" leaves the thing unnamed."""
    thin = keys_of(text, question.subject).mass < _ENOUGH_TO_GO_ON
    return topic if thin and leans_on_earlier(text) else ""


def _has_unnamed_doer(deed: Deed) -> bool:
    return deed.doer.lower() in words("stand_ins")


def _fact(question: Question, text: str, topic: str) -> Frame:
    periods = [m.period for m in find_dates(text, question.said_on, ahead=False) if m.period]
    clauses = [c for c in split_clauses(text) if find_quantities(c) or reports_deed(c)]
    text = _unannounced(_plain(clauses[0] if clauses else text))
    quantity = next((q for q in find_quantities(text) if re.search(r"\d|illion", q.text)), None)
    period = periods[0] if periods else None
    verb = first_verb(text)
    if quantity is None and verb and (reports_deed(text) or _is_past_deed(text)):
        return replace(_of_deed(question, _past_deed(text, verb), topic), period=period)
    if quantity is None and verb:
        text = f"{text[: verb.end()]} {core_of(text[verb.end() :].strip())}"
    topic = _topic_if_needed(text, topic, question)
    keys = keys_of(text, question.subject, topic=topic).without(quantity, _stem_of(main_verb(text)))
    ours = subject_pattern(question.subject).match(text) is not None
    return Frame(question, "", "", text, ours, keys, topic, quantity, period)


def _is_past_deed(text: str) -> bool:
    verb = main_verb(text)
    return in_the_past(text) and verb != "be" and verb not in words("effort_verbs")


def _unannounced(text: str) -> str:
    """To say "Acme is proud to launch X" is to assert that Acme launched X."""
    told = pattern("telling").search(text)
    if told is None:
        return text
    if told["that"]:
        return text[told.end() :]
    verb = verbs.past(verbs.base(told["verb"]) or told["verb"])
    return f"{text[: told.start()].strip(' ,')} {verb} {text[told.end() :]}"


def _past_deed(text: str, verb: re.Match[str]) -> Deed:
    doer = text[: verb.start()].strip().rsplit(", ", 1)[-1]
    group = pattern("verb_group").match(text, verb.start()) or verb
    helpers, main = text[verb.start() : group.end()].rpartition(" ")[::2]
    rest = core_of(text[group.end() :].strip())
    if (has("passive", helpers) and not main.endswith("ing")) or not verbs.base(main):
        return Deed(doer, "", "be", f"{main} {rest}".strip())
    return Deed(doer, "", verbs.base(main) or main, rest)
