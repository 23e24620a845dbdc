"""Taking a claim apart into its frames. The test and the judges both start from them."""

import re
from dataclasses import replace
from functools import lru_cache

from engines.interface import Question
from engines.rules.language import verbs
from engines.rules.language.clauses import (
    Deed,
    core_of,
    first_verb,
    in_the_past,
    main_verb,
    split_clauses,
)
from engines.rules.language.dates import firm_dates, without_dates
from engines.rules.language.keys import keys_of
from engines.rules.language.lexicon import has, pattern, table, words
from engines.rules.language.names import leans_on_earlier, proper_names, subject_pattern
from engines.rules.language.numbers import Quantity, find_quantities
from engines.rules.language.terms import stem, stems, stems_of
from engines.rules.reading.deeds import (
    future_deed,
    parts_of,
    past_deed,
    plain,
    unannounced,
    up_to_next_plan,
    without_scene,
)
from engines.rules.reading.facts import reports_deed
from engines.rules.reading.frames import Frame
from engines.rules.reading.plans import planning_clause
from engines.rules.reading.restating import split_topic
from method.grading import Bound
from method.statements import Kind

_ENOUGH_TO_GO_ON = 3
_TARGET_REACH = 60


@lru_cache(maxsize=256)
def frames_of(question: Question) -> tuple[Frame, ...]:
    """One frame, or one for each part of a promise to do two things."""
    text, topic = split_topic(question.restatement)
    if question.kind is Kind.FACTUAL:
        return (_fact(question, text, topic),)
    clause = planning_clause(text, question.said_on)
    lasting = any(m.link == "until" for m in firm_dates(clause, question.said_on, ahead=True))
    deed = future_deed(plain(up_to_next_plan(clause, question)), question)
    refrains = lasting or deed.negated or has("keeping", deed.verb)
    parts = [_of_deed(question, part, topic) for part in parts_of(deed)]
    shared = set.intersection(*(set(part.keys.weights) for part in parts))
    return tuple(
        replace(part, keys=part.keys.told_apart_from(shared), is_refraining=refrains)
        for part in parts
    )


def _of_deed(question: Question, deed: Deed, topic: str) -> Frame:
    deed = without_scene(deed, question.subject)
    left = " ".join(subject_pattern(question.subject).sub("", deed.doer).split())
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
    if topic and (thing := _only_name_in(topic, question)) and _only_points(rest):
        rest, topic = thing, ""
    text = f"{'' if ours else doer} {deed.verb} {rest}"
    keys = keys_of(text, question.subject, topic=topic, is_label=not deed.verb)
    counted = pattern("particle").sub("", rest)  # to "make up 30%" is not to be up 30%
    amounts = (amount for amount in find_quantities(counted) if not amount.is_rough_duration)
    if question.kind is Kind.FACTUAL:
        amounts = (amount for amount in amounts if not _is_a_span(amount, counted))
    target = next((amount for amount in amounts if amount.start < _TARGET_REACH), None)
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


def _fact(question: Question, text: str, topic: str) -> Frame:
    periods = [m.period for m in firm_dates(text, question.said_on, ahead=False) if m.period]
    clauses = [c for c in split_clauses(text) if find_quantities(c) or reports_deed(c)]
    text = unannounced(plain(clauses[0] if clauses else text), question.subject)
    if (label := pattern("label").match(text)) and _is_only_a_label(label, text):
        text = text[label.end() :]
    quantity = next((q for q in find_quantities(text) if _is_a_figure(q, text)), None)
    period = periods[0] if periods else None
    is_entry = period is not None and without_dates(question.quote.split(": ")[0]) == ""
    version = pattern("in_version").match(text) if quantity is None else None
    text = text[version.end() :] if version else text
    verb = first_verb(text)
    is_deed = is_entry or version or reports_deed(text) or _is_past_deed(text)
    if quantity is None and verb and is_deed:
        deed = past_deed(text, verb)
        deed = replace(deed, rest=f"{deed.rest} in {version['version']}") if version else deed
        return replace(_of_deed(question, deed, topic), period=period)
    if quantity is None and verb:
        text = f"{text[: verb.end()]} {core_of(text[verb.end() :].strip())}"
    topic = _topic_if_needed(text, topic, question)
    keys = keys_of(text, question.subject, topic=topic).without(quantity, _stem_of(main_verb(text)))
    ours = subject_pattern(question.subject).match(text) is not None
    return Frame(question, "", "", text, ours, keys, topic, quantity, period)


def _is_only_a_label(label: re.Match[str], text: str) -> bool:
    """As in "Fares: we cut the day ticket", where what follows is a sentence by itself."""
    rest = text[label.end() :]
    return first_verb(rest) is not None and not leans_on_earlier(rest) and not in_the_past(label[0])


def _is_a_figure(amount: Quantity, text: str) -> bool:
    return bool(re.search(r"\d|illion", amount.text)) and not _is_a_span(amount, text)


def _is_a_span(amount: Quantity, text: str) -> bool:
    is_time = not set(amount.units).isdisjoint(table("units"))
    return is_time and has("time_span", text[: amount.start])


def _is_past_deed(text: str) -> bool:
    verb = main_verb(text)
    return in_the_past(text) and verb != "be" and verb not in words("effort_verbs")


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
    if not (thin and leans_on_earlier(text)):
        return ""
    return pattern("title_frame").sub("", topic)


def _only_name_in(topic: str, question: Question) -> str:
    """With two names in a title, which of them is "this feature" would be a guess."""
    title = subject_pattern(question.subject).sub("it", topic)
    names = {*proper_names(f"on {title}"), *re.findall(r"\b[A-Z]{2,}s?\b", title)}
    names -= {name for name in names if name.istitle() and verbs.is_known(name.lower())}
    return names.pop() if len(names) == 1 else ""


def _only_points(text: str) -> bool:
    return has("pointing", text) and set(stems(text)) <= stems_of("general_words")


def _has_unnamed_doer(deed: Deed) -> bool:
    return deed.doer.lower() in words("stand_ins")
