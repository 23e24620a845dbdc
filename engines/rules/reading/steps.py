"""Sentences that set out a plan in steps: "a beta in May, and the release in June".

Such a plan falls due with its last step, and that step is what is checked. Steps that are far
apart are separate promises, of which the first is taken.
"""

import re
from datetime import date, timedelta
from itertools import pairwise

from engines.rules.language import verbs
from engines.rules.language.clauses import Deed, core_of, find_deed, split_clauses
from engines.rules.language.dates import DateMention, firm_dates, without_dates
from engines.rules.language.lexicon import has, pattern, words

STEPS_APART = timedelta(days=200)


def last_step(text: str, said_on: date | None) -> str:
    """The last step as a sentence of its own, or "" if the text has only one."""
    if (wish := pattern("expects_that_to_happen").search(text)) and verbs.is_plain(wish["verb"]):
        return f"We will {wish['verb']} {wish['thing']} {text[wish.end() :]}"
    first = find_deed(text)
    ahead = [
        mention
        for mention in firm_dates(text, said_on, ahead=True)
        if mention.period and mention.period.last > (said_on or date.min)
    ]
    doer = without_dates(first.doer.rsplit(", ", 1)[-1]) if first else ""
    then = pattern("next_step").search(text)
    if first and then and ahead and len(first.doer) < then.start() < ahead[-1].start:
        return f"{doer} will be {text[then.end() :]}"
    for early, late in reversed(list(pairwise(ahead))):
        if not (early.period and late.period):
            continue
        if timedelta() < late.period.last - early.period.last <= STEPS_APART and (
            step := _second_deed(text, first, doer, early) or _later_clause(text, doer, early, late)
        ):
            return step
    return ""


def _second_deed(text: str, first: Deed | None, doer: str, early: DateMention) -> str:
    """As in "we will test the app in May and launch it in June"."""
    noted = re.compile(r"\)| \([^()]*\)").match(text, early.end)  # as in "May (May 2031)"
    second = pattern("second_deed").match(text, noted.end() if noted else early.end)
    if not (first and second and len(first.doer) < early.start):
        return ""
    if second["verb"] not in words("delivery_verbs"):
        return ""
    thing = pattern("phrase_break").split(core_of(without_dates(first.rest)))[0]
    thing = pattern("second_deed").split(thing)[0].strip()
    rest = pattern("it_again").sub(lambda _: thing, text[second.end() :], count=1)
    return f"{pattern('viewing').sub('', doer + ' ')}{first.marker} {second['verb']} {rest}"


def _later_clause(text: str, doer: str, early: DateMention, late: DateMention) -> str:
    if (beside := pattern("planned_beside").search(text, early.end)) and beside.end() < late.end:
        return f"{beside['thing']} is planned for {text[beside.end() :]}"
    for clause in split_clauses(text):
        start = text.find(clause)
        if early.end <= start <= late.start < start + len(clause):
            if deed := find_deed(clause):
                leans = doer and deed.doer.lower() in words("stand_ins")
                return doer + clause[len(deed.doer) :] if leans else clause
            return clause if has("timetabled", clause) else ""
    return ""
