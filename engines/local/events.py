"""The readings of an event, a state or a plain fact that a marked passage allows."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from engines.interface import Question
from engines.local.periods import Dating, fresh
from engines.rules.language.dates import DateMention
from engines.rules.language.lexicon import has
from engines.rules.language.terms import stems
from method.grading import last_day_of_grace
from method.periods import Period, day
from method.readings import Reading, Shows
from method.statements import Kind
from method.terms import Shape, Stage, Terms


def events(
    question: Question, terms: Terms, blank: Reading, dating: Dating
) -> Iterator[tuple[Reading, float]]:
    share, past = dating.answer.share, next(iter(dating.marked(ahead=False)), None)
    when = _up_to(past, blank.dated) if past else None
    if terms.shape is Shape.STATE:
        # One passage can show that a thing goes on, but not that it never happened.
        if not has("denial", question.restatement):
            yield replace(blank, when=when), share("new", "done")
        if when or not past:  # an end that is only announced has not come
            yield replace(blank, shows=Shows.ENDED, when=when), share("against")
        return
    if terms.kind is Kind.FACTUAL:
        yield replace(blank, shows=Shows.DONE, when=when), share("new", "done")
        if _speaks_of_then(terms, blank.dated, when):
            yield replace(blank, shows=Shows.CONTRADICTED), share("against")
        return
    if _is_a_preview(terms, dating.passage.quote):
        yield replace(blank, shows=Shows.LESSER, when=when), share("new", "done", "lesser")
    else:
        yield _delivery(blank, dating, past, when), share("new", "done")
        yield replace(blank, shows=Shows.LESSER, when=when), share("lesser")
    yield from _setbacks(terms, blank, dating, when)


def _is_a_preview(terms: Terms, text: str) -> bool:
    """Whether the passage has the promised version only as an alpha or a beta."""
    versions = {word for word in stems(" ".join(terms.names)) if word[0].isdigit()}
    after = [second for first, second in pairwise([*stems(text), ""]) if first in versions]
    are_previews = (has("lesser_stage", word) for word in after)
    return terms.stage is Stage.FULL and bool(after) and all(are_previews)


def _delivery(
    blank: Reading, dating: Dating, past: DateMention | None, when: Period | None
) -> Reading:
    quote, share = dating.passage.quote, dating.answer.share
    if has("at_present", quote):
        return blank
    if past and when:
        shows = Shows.IN_PLACE if past.link in ("by", "before", "until") else Shows.DONE
        return replace(blank, shows=shows, when=when)
    if blank.dated and has("some_time_ago", quote):
        return replace(blank, when=day(blank.dated - timedelta(days=1)))
    if blank.dated and share("new") > share("done"):
        return replace(blank, shows=Shows.DONE, when=fresh(blank.dated, quote))
    return replace(blank, when=dating.report)


def _setbacks(
    terms: Terms, blank: Reading, dating: Dating, when: Period | None
) -> Iterator[tuple[Reading, float]]:
    quote, share = dating.passage.quote, dating.answer.share
    plans = [m.period for m in dating.marked(ahead=True) if m.period]
    plans = [period for period in plans if period.last >= (blank.dated or date.max)]
    if plans:
        yield replace(blank, shows=Shows.PLANNED, when=plans[-1]), share("ahead")
    elif has("has_not", quote) and not has("cancelled", quote):
        yield replace(blank, shows=Shows.NOT_YET), share("ahead", "against")
        return
    else:  # it may only recall how things once stood
        then = when if has("recalling", quote) else None
        yield replace(blank, shows=Shows.NOT_YET, when=then), share("ahead")
    if terms.kind is Kind.PROMISE or has("cancelled", quote):
        if blank.dated:  # or it may be from before the promise
            yield replace(blank, shows=Shows.CANCELLED), share("against")
    else:
        yield replace(blank, shows=Shows.CONTRADICTED, when=when or dating.report), share("against")


def _speaks_of_then(terms: Terms, written: date | None, when: Period | None) -> bool:
    """That things were otherwise at another time does not contradict a fact."""
    if not (written and terms.said_on):
        return True
    if when and terms.period:
        return when.overlaps(terms.period)
    return terms.said_on <= written <= last_day_of_grace(terms.said_on)


def _up_to(mention: DateMention, written: date | None) -> Period | None:
    """What has happened lies no later than the page that tells of it."""
    period = mention.period
    if period is None or period.first > (written or date.max):
        return None
    return Period(period.first, min(period.last, written or date.max))
