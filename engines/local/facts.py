"""Telling a fact that a public record could settle from the explanation around it."""

import re

from engines.local import verbs
from engines.local.clauses import find_deed, first_verb
from engines.local.dates import find_dates
from engines.local.lexicon import has, pattern, words
from engines.local.names import mentions_subject, proper_names, subject_pattern
from engines.local.numbers import find_quantities
from engines.local.sentences import Sentence
from engines.local.terms import stems, tokens
from method.subjects import Profile

_FEWEST_WORDS = 3
_MOST_WORDS = 60


def is_checkable_fact(sentence: Sentence, subject: Profile) -> bool:
    """A fact needs a handle that a record could be matched on: an amount, a date, a named deed,
    or a claim to be first or largest."""
    text = sentence.text
    if len(stems(text)) < _FEWEST_WORDS or len(tokens(text)) > _MOST_WORDS:
        return False
    if has("conditional", text) or has("reader", text) or has("uncertain", text):
        return False
    verb = first_verb(text)
    deed = find_deed(text)
    if deed and (verb is None or verb.start() >= len(deed.doer)) and not has("running_out", text):
        return False
    ours = has("first_person", text) or mentions_subject(text, subject)
    named = bool(proper_names(subject_pattern(subject).sub("it", text)) or re.search(r"\d", text))
    amounts = find_quantities(text)
    if any(re.search(r"\d|illion", amount.text) for amount in amounts):
        return verb is not None
    if verb is None:
        return False
    dated = any(
        mention.period and not (mention.relative and mention.period.days == 1)
        for mention in find_dates(text, sentence.dated, ahead=False)
    )
    if dated and (ours or named):
        return True
    if has("foremost", text) and (ours or named):
        return True
    if _relates_named_things(text, verb.start()):
        return True
    return reports_deed(text) and (named or ours) and not has("leaning", text)


def _relates_named_things(text: str, verb_at: int) -> bool:
    """ "Product A includes B" can be looked up; "A is a good way to B" can't."""
    doer, rest = text[:verb_at], text[verb_at:]
    related = pattern("relating").match(rest)
    return bool(related and proper_names(doer) and len(stems(doer)) <= 4 and proper_names(rest))


def reports_deed(text: str) -> bool:
    """Whether the main verb says that something was done, or is being announced."""
    if has("announcing", text) or has("now_in_place", text):
        return True
    verb = first_verb(text)
    if verb is None:
        return False
    group = pattern("verb_group").match(text, verb.start())
    main = group["main"] if group else verb.group()
    by_hand = verb.group() not in ("is", "are") or has("just_now", text)
    return verbs.is_past(main) and verbs.base(main) in words("deed_verbs") and by_hand
