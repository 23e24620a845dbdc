"""A claim's gist, and what is written from it: its test, its searches, and whether it repeats."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engines.interface import Aim, Criteria, Mention, Query, Question
from engines.local import queries
from engines.local.language.dates import spell
from engines.local.language.foreign import dates_in, spaced
from engines.local.language.gist import Gist, gist_of, is_in_glossary, terms_in
from engines.local.language.keys import keys_of
from engines.local.language.lexicon import LANGUAGE, has, is_english, pattern, table
from engines.local.linking import promises, tracing
from engines.local.reading import criteria, repeats
from engines.local.reading.foreign import planning_clause
from engines.local.reading.frames import Frame
from engines.local.reading.framing import frames_of
from method.grading import Bound
from method.statements import Kind
from sources.pages import Page

_SEARCH_WORDS = 5


@lru_cache(maxsize=256)
def claim_of(question: Question) -> tuple[Frame, Gist]:
    """An English claim's frame is its first. Any other has only its figure and its period."""
    if is_english(question.language):
        frame = frames_of(question)[0]
        return frame, gist_of(frame.planned(), LANGUAGE, question.subject)
    language, text = str(question.language), spaced(question.quote)
    is_plan = question.kind is not Kind.FACTUAL
    text = planning_clause(text, language) if is_plan else text
    gist = gist_of(text, language, question.subject)
    amount = next(iter(gist.amounts), None)
    if amount and is_plan and amount.bound is Bound.EXACT:
        if "lower" in gist.deeds and not amount.is_change:
            amount = replace(amount, bound=Bound.AT_MOST)
        elif question.kind is Kind.PROMISE or amount.is_change or "raise" in gist.deeds:
            amount = replace(amount, bound=Bound.AT_LEAST)
    mentions = [] if is_plan else dates_in(text, language, question.said_on, ahead=False)
    frame = Frame(
        question,
        doer="",
        verb="",
        rest=gist.undated,
        ours=question.kind is not Kind.PREDICTION,
        keys=keys_of("", question.subject),
        quantity=amount,
        period=next((mention.period for mention in mentions if mention.period), None),
        is_refraining=has("not_done", text, language) or has("keeping", text, language),
    )
    return frame, gist


def write_test(question: Question) -> Criteria:
    if is_english(question.language):
        return criteria.write_test(question)
    frame, gist = claim_of(question)
    stage = pattern("lesser_stage", gist.language).search(gist.undated)
    said = table("across")["restatement"].format(subject=question.subject.name, quote=frame.rest)
    if question.due and not dates_in(question.quote, gist.language, None, ahead=True):
        said = table("across")["due"].format(said=said, due=spell(question.due))
    return criteria.criteria_for(said, stage.group() if stage else "", [frame])


def plan_searches(question: Question) -> list[Query]:
    """In the claim's language, and in English as far as the glossary goes."""
    if is_english(question.language):
        return queries.plan_searches(question)
    frame, gist = claim_of(question)
    spelled = [w for w in re.findall(r"[\w-]+", gist.thing) if terms_in(w, gist.language)]
    names = [w for w in spelled if not gist.names.isdisjoint(terms_in(w, gist.language))]
    kept = [*names, *(word for word in spelled if word not in names)][:_SEARCH_WORDS]
    own = " ".join(word for word in spelled if word in kept)
    english = " ".join([*filter(is_in_glossary, gist.terms), *names][:_SEARCH_WORDS])
    subject = question.subject.name
    when = question.due or (frame.period.last if frame.period else question.said_on)
    cue, year = table("search_words", gist.language), when.year if when else ""
    is_plan = frame.looks_ahead
    found = [
        (Aim.FOR, 1, own),
        (Aim.FOR, 1, f"{english} {year}"),
        (Aim.AGAINST, 1, f"{own} {cue['late' if is_plan else 'disputed']}"),
        (Aim.FOR, 2, f"{own} {cue['done'] if question.kind is Kind.PROMISE else year}"),
        (Aim.AGAINST, 2, f"{own} {cue['dropped'] if is_plan else year}"),
    ]
    unique = {" ".join(f"{subject} {text}".split()): (aim, turn) for aim, turn, text in found[::-1]}
    return [Query(text, *rest) for text, rest in reversed(unique.items())]


def same_claim(one: Question, other: Question) -> bool:
    """In another language, or across two, it takes the very same terms."""
    if is_english(one.language) and is_english(other.language):
        return repeats.same_claim(one, other)
    if (one.kind, one.due) != (other.kind, other.due):
        return False
    ours, theirs = (
        (g.everything, g.deeds, f.period, f.is_refraining, [a.value for a in g.amounts])
        for f, g in map(claim_of, (one, other))
    )
    return ours == theirs and bool(ours[0])


def same_promise(one: Question, other: Question) -> bool:
    """Only English promises have timelines, so any other with a new date stands by itself."""
    if is_english(one.language) and is_english(other.language):
        return promises.same_promise(one, other)
    return one.kind is Kind.PROMISE and same_claim(one, other)


def trace_promise(question: Question, source: Page, pages: Sequence[Page]) -> list[Mention]:
    return tracing.trace_promise(question, source, pages) if is_english(question.language) else []
