"""A model gives a figure's exact words and its value. The value must be what those words say."""

import re
import unicodedata
from decimal import Decimal
from typing import Literal

from engines.hosted.replies import WORDING, Fault, Shape, is_in, is_open, publishable
from engines.rules.language.foreign import values_in
from engines.rules.language.lexicon import is_english, is_readable
from engines.rules.language.numbers import find_values
from method.terms import PER_CENT, Ends, Figure

_VALUE = re.compile(rf"(-?\d{{1,18}}(?:\.\d{{1,12}})?) ?({'|'.join(WORDING['scales'])})?")
_WRITTEN = re.compile(r"\d+(?:[.,]\d+|\s\d{3}\b)*")
_FRACTION = re.compile(r"(\d*) ?([¼½¾⅛⅜⅝⅞])")
_LONGEST_WORDS = 80
_LONGEST_UNIT = 30
_SCALED = 10**6  # from here up, words that are English give their own scale


class Amount(Shape):
    words: str
    low: str
    high: str
    unit: str
    ends: Literal["both", "floor", "ceiling"]
    about: bool


def figure_of(amount: Amount, source: str, language: str | None) -> Figure:
    """A figure whose words are in its source. Its unit may have changed, but not its digits."""
    words = " ".join(amount.words.split())
    if len(words) > _LONGEST_WORDS or not is_in(words, source):
        raise Fault("A figure's `words` must be a few exact words of its claim or passage.")
    unit = publishable(amount.unit, longest=_LONGEST_UNIT, quote=source)
    unit = PER_CENT if re.fullmatch(WORDING["per_cent"], unit) else unit
    (first, first_scale), (last, scale) = map(_parsed, (amount.low, amount.high or amount.low))
    if scale and not first_scale and abs(first) <= abs(last) and first:
        raise Fault("Give each end of a range its own scale, such as 430 million and 450 million.")
    low, high = sorted((first.scaleb(first_scale), last.scaleb(scale)))
    for value in (low, high):
        _check(value, words, unit, language)
    return Figure(low, high, words, unit, _ends(amount, low, source), amount.about)


def _parsed(value: str) -> tuple[Decimal, int]:
    found = _VALUE.fullmatch(value.strip().lower().replace(",", "").removesuffix("%"))
    if not found:
        raise Fault("`low` and `high` must be digits with no unit, such as 1148000 or 1.2 million.")
    return Decimal(found[1]), WORDING["scales"].get(found[2], 0)


def _check(value: Decimal, words: str, unit: str, language: str | None) -> None:
    words = _FRACTION.sub(_as_decimal, words)
    is_foreign = not is_english(language) and is_readable(language)
    values = values_in(words, str(language)) if is_foreign else list(find_values(words))
    # "One in five" may be 20%, but "nine" can only be 9.
    written = _WRITTEN.findall(words) or ([] if unit == PER_CENT else values)
    if written and _significant(value) not in map(_significant, written):
        raise Fault("`low` and `high` must keep the digits of `words`.")
    # Read the English way, "3,5" is 35, "1.200" is 1.2 and a German "Billion" a thousandth of
    # itself. Only a measure, such as GW, may have been put in another unit.
    alike = [each for each in values if _significant(each) == _significant(value)]
    binding = values if is_foreign else [each for each in alike if each >= _SCALED]
    steps = (-6, -3, 0, 3, 6) if re.search(WORDING["measure"], words) else (0,)
    if binding and not any(abs(value) == each.scaleb(n) for each in binding for n in steps):
        raise Fault("`low` and `high` must be the whole value of `words`, written the English way.")


def _ends(amount: Amount, low: Decimal, source: str) -> Ends:
    """Words such as "more than" leave an end open, even where the model overlooked them."""
    if amount.ends == "both":
        larger, smaller = (Ends.CEILING, Ends.FLOOR) if low < 0 else (Ends.FLOOR, Ends.CEILING)
        for end, ends in (("above", larger), ("below", smaller)):
            if is_open(amount.words, end, within=source):
                return ends
    return Ends(amount.ends)


def _as_decimal(found: re.Match[str]) -> str:
    return str(Decimal(found[1] or 0) + Decimal(unicodedata.numeric(found[2])))


def _significant(number: str | Decimal) -> str:
    return re.sub(r"\D", "", number if isinstance(number, str) else f"{number:f}").strip("0")
