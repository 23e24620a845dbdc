"""Finding the subject's statements on a page, and sorting them by kind and status."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from engines.interface import Question, Statement
from engines.notes import noting
from engines.rules.language.clauses import find_deed, first_verb
from engines.rules.language.lexicon import LANGUAGE, has, is_english, is_readable, pattern
from engines.rules.language.sentences import Sentence, block_dates, sentences_of
from engines.rules.language.terms import stems
from engines.rules.reading.facts import is_checkable_fact, is_climate_claim, is_climate_standing
from engines.rules.reading.foreign import foreign_statements
from engines.rules.reading.framing import frames_of
from engines.rules.reading.plans import Plan, may_have_a_deadline, read_plan
from engines.rules.reading.restating import restate
from engines.speakers import speech_of
from method.statements import CHECKABLE, LOOKING_AHEAD, Kind, Status, status_by_date
from method.subjects import Profile
from sources.pages import Page, Role

_FEWEST_WORDS = 2
_PLANS_IN_A_PLAN = 4
_PLANS_UNDER_ITS_TITLE = 2


@dataclass(frozen=True)
class _Sort:
    status: Status
    kind: Kind | None = None
    due: date | None = None


def read_statements(page: Page, subject: Profile, *, as_of: date) -> list[Statement]:
    if not is_english(page.language):
        return list(foreign_statements(page, subject, as_of)) if is_readable(page.language) else []
    return list(statements_in(page, subject, spoken_sentences(page, subject), as_of))


def statements_in(
    page: Page, subject: Profile, spoken: Iterable[tuple[Sentence, str]], as_of: date
) -> Iterator[Statement]:
    is_joke = _is_joke(page)
    for sentence, speaker in spoken:
        sort = _sort(sentence, subject, page.title, as_of)
        if sort is None:
            continue
        if is_joke and sort.status in CHECKABLE:
            sort = replace(sort, status=Status.SATIRE)
        restatement = restate(sentence, subject, title=page.title, due=sort.due)
        if sort.kind and sort.status in CHECKABLE:
            asked = Question(
                subject,
                page.url,
                page.title,
                page.published,
                sentence.text,
                restatement,
                sort.kind,
                sort.due,
                as_of,
            )
            if not any(frame.is_definite for frame in frames_of(asked)):
                sort = _Sort(Status.VAGUE, sort.kind)
        hedge = pattern("hedge").search(sentence.text) if sort.kind in LOOKING_AHEAD else None
        yield Statement(
            quote=sentence.text,
            start=sentence.start,
            paragraph=page.text_of(sentence.block),
            headings=sentence.block.headings,
            restatement=restatement,
            kind=sort.kind,
            status=sort.status,
            due=sort.due,
            hedge=hedge.group() if hedge else "",
            speaker=speaker,
        )


@noting
def is_plan(page: Page, subject: Profile) -> bool:
    """Whether the page has several dated plans. Fewer will do under a title that says so."""
    titled = has("plan_title", page.title, page.language or LANGUAGE)
    needed = _PLANS_UNDER_ITS_TITLE if titled else _PLANS_IN_A_PLAN
    dated = (
        (sentence, speaker)
        for sentence, speaker in spoken_sentences(page, subject)
        if may_have_a_deadline(sentence, page.title)
        and (plan := read_plan(sentence, subject, title=page.title))
        and plan.due
    )
    found = (
        statements_in(page, subject, dated, date.max)
        if is_english(page.language)
        else foreign_statements(page, subject, date.max)
    )
    plans = (said for said in found if said.status in CHECKABLE)
    return len(list(islice((said for said in plans if said.due), needed))) == needed


def spoken_sentences(page: Page, subject: Profile) -> Iterator[tuple[Sentence, str]]:
    dates = block_dates(page)
    lead_ins = {block.lead_in for block in page.blocks}
    for speech in speech_of(page, subject):
        dated = dates[speech.block]
        for sentence in sentences_of(page, speech.block, dated, speech.start, speech.end):
            # A label with items under it is their heading, and says nothing by itself.
            if sentence.text not in lead_ins or first_verb(sentence.text):
                yield sentence, speech.speaker


def _is_statement(sentence: Sentence) -> bool:
    text = sentence.text.rstrip("\"”’')")
    return (
        (sentence.block.role is not Role.HEADING or find_deed(text) is not None)
        and not text.endswith("?")
        and len(stems(text)) >= _FEWEST_WORDS
    )


def _sort(sentence: Sentence, subject: Profile, title: str, as_of: date) -> _Sort | None:
    """The first rule that applies decides. None is for sentences that assert nothing much."""
    text = sentence.text
    if not _is_statement(sentence):
        return None
    if has("counterfactual", text):
        return _Sort(Status.COUNTERFACTUAL)
    plan = read_plan(sentence, subject, title=title)
    if has("political", text):
        return _Sort(Status.POLITICAL, Kind.PREDICTION if plan else None)
    if plan and ((plan.due and find_deed(text)) or not has("opinion", text)):
        return _sort_plan(plan, text, as_of)
    is_fact = is_checkable_fact(sentence, subject)
    if has("opinion", text) and not (is_fact and re.search(r"\d", text)):
        return _Sort(Status.OPINION)
    if has("internal", text) and (is_fact or has("first_person", text)):
        return _Sort(Status.INTERNAL_ONLY, Kind.FACTUAL)
    if is_fact:
        return _Sort(Status.PENDING, Kind.FACTUAL)
    return _sort_the_rest(sentence, subject)


def _sort_the_rest(sentence: Sentence, subject: Profile) -> _Sort | None:
    """A climate claim is kept even with no figure or date, as it gets a disclosure finding."""
    text = sentence.text
    if has("pleased", text):
        return _Sort(Status.OPINION)
    if is_climate_standing(sentence):
        return _Sort(Status.PENDING, Kind.FACTUAL)
    if is_climate_claim(text, subject) or (has("first_person", text) and has("vague", text)):
        return _Sort(Status.VAGUE)
    return None


def _sort_plan(plan: Plan, text: str, as_of: date) -> _Sort:
    if has("internal", text):
        return _Sort(Status.INTERNAL_ONLY, plan.kind, plan.due)
    if plan.vague:
        return _Sort(Status.VAGUE, plan.kind)
    return _Sort(status_by_date(plan.due, as_of=as_of), plan.kind, plan.due)


def _is_joke(page: Page) -> bool:
    on_the_day = page.published is not None and (page.published.month, page.published.day) == (4, 1)
    return has("joke_title", page.title) or (on_the_day and has("joke", page.text))
