"""On which basis a figure is given. An adjusted or core one is another quantity than the plain."""

import re

from engines.interface import Passage
from engines.rules.language.figures import FigureMention, find_figures
from engines.rules.language.lexicon import has, pattern
from engines.search.passages import SEPARATOR
from method.statements import Kind
from method.terms import PER_CENT, Terms, Timing

_CELL = " | "


def basis_in(text: str, mention: FigureMention) -> str:
    """The word in its sentence that gives the figure's basis, if one does."""
    if _is_sequential(text, mention):
        return "sequential"
    if trailing := pattern("basis_after").match(text[mention.end :]):
        return trailing["word"]
    named = [found.group() for found in pattern("basis").finditer(text, 0, mention.start)]
    if has("respectively", text[mention.end :]) and len(named) > 1:
        alike = [m.start for m in find_figures(text) if m.figure.unit == mention.figure.unit]
        if len(alike) == len(named) and mention.start in alike:
            return named[alike.index(mention.start)]
    return named[-1] if named else ""


def has_the_basis(terms: Terms, passage: Passage, mention: FigureMention) -> bool:
    """A firm's guidance that names no basis may be on either, and a forecast is on the plain."""
    text = passage.quote
    if has("sequential", terms.basis) != _is_sequential(text, mention):
        return False
    if terms.baseline and mention.figure.unit == PER_CENT and _is_on_another_base(terms, passage):
        return False
    if terms.timing is Timing.AT and has("average", text[: mention.start][-25:]):
        return has("average", terms.thing)
    if has("adjusted", terms.thing) and has("unadjusted", terms.thing):
        return True  # it is claimed of both
    claimed = terms.basis or terms.thing
    given = basis_in(text, mention) or _basis_above(passage, mention)
    if has("adjusted", claimed):
        return has("adjusted", given)
    if has("unadjusted", claimed):
        return not has("adjusted", given)
    clause = re.split("[,;]| and ", text[: mention.start])[-1]
    return terms.kind is Kind.PROMISE or not has("adjusted", clause)


def _is_on_another_base(terms: Terms, passage: Passage) -> bool:
    around = f"{passage.context} {passage.quote}"
    return terms.baseline not in around and not has("the_baseline", around)


def _is_sequential(text: str, mention: FigureMention) -> bool:
    """A change on the quarter before, where others are on the year before."""
    return mention.figure.unit == PER_CENT and has("sequential", text[mention.end :][:22])


def _basis_above(passage: Passage, mention: FigureMention) -> str:
    """By its column's heading, or else by the nearest part of the context that names just one."""
    parts = passage.context.split(SEPARATOR)
    header, cells = parts[-1].split(_CELL), passage.quote.split(_CELL)
    if len(cells) > 1 and 0 <= len(cells) - len(header) <= 1:
        column = passage.quote.count(_CELL, 0, mention.start) - len(cells)
        parts.append(header[max(column, -len(header))])
    for part in reversed(parts):
        if len(named := set(pattern("basis").findall(part))) == 1:
            return named.pop()
    return ""
