"""Finding all that could be a figure in a sentence. Which one matters is for a reader to say."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from engines.rules.language.dates import find_dates
from engines.rules.language.lexicon import pattern, table
from engines.rules.language.numbers import spelled
from method.terms import PER_CENT, Ends, Figure

POINTS = "points"
_LOOK_BACK = 80  # characters
_SIZES = {"low": 0, "mid": 1, "hig": 2, "upp": 2}


@dataclass(frozen=True)
class FigureMention:
    """`start` and `end` leave out words such as "about", which `figure.words` has."""

    start: int
    end: int
    figure: Figure
    scale: int = 0


@lru_cache(maxsize=4096)
def find_figures(text: str) -> tuple[FigureMention, ...]:
    joined: list[FigureMention] = []
    for mention in _numbers(text):
        whole = joined and _joined(text, joined[-1], mention)
        joined[len(joined) - bool(whole) :] = [whole or mention]
    found = sorted([*joined, *_in_words(text)], key=lambda mention: mention.start)
    return tuple(_qualified(text, mention) for mention in found)


def _numbers(text: str) -> Iterator[FigureMention]:
    dates = find_dates(text, None, ahead=True)
    for found in pattern("figure").finditer(text):
        unit, shift = _unit(found)
        scale = {"mn": 6, "mm": 6, **table("scales")}.get((found["scale"] or "").lower(), 0)
        if not (unit or scale) and any(d.start <= found.start("numeral") < d.end for d in dates):
            continue
        value = _value(found["numeral"]).scaleb(scale + shift)
        value = -value if found["minus"] or found["bracket"] else value
        yield FigureMention(*found.span(), Figure(value, value, found.group(), unit), scale)


def _unit(found: re.Match[str]) -> tuple[str, int]:
    """The unit, and the power of ten that turns the number into it."""
    if found["percent"]:
        return PER_CENT, 0
    if found["points"] or found["hundredths"]:
        return POINTS, -2 if found["hundredths"] else 0
    if found["cents"]:
        return "$", -2
    sign = (found["currency"] or found["named"] or "").strip()
    return "$" if "$" in sign else table("currency_names").get(sign.lower(), sign), 0


def _value(numeral: str) -> Decimal:
    if numeral[0].isalpha():
        return spelled(numeral.lower())
    if fraction := re.fullmatch(r"(?:(\d+)[- ])?(\d)/(\d)", numeral):
        return int(fraction[1] or 0) + Decimal(fraction[2]) / int(fraction[3])
    if numeral[-1] in "¼½¾":
        part = Decimal(unicodedata.numeric(numeral[-1]))
        return _value(numeral[:-1].strip() or "0") + part
    return Decimal(numeral.replace(",", ""))


def _joined(text: str, one: FigureMention, other: FigureMention) -> FigureMention | None:
    """The two as one range, if that is what they are."""
    between, before = text[one.end : other.start], text[max(one.start - _LOOK_BACK, 0) : one.start]
    first, second = one.figure, other.figure
    if first.low != first.high:
        return None
    if pattern("give_or_take").fullmatch(between):
        is_share = second.unit == PER_CENT != first.unit
        margin = abs(first.low) * second.low / 100 if is_share else abs(second.low)
        low, high, unit = first.low - margin, first.low + margin, first.unit
    elif joint := pattern("range_joint").match(between):
        opens = pattern("range_opening").search(before)
        if not opens and (joint["between"] or pattern("moving_from").search(before)):
            return None
        if first.unit and second.unit and first.unit != second.unit:
            return None
        low, high, unit = first.low, second.low, first.unit or second.unit
        low = low if one.scale else low.scaleb(other.scale)
        if low >= high or (unit != PER_CENT and high > 5 * low > 0):
            return None  # "rose $2 million to $40 million"
    else:
        return None
    return FigureMention(one.start, other.end, Figure(low, high, "", unit), other.scale)


def _in_words(text: str) -> Iterator[FigureMention]:
    for found in pattern("figure_in_words").finditer(text):
        low, high, ends = -1, 1, Ends.BOTH
        if not found.group().isascii():  # "İ" matches "i" in any case, but is in no table
            continue
        if not found["flat"]:
            band = table("bands")[found["band"].lower()]
            first = _SIZES[found["first"][:3].lower()] if found["first"] else 0
            last = _SIZES.get((found["second"] or found["first"] or "hig")[:3].lower(), 2)
            first, last = sorted((first, last))
            low, high = band[first], band[last + 1] - (last < 2)
        figure = Figure(Decimal(low), Decimal(high), "", PER_CENT, ends)
        yield FigureMention(*found.span(), figure)


def _qualified(text: str, mention: FigureMention) -> FigureMention:
    """With its bound and its direction, which the words around it give."""
    at = max(mention.start - _LOOK_BACK, 0)
    before, after, figure = text[at : mention.start], text[mention.end :], mention.figure
    leading, trailing = pattern("bound_before").search(before), pattern("bound_after").match(after)
    bound = next((found.lastgroup for found in (leading, trailing) if found), None)
    bound = bound or ("about" if pattern("give_or_take").match(after) else None)
    start = at + leading.start() if leading else mention.start
    words = text[start : mention.end + (trailing.end() if trailing else 0)]
    ends = {"at_least": Ends.FLOOR, "at_most": Ends.CEILING}.get(bound or "", Ends.BOTH)
    figure = replace(figure, words=words, ends=ends, is_rough=bound == "about")
    falls = pattern("fall_before").search(before) or pattern("fall_after").match(after)
    is_level = bound and re.match("below|under", words)  # "fall below 4%"
    if falls and figure.low > 0 and not is_level:
        turned = {Ends.FLOOR: Ends.CEILING, Ends.CEILING: Ends.FLOOR}.get(ends, ends)
        figure = replace(figure, low=-figure.high, high=-figure.low, ends=turned)
    return replace(mention, figure=figure)
