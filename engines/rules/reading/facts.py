"""Telling a fact that a public record could settle from the explanation around it."""

import re
from datetime import date

from engines.rules.language import verbs
from engines.rules.language.clauses import (
    find_deed,
    first_verb,
    main_verb,
    past_examples,
    split_clauses,
)
from engines.rules.language.dates import firm_dates, without_dates
from engines.rules.language.keys import keys_of
from engines.rules.language.lexicon import has, pattern, words
from engines.rules.language.names import mentions_subject, proper_names, subject_pattern
from engines.rules.language.numbers import find_quantities, opens_with_amount
from engines.rules.language.sentences import Sentence
from engines.rules.language.terms import stems, tokens
from method.disclosure import Topic, topic_of
from method.subjects import Profile
from sources.pages import Role

_FEWEST_WORDS = 3
_MOST_WORDS = 60
_DEFINITE = 1.5  # the least weight of key terms that singles a thing out


def is_checkable_fact(sentence: Sentence, subject: Profile) -> bool:
    """A fact needs a handle that a record could be matched on: an amount, a date, a named deed,
    or a claim to be first or largest."""
    text = sentence.text
    if not _asserts(text):
        return False
    if _sets_a_target(sentence):
        return False
    if sentence.block.role is Role.ITEM and opens_with_amount(text):
        return True
    verb = first_verb(text)
    if verb is None or _is_about_the_future(text, verb.start()):
        return False
    if has("wanting", main_verb(text) or ""):
        return False
    doer = pattern("opening").sub("", without_dates(text[: verb.start()]))
    ours = has("first_person", text) or mentions_subject(text, subject)
    named = bool(proper_names(subject_pattern(subject).sub("it", text)) or re.search(r"\d", text))
    dated = _is_dated(sentence) or has("in_version", text)
    if any(re.search(r"\d|illion", amount.text) for amount in find_quantities(text)):
        return ours or dated or bool(proper_names(doer)) or has("just_now", text)
    if has("running_out", text) and dated:
        return True
    if has("vague", past_examples(text)) or keys_of(without_dates(text), subject).mass < _DEFINITE:
        return False
    if (dated or has("foremost", text)) and (ours or named):
        return True
    whose = named or ours or has("a_release", doer) or has("now_in_place", text)
    is_deed = whose and reports_deed(text) and not has("leaning", text)
    return is_deed or _relates_named_things(text, verb.start(), subject)


def is_climate_standing(sentence: Sentence) -> bool:
    """To have a net-zero target, or to be neutral by offsets, is a matter of record."""
    text = sentence.text
    if topic_of(text) not in (Topic.NET_ZERO, Topic.OFFSET_NEUTRALITY) or not _asserts(text):
        return False
    verb = first_verb(text)
    return bool(verb and not (_sets_a_target(sentence) or _is_about_the_future(text, verb.start())))


def is_climate_claim(text: str, subject: Profile) -> bool:
    """A general remark on the climate, which names no one, is not."""
    if (topic := topic_of(text)) is None:
        return False
    is_named = has("first_person", text) or mentions_subject(text, subject) or proper_names(text)
    return bool(is_named) or topic is not Topic.OTHER


def _asserts(text: str) -> bool:
    """Not an instruction, a supposition, or a line that only opens a list."""
    sized = len(stems(text)) >= _FEWEST_WORDS and len(tokens(text)) <= _MOST_WORDS
    introduces = text.endswith(":") and (has("opens_a_list", text) or not re.search(r"\d", text))
    hedged = has("conditional", text) or has("reader", text) or has("uncertain", text)
    return sized and not introduces and not hedged


def _sets_a_target(sentence: Sentence) -> bool:
    """What is to be so "by" a day still to come must not be tested today as a fact."""
    said_on = sentence.dated or date.max
    mentions = firm_dates(sentence.text, sentence.dated, ahead=False)
    return any(m.link == "by" and m.period and m.period.first > said_on for m in mentions)


def _is_about_the_future(text: str, verb_at: int) -> bool:
    deed = find_deed(text)
    return deed is not None and verb_at >= len(deed.doer) and not has("running_out", text)


def _is_dated(sentence: Sentence) -> bool:
    return any(
        mention.period and not (mention.relative and mention.period.days == 1)
        for mention in firm_dates(sentence.text, sentence.dated, ahead=False)
    )


def _relates_named_things(text: str, verb_at: int, subject: Profile) -> bool:
    """What a named thing is or has can be looked up."""
    doer, rest = text[:verb_at], text[verb_at:]
    related = pattern("relating").match(rest)
    named = proper_names(doer) or subject_pattern(subject).fullmatch(doer.strip())
    by_name = named and len(stems(doer)) <= 4 and not has("first_person", doer)
    return bool(related and by_name and (proper_names(rest) or len(stems(rest)) >= _FEWEST_WORDS))


def reports_deed(text: str) -> bool:
    """Whether a main verb says that something was done, or is being announced."""
    return any(_clause_reports_deed(clause) for clause in split_clauses(text))


def _clause_reports_deed(text: str) -> bool:
    if has("announcing", text) or has("now_in_place", text) or has("highlight", text):
        return True
    verb = first_verb(text)
    if verb is None:
        return False
    if has("a_release", text[: verb.start()]) and main_verb(text) in words("containing_verbs"):
        return True
    group = pattern("verb_group").match(text, verb.start())
    main = group["main"] if group else verb.group()
    by_hand = verb.group() not in ("is", "are") or has("just_now", text)
    return verbs.is_past(main) and verbs.base(main) in words("deed_verbs") and by_hand
