"""Dates and amounts in languages other than English.

A date is found by its language's pattern and put into English word by word, so that one set of
rules works out which days it means.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from decimal import Decimal

from engines.rules.language.dates import DateMention, find_dates
from engines.rules.language.lexicon import LANGUAGE, expression, has, pattern, table, words
from engines.rules.language.numbers import LONGEST_NUMBER, Quantity, find_quantities
from method.grading import Bound
from method.terms import PER_CENT, Ends, Figure

_SPACES = str.maketrans("\u00a0\u202f\u2009\u2011", "   -")
_UNITS = {"%": PER_CENT, "euro": "€", "dollar": "$", "pound": "£", "franc": "CHF"}
_ENDS = {Bound.AT_LEAST: Ends.FLOOR, Bound.AT_MOST: Ends.CEILING}
_FALLING_ENDS = {Bound.AT_LEAST: Ends.CEILING, Bound.AT_MOST: Ends.FLOOR}
_WORD = re.compile(r"\w+|.", re.DOTALL)
_COUNTED = re.compile(r"(?:[ '’][^\W\d][\w-]*){1,4}")


def spaced(text: str) -> str:
    """With plain spaces and hyphens for unbreakable ones. Offsets are unchanged."""
    return text.translate(_SPACES)


def dates_in(text: str, language: str, anchor: date | None, *, ahead: bool) -> list[DateMention]:
    """As `find_dates`, in any language that has a folder."""
    if language == LANGUAGE:
        return list(find_dates(text, anchor, ahead=ahead))
    mentions = []
    for found in pattern("date", language).finditer(spaced(text)):
        english = _in_english(found.group(), language)
        if read := find_dates(f"in {english}", anchor, ahead=ahead):
            mentions.append(replace(read[-1], start=found.start(), end=found.end()))
    return mentions


def amounts_in(text: str, language: str) -> list[Quantity]:
    """As `find_quantities`, but `units` are the counted words as written."""
    if language == LANGUAGE:
        return find_quantities(text)
    dates = dates_in(text, language, None, ahead=True)
    matches = [
        match
        for match in pattern("quantity", language).finditer(spaced(text))
        if not any(date.start <= match.start("digits") < date.end for date in dates)
    ]
    found = (
        _amount(match, language) or (following and _start_of_range(match, following, language))
        for match, following in zip(matches, (*matches[1:], None), strict=False)
    )
    return [amount for amount in found if amount]


def figure_of(amount: Quantity, *, falls: bool) -> Figure:
    """`falls` says that its sentence tells of a fall, so that a change is negative."""
    is_fall = falls and amount.is_change
    value = -amount.value if is_fall else amount.value
    ends = (_FALLING_ENDS if is_fall else _ENDS).get(amount.bound, Ends.BOTH)
    unit = next((_UNITS[unit] for unit in amount.units if unit in _UNITS), "")
    return Figure(value, value, amount.text, unit, ends, amount.bound is Bound.ABOUT)


def values_in(text: str, language: str) -> list[Decimal]:
    """Every number, with its scale, even if it counts nothing."""
    found = pattern("quantity", language).finditer(spaced(text))
    return [_value(m, language) for m in found if len(m["digits"]) <= LONGEST_NUMBER]


def cut_out(text: str, spans: Iterable[tuple[int, int]]) -> str:
    for start, end in sorted(spans, reverse=True):
        text = f"{text[:start]} {text[end:]}"
    return re.sub(r"\s+([,.;:!])", r"\1", " ".join(text.split())).strip(" ,:;")


def _in_english(text: str, language: str) -> str:
    """At each place the first rule that fits decides. Words with no rule are left out."""
    rules = [(expression(k, language), v) for k, v in table("date_words", language).items()]
    out, at = [], 0
    while word := _WORD.match(text, at):
        fits = ((found, english) for rule, english in rules if (found := rule.match(text, at)))
        found, english = next(fits, (word, None))
        if english is not None:
            out += found.expand(english).split()
        elif word[0].isdecimal() or word[0].lower() in table("small_numbers", language):
            out.append(str(table("small_numbers", language).get(word[0].lower(), word[0])))
        at = found.end()
    english = " ".join(sorted(out, key=lambda word: word == "ago"))
    return re.sub(r"(?<=/)(\d)\b", r"0\1", english)


def _amount(match: re.Match[str], language: str) -> Quantity | None:
    text, digits = match.string, match["digits"]
    before, after = text[max(match.start() - 40, 0) : match.start()], text[match.end() :]
    sign = match["sign"] or match["currency"]
    counted = "" if sign or match["percent"] else _counted(after, language)
    if match["percent"]:
        units: tuple[str, ...] = ("%",)
    elif sign:
        units = (_looked_up(sign, "currencies", language),)
    else:
        units = tuple(re.findall(r"[\w-]+", counted))
    is_label = has("numbering", before, language) or not (units or match["scale"])
    if is_label or len(digits) > LONGEST_NUMBER or (counted and _value(match, language) <= 1):
        return None
    unmarked = Bound.AT_LEAST if has("passing", before, language) else Bound.EXACT
    return Quantity(
        match.start(),
        match.group(),
        match.group() + counted,
        _value(match, language),
        next((bound for bound in Bound if match.groupdict().get(bound.value)), unmarked),
        units,
        is_change=has("change", before, language),
    )


def _start_of_range(match: re.Match[str], end: re.Match[str], language: str) -> Quantity | None:
    """In "30 to 40 million euros", the first number has the scale and the unit of the second."""
    is_range = has("amount_range", match.string[match.end() : end.start()], language)
    last = _amount(end, language) if is_range and len(match["digits"]) <= LONGEST_NUMBER else None
    if last is None:
        return None
    value = _value(match, language).scaleb(_power(end, language))
    text = match.group() + last.text[end.end("digits") - end.start() :]
    return replace(last, start=match.start(), figure=match.group(), text=text, value=value)


def _counted(after: str, language: str) -> str:
    """The words after a number, up to the noun that it counts."""
    following = _COUNTED.match(after)
    for word in re.finditer(r"[\w-]+", following.group() if following else ""):
        if word[0].lower() in words("counted_fillers", language):
            continue
        if word[0].lower() in words("stop_words", language):
            break
        if pattern("counted_noun", language).fullmatch(word[0]):
            return after[: word.end()]
    return ""


def _value(match: re.Match[str], language: str) -> Decimal:
    digits = match["digits"].lower()
    if digits[0].isdecimal():
        grouped = re.fullmatch(r"[1-9]\d{0,2}(?:[. '’]\d{3})+(?:,\d+)?", digits)
        number = Decimal((re.sub("[. '’]", "", digits) if grouped else digits).replace(",", "."))
    else:
        number = Decimal(table("small_numbers", language).get(digits, 1))
    return number.scaleb(_power(match, language))


def _power(match: re.Match[str], language: str) -> int:
    return int(_looked_up(match["scale"], "scales", language)) if match["scale"] else 0


def _looked_up(word: str, name: str, language: str) -> str:
    entries = table(name, language).items()
    return next(value for key, value in entries if expression(key, language).fullmatch(word))
