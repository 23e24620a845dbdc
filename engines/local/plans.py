"""Reading a sentence about the future: when it falls due, and whether it is the subject's to do."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from engines.local.clauses import Deed, find_deed, first_verb, in_the_past, split_clauses
from engines.local.dates import Mention, find_dates, without_dates
from engines.local.lexicon import has, pattern, words
from engines.local.names import mentions_subject, proper_names
from engines.local.sentences import Sentence
from engines.local.terms import stems, stems_of
from method.statements import Kind
from method.subjects import Profile
from sources.pages import Role


@dataclass(frozen=True)
class Plan:
    kind: Kind
    due: date | None
    vague: bool


def read_plan(sentence: Sentence, title: str, subject: Profile) -> Plan | None:
    text = sentence.text
    clause = planning_clause(text, sentence.dated)
    deed = find_deed(clause)
    looks_ahead = deed is not None or has("foresees", clause) or has("timetabled", clause)
    if has("running_out", clause) or (not looks_ahead and in_the_past(clause)):
        return None
    due = _deadline(_from_the_plan_on(clause, deed), sentence.dated, sure=looks_ahead)
    if due is None and _takes_date_from_above(sentence, deed):
        due = _inherited_deadline(sentence)
    if due is None and not (deed and _is_undertaking(deed, text, subject)):
        return None
    if has("conditional", text) and not has("first_person", deed.doer if deed else ""):
        return None
    return Plan(_kind(clause, deed, subject), due, _is_vague(clause, deed))


def planning_clause(text: str, said_on: date | None) -> str:
    """The clause that makes the plan: the first with a date ahead, or else with a future form."""
    clauses = split_clauses(text) or [text]
    future = [clause for clause in clauses if find_deed(clause)]
    for clause in (*future, *clauses):
        if _deadline(clause, said_on, sure=True):
            # In "Launch - week of 3 May", the date's clause is no plan by itself.
            return clause if first_verb(without_dates(clause)) else text
    return future[0] if future else text


def _from_the_plan_on(clause: str, deed: Deed | None) -> str:
    """In "This year we worked hard and now it will ship in May", the year is not the deadline."""
    if deed and in_the_past(deed.doer):
        return clause[len(deed.doer) :]
    return clause


def _deadline(text: str, said_on: date | None, *, sure: bool) -> date | None:
    """The last day of the first date ahead. Unless `sure` that the text looks ahead, only a date
    that is wholly in the future shows that it does."""
    mentions = find_dates(text, said_on, ahead=sure)
    for mention, following in zip(mentions, (*mentions[1:], None), strict=False):
        moved_on = mention.link == "start" and following and following.link in ("to", "until")
        if not moved_on and (due := _due(mention, said_on, sure=sure)):
            return due
    return None


def _due(mention: Mention, said_on: date | None, *, sure: bool) -> date | None:
    period = mention.period
    if period is None or mention.link in ("open", "since"):
        return None
    due = period.first - timedelta(days=1) if mention.link == "before" else period.last
    if said_on is None:
        return due if sure else None
    return due if (due if sure else period.first) > said_on else None


def _takes_date_from_above(sentence: Sentence, deed: Deed | None) -> bool:
    if has("someday", sentence.text) or find_dates(sentence.text, sentence.dated, ahead=True):
        return False
    listed = sentence.block.role in (Role.ITEM, Role.ROW) and not sentence.previous
    opens = deed is not None and (not sentence.previous or has("first_person", deed.doer))
    return listed or opens or has("that_day", sentence.text)


def _inherited_deadline(sentence: Sentence) -> date | None:
    """Deadlines hide in the line that opens a list, and in headings."""
    block = sentence.block
    before = (sentence.previous,) if has("that_day", sentence.text) else ()
    for above in (*before, block.lead_in, *reversed(block.headings)):
        sure = find_deed(sentence.text) is not None or find_deed(above) is not None
        if due := _deadline(above, sentence.dated, sure=sure or has("plan_title", above)):
            return due
    return None


def _is_undertaking(deed: Deed, text: str, subject: Profile) -> bool:
    """With no date, "will" mostly explains how a thing works. Keep what the subject takes on."""
    if has("reader", text) or (has("weak_will", deed.marker) and not has("someday", text)):
        return False
    return _is_ours(deed.doer, subject) or has("someday", text) or has("hedge", deed.marker)


def _is_ours(doer: str, subject: Profile) -> bool:
    return has("first_person", doer) or has("undertaker", doer) or mentions_subject(doer, subject)


def _kind(clause: str, deed: Deed | None, subject: Profile) -> Kind:
    """A promise unless the doer is plainly someone or something else."""
    doer = pattern("viewing").sub("", (deed.doer if deed else clause) + " ")
    if deed and _is_ours(doer, subject):
        return Kind.PROMISE
    if has("forecasting", clause) or has("outside", doer):
        return Kind.PREDICTION
    viewed = pattern("viewing").match(clause)
    others = proper_names(doer) and re.search(r"\b(?:plan|intend|aim)", deed.marker if deed else "")
    guessed = viewed and re.search(r"hop|expect|anticipat|believ|think", viewed.group())
    return Kind.PREDICTION if others or (guessed and proper_names(doer)) else Kind.PROMISE


def _is_vague(clause: str, deed: Deed | None) -> bool:
    what = without_dates(clause if deed is None else f"{deed.doer} {deed.verb} {deed.rest}")
    empty = stems_of("general_words") | stems_of("delivery_verbs")
    definite = [stem for stem in stems(what) if stem not in empty]
    if deed is None and first_verb(what) is None:
        return not stems(what)
    if deed and deed.verb in words("effort_verbs") and not has("keeping_until", clause):
        return True
    named = proper_names(what) or re.search(r"\d", what)
    return not definite or (has("vague", what) and not named)
