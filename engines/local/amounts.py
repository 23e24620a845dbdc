"""The readings of a figure that a marked passage allows, each with its period."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from engines.interface import Passage, Question
from engines.local.bases import has_the_basis
from engines.local.naming import is_narrower
from engines.local.periods import Dating
from engines.rules.language.figures import FigureMention, find_figures
from engines.rules.language.lexicon import pattern, table
from method.answers import Side
from method.figures import compare, same_unit
from method.periods import Period, day
from method.readings import Reading, Shows
from method.terms import PER_CENT, Ends, Figure, Terms, Timing

_FAINT = 0.05
_MARKED = 0.35
_SAME_ORDER = 3  # an amount that is so many times off is far likelier to be another quantity
_UNSAID_PERIOD = 0.86  # of a figure's sureness, where its sentence does not give its period
_LATEST_DATA = timedelta(days=45)


def amounts(
    question: Question, terms: Terms, claimed: Figure, blank: Reading, dating: Dating
) -> Iterator[tuple[Reading, float]]:
    answer = dating.answer
    found = find_figures(dating.passage.quote)
    marked = (m for m in found if answer.mark(m.start, m.end, "recorded", "forecast") >= _FAINT)
    mentions = [_scaled(m, claimed, dating.passage) for m in marked]
    mentions = [m for m in mentions if same_unit(claimed, m.figure)]
    for mark, shows in (("recorded", Shows.FIGURE), ("forecast", Shows.REVISED)):
        shares = {m: answer.mark(m.start, m.end, mark) for m in mentions}
        for mention, sureness in shares.items():
            if sureness < _FAINT or not _is_comparable(claimed, mention.figure):
                continue
            if not has_the_basis(terms, dating.passage, mention):
                continue
            if is_narrower(question, dating.passage, mention):
                continue
            others = [
                m for m in mentions if m == mention or shares[m] >= max(_MARKED, sureness / 2)
            ]
            when, is_said = dating.of_figure(mention, others, ahead=shows is Shows.REVISED)
            if not is_said and shows is Shows.FIGURE:
                sureness *= _UNSAID_PERIOD
                if when is None and compare(claimed, mention.figure).side is Side.HELD:
                    when = _implied(terms, blank.dated)
            yield replace(blank, shows=shows, when=when, figure=mention.figure), sureness


def _implied(terms: Terms, written: date | None) -> Period | None:
    """A level with no date is the latest. That guess may bear a claim out, but never fail it."""
    # Only once the date has passed, or it might stand in for a figure that is still to come.
    is_due = written and terms.timing is not Timing.OVER and written > (terms.due or date.min)
    return day(written - _LATEST_DATA) if written and is_due else None


def _scaled(mention: FigureMention, claimed: Figure, passage: Passage) -> FigureMention:
    """A table gives its scale once, above its rows."""
    scale = " | " in passage.quote and pattern("table_scale").search(
        f"{passage.context} {passage.quote}"
    )
    figure = mention.figure
    if not scale or mention.scale or figure.unit == PER_CENT or abs(claimed.high) < 1000:
        return mention
    power = table("scales").get(scale["scale"].lower(), 0)
    low, high = figure.low.scaleb(power), figure.high.scaleb(power)
    words = f"{figure.words} {scale['scale'].lower()}"
    return replace(mention, figure=replace(figure, low=low, high=high, words=words))


def _is_comparable(claimed: Figure, recorded: Figure) -> bool:
    """Not if they differ only in sign, since "a fall of" is easily missed on one side."""
    if claimed.high * recorded.high < 0:
        mirrored = replace(recorded, low=-recorded.high, high=-recorded.low)
        ends = claimed.ends if claimed.high < 0 else Ends.BOTH
        if compare(replace(claimed, ends=ends), mirrored).side is Side.HELD:
            return False
    if claimed.unit == PER_CENT or not claimed.high:
        return True
    ours, theirs = abs(claimed.high), abs(recorded.high)
    return ours <= _SAME_ORDER * theirs and theirs <= _SAME_ORDER * ours
