"""Finding the amounts in a sentence: how many, of what, and how exactly it was meant."""

import re
from dataclasses import dataclass
from decimal import Decimal

from engines.rules.language.dates import firm_dates, without_dates
from engines.rules.language.lexicon import pattern, table, words
from engines.rules.language.terms import stem
from method.grading import Bound

_NOUNS = re.compile(r"(?: [^\W\d][\w'’+-]*){1,4}")
_NAME_BEFORE = re.compile(r"[^.!?] [A-Z][\w+-]* $|^[A-Z][\w+-]* $")
LONGEST_NUMBER = 40


@dataclass(frozen=True)
class Quantity:
    """`figure` is the number with its bound, as written; `text` adds what it counts, and `units`
    are the stems of that."""

    start: int
    figure: str
    text: str
    value: Decimal
    bound: Bound
    units: tuple[str, ...]
    is_change: bool


def find_quantities(text: str) -> list[Quantity]:
    """Numbers that count or measure something. Dates, versions and other labels are left out."""
    dates = firm_dates(text, None, ahead=True)
    found = (
        _read(match)
        for match in pattern("quantity").finditer(text)
        if not any(date.start <= match.start("digits") < date.end for date in dates)
    )
    return [quantity for quantity in found if quantity]


def find_values(text: str) -> dict[Decimal, str]:
    """Every number outside a date, with its words, even if it names no unit: "It was 89"."""
    bare = re.sub(r"(?<![\w.])[A-Z][A-Za-z]{0,2}(?=\d)", "", without_dates(text))
    found = pattern("quantity").finditer(bare)
    return {_value(m): m.group() for m in found if len(m["digits"]) <= LONGEST_NUMBER}


def _read(match: re.Match[str]) -> Quantity | None:
    text = match.string
    before, after = text[max(match.start() - 40, 0) : match.start()], text[match.end() :]
    nouns = _nouns(after)
    if match["percent"]:
        units: tuple[str, ...] = ("%",)
    elif match["sign"]:
        units = (table("currencies")[match["sign"].upper()],)
    elif _is_label(match, before, nouns):
        return None
    else:
        units = tuple(stem(noun) for noun in nouns)
    if len(match["digits"]) > LONGEST_NUMBER:
        return None
    shown = match.group() + ("" if match["percent"] or match["sign"] else " " + " ".join(nouns))
    change = pattern("change").search(before) or pattern("change_after").match(after)
    shown = shown.strip()
    return Quantity(
        match.start(), match.group(), shown, _value(match), _bound(match), units, bool(change)
    )


def _nouns(after: str) -> list[str]:
    """The words that the number counts, up to the first plural."""
    nouns: list[str] = []
    following = _NOUNS.match(after)
    for word in following.group().split() if following else ():
        if word.lower() in words("stop_words") and word.lower() not in words("counted_fillers"):
            break
        if word.lower() not in words("counted_fillers"):
            nouns.append(word)
        if _is_plural(word):
            break
    return nouns


def _is_plural(word: str) -> bool:
    return (word.endswith("s") and not word.istitle()) or word.lower() in words("plain_plurals")


def _is_label(match: re.Match[str], before: str, nouns: list[str]) -> bool:
    if pattern("numbering").search(before):
        return True
    if re.fullmatch(r"(?:19|20)\d\d", match.group()) and pattern("owning").search(before):
        return True
    if not nouns:
        return "," not in match["digits"] and not match["scale"]
    if match["scale"] or re.search("[, ]", match["digits"]) or _bound(match) is not Bound.EXACT:
        return False
    named = _NAME_BEFORE.search(before) and before.split()[-1].lower() not in words("stop_words")
    return (
        bool(named)
        or (not nouns[-1].endswith("s") and not _is_plural(nouns[-1]))
        or _value(match) <= 1
    )


def _value(match: re.Match[str]) -> Decimal:
    digits = match["digits"].lower().replace(",", "")
    number = Decimal(digits) if digits[0].isdigit() else spelled(digits)
    return number.scaleb(table("scales")[match["scale"].strip().lower()] if match["scale"] else 0)


def spelled(text: str) -> Decimal:
    if text.startswith("half"):
        return Decimal("0.5")
    total = 0
    for word in re.split("[ -]", text):
        if word == "hundred":
            total *= 100
        elif word != "and":
            total += table("small_numbers").get(word, 1)
    return Decimal(total)


def _bound(match: re.Match[str]) -> Bound:
    if match["plus"]:
        return Bound.AT_LEAST
    return next((bound for bound in Bound if match.groupdict().get(bound.value)), Bound.EXACT)
