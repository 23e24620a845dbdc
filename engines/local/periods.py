"""Which period a passage's figure is for: by its column, sentence, context or report."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from engines.interface import Passage
from engines.local.readers import Answer
from engines.rules.language.dates import DateMention, find_dates
from engines.rules.language.figures import FigureMention
from engines.rules.language.lexicon import has, pattern
from engines.search.passages import SEPARATOR
from method.periods import Period, add_months

REPORTED_WITHIN = timedelta(days=120)  # of a period's end
_MARKED = 0.4
_CELL = " | "


@dataclass(frozen=True)
class Dating:
    passage: Passage
    answer: Answer
    year_end: int | None

    def marked(self, *, ahead: bool) -> list[DateMention]:
        """The sentence's dates that the reader takes to be the thing's."""
        mentions = self._dates(self.passage.quote, ahead=ahead)
        return [m for m in mentions if self.answer.mark(m.start, m.end, "when") >= _MARKED]

    @cached_property
    def report(self) -> Period | None:
        """What the page reports on, if its title names a quarter or a year that has just ended."""
        day = self.passage.dated
        for mention in self._dates(self.passage.title, ahead=False):
            period = mention.period
            if (
                day
                and period
                and period.days > 80
                and period.last < day <= period.last + REPORTED_WITHIN
            ):
                return period
        return None

    def of_figure(
        self, figure: FigureMention, others: list[FigureMention], *, ahead: bool
    ) -> tuple[Period | None, bool]:
        """The period, and whether the figure's own sentence or column gives it.

        `others` are all of the sentence's figures for the quantity, this one among them.
        """
        text = self.passage.quote
        if _CELL in text:
            return self._of_column(figure, ahead=ahead), True
        dates = self.marked(ahead=ahead)
        if not is_for_comparison(text, figure.start):
            dates = [m for m in dates if not is_for_comparison(text, m.start)]
        if not dates and not is_for_comparison(text, figure.start):
            every = self._dates(text, ahead=ahead)
            dates = [m for m in every if not is_for_comparison(text, m.start) and m.link != "since"]
        if dates:
            mention = _paired(text, figure, others, dates)
            return self._placed(mention, ahead=ahead) if mention else None, True
        if figure != others[0] and is_for_comparison(text, figure.start):
            return None, True
        for part in reversed(self.passage.context.split(SEPARATOR)):
            for mention in self._dates(part, ahead=ahead):
                is_a_period = mention.period and mention.period.days > 27
                if is_a_period and not is_for_comparison(part, mention.start):
                    return self._placed(mention, ahead=ahead), False
        return None if ahead else self.report, False

    def _of_column(self, figure: FigureMention, *, ahead: bool) -> Period | None:
        cells = self.passage.quote.split(_CELL)
        header = self.passage.context.rpartition(SEPARATOR)[2].split(_CELL)
        column = self.passage.quote.count(_CELL, 0, figure.start) - len(cells)
        # A header often leaves out the empty cell above the rows' names.
        heading = (
            header[column] if 0 <= len(cells) - len(header) <= 1 and -column <= len(header) else ""
        )
        mentions = self._dates(heading, ahead=ahead) or self._dates(cells[0], ahead=ahead)
        return mentions[0].period if len(mentions) == 1 else None

    def _dates(self, text: str, *, ahead: bool) -> list[DateMention]:
        mentions = find_dates(text, self.passage.dated, ahead=ahead, year_end=self.year_end)
        return [mention for mention in mentions if mention.period]

    def _placed(self, mention: DateMention, *, ahead: bool) -> Period | None:
        """In a result, "the year" and "the quarter" are those that have just ended."""
        period, day = mention.period, self.passage.dated
        if ahead or not (period and day) or period.last <= day:
            return period
        if mention.relative and period.days > 80:
            length = round(period.days / 30.4)
            before = Period(add_months(period.first, -length), period.first - timedelta(days=1))
            if day - before.last <= REPORTED_WITHIN:
                return before
        return Period(day, day) if period.first <= day else None  # only a part of it is past


def is_for_comparison(text: str, at: int) -> bool:
    return pattern("comparing").search(text[max(at - 50, 0) : at]) is not None


def _paired(
    text: str, figure: FigureMention, figures: list[FigureMention], dates: list[DateMention]
) -> DateMention | None:
    bound = {f: m for f in figures for m in dates if 0 <= m.start - f.end <= len(" in the ")}
    if len(dates) == len(figures):
        spare = iter(m for m in dates if m not in bound.values())
        return {f: bound.get(f) or next(spare, None) for f in figures}[figure]
    after = next((m for m in dates if m.start >= figure.end), None)
    before = next((m for m in reversed(dates) if m.end <= figure.start), None)
    follows = after and not any(figure.end <= f.start < after.start for f in figures)
    if follows and after and (not before or not re.search("[,;]", text[figure.end : after.start])):
        return after
    is_first = before and not any(before.end <= f.start < figure.start for f in figures)
    return before if is_first else None


def fresh(day: date, text: str) -> Period:
    """When something happened that a page gives as news."""
    return Period(day if has("today", text) else day - timedelta(days=45), day)
