"""A claim in any language that the rules know: its gist, and whether another repeats it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engines.interface import Mention, Question
from engines.rules.language.foreign import dates_in, spaced
from engines.rules.language.gist import Gist, deeds_in, gist_of
from engines.rules.language.keys import keys_of
from engines.rules.language.lexicon import LANGUAGE, has, is_english, pattern
from engines.rules.linking import promises, tracing
from engines.rules.reading import repeats
from engines.rules.reading.foreign import planning_clause
from engines.rules.reading.frames import Frame
from engines.rules.reading.framing import frames_of
from method.grading import Bound
from method.statements import Kind
from sources.pages import Page


@lru_cache(maxsize=256)
def claim_of(question: Question) -> tuple[Frame, Gist]:
    """An English claim's frame is its first. Any other has only its figure and its period."""
    if is_english(question.language):
        frame = frames_of(question)[0]
        return frame, gist_of(frame.planned(), LANGUAGE, question.subject)
    language, text = str(question.language), spaced(question.quote)
    is_plan = question.kind is not Kind.FACTUAL
    text = planning_clause(text, language) if is_plan else text
    core = pattern("explaining", language).split(text)[0]
    text = core if deeds_in(core, language) else text
    gist = gist_of(text, language, question.subject)
    amount = gist.amounts[0] if len(gist.amounts) == 1 else None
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
