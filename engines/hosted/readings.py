"""Checking what a judge says that a passage shows, against that passage."""

from contextlib import suppress
from datetime import date
from typing import Literal

from engines.hosted.amounts import Amount, figure_of
from engines.hosted.replies import Fault, Shape, is_open
from engines.hosted.times import check_years, period_of
from engines.interface import Passage, Question
from engines.rules.language.calendars import Calendar, calendar_in
from method.figures import same_unit
from method.outcomes import can_show
from method.periods import Period, add_months, day
from method.readings import Reading, Shows
from method.terms import PER_CENT, Figure, Terms

_AHEAD = (Shows.PLANNED, Shows.REVISED)
_FIGURES = (Shows.FIGURE, Shows.REVISED)
_OUT_OF_SCALE = 500  # times larger or smaller than the claim's figure


class Told(Shape):
    passage: int
    part: int
    shows: Literal[
        "done",
        "in_place",
        "not_yet",
        "planned",
        "revised",
        "cancelled",
        "ended",
        "lesser",
        "figure",
        "nearly",
        "contradicted",
    ]
    when: str
    figure: Amount | None


def reading_of(told: Told, question: Question, terms: Terms, passage: Passage) -> Reading:
    shows = Shows(told.shows)
    if shows not in can_show(terms):
        raise Fault(f"For this test, `shows` must be one of {', '.join(can_show(terms))}.")
    if not 0 <= told.part <= max(len(terms.parts), 1):
        raise Fault("`part` must be the number of one of the test's parts, or 0 for the whole.")
    record = "\n".join((passage.quote, passage.context, passage.title))
    when = _when(told, question, terms, passage, record)
    figure = None
    if terms.figure and shows in _FIGURES:
        if told.figure is None:
            raise Fault(f"`{shows}` needs `figure`.")
        figure = figure_of(told.figure, record, passage.language)
        _check_size(terms.figure, figure)
    elif told.figure and terms.figure:
        raise Fault("Give the figure a reading of its own, which shows `figure` or `revised`.")
    part = told.part - 1 if told.part and terms.parts else None
    return Reading(told.passage, shows, passage.dated, when, figure, part)


def _when(
    told: Told, question: Question, terms: Terms, passage: Passage, record: str
) -> Period | None:
    """Only a plan or a forecast may be for a time after its passage's own."""
    shows, words, dated = Shows(told.shows), told.when, passage.dated
    check_years("when", words, record, near=dated)
    if terms.due is None:
        with suppress(Fault):  # a fact's own time may be in any form, such as "1890"
            return _period(words, shows, dated, question.subject.year_end)
        return None
    if not words.strip():
        if shows in (Shows.DONE, *_AHEAD):
            raise Fault(f"`{shows}` needs `when`. Failing that: `in_place` or `not_yet`.")
        return day(dated) if dated and shows is Shows.FIGURE else None
    if shows is Shows.DONE and is_open(words, "earlier"):
        raise Fault("`when` gives only the latest that it could have been. That is `in_place`.")
    when = _period(words, shows, dated, question.subject.year_end)
    if when is None or shows in _AHEAD:
        return when
    written = dated or question.as_of
    if when.first > written:
        raise Fault("`when` is after the date of the passage, so that is a plan.")
    return Period(when.first, min(when.last, written))


def _period(words: str, shows: Shows, dated: date | None, year_end: int | None) -> Period | None:
    """A time in the evidence is never read as later than it may be, since that accuses."""
    if calendar_in(words) is not Calendar.FINANCIAL:
        return period_of(words, dated, ahead=shows in _AHEAD)
    when = period_of(words, dated, ahead=shows in _AHEAD, year_end=year_end)
    if when is None or year_end or shows in _FIGURES:
        return when
    return Period(add_months(when.first, -11), when.last)  # the year may end in any month


def _check_size(claimed: Figure, recorded: Figure) -> None:
    """A table gives its scale in a heading, which is easily missed."""
    sizes = sorted(max(abs(each.low), abs(each.high)) for each in (claimed, recorded))
    is_compared = claimed.unit != PER_CENT and same_unit(claimed, recorded)
    if is_compared and 0 < _OUT_OF_SCALE * sizes[0] <= sizes[1]:
        raise Fault(
            "The figure is out of all scale with the test's. Give its whole value in the test's "
            "unit, or leave the reading out if the passage does not show its scale."
        )
