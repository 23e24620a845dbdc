"""Cutting a sentence into known terms. One unknown word, and there is no reading.

A tag names a term's part in the claim: the quantity (`co2`, `per_person`, `source`), the movement
(`rise`, `less`), a linking word (`since`, `than`), or a `country`, `year` or `amount`.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from engines.countries.names import INITIALS
from method.grading import Bound
from sources.wordlists import load

_GAP = re.compile(r"[\s,()]*(?:(?<=\w)-(?=[^\W\d]))?")
_YEAR = re.compile(r"(?:1[89]|20)\d\d(?![\w/%]|[-.,]\d)")
_WORD_END = re.compile(r"(?<=[\w.])(?!\w)|(?<=\w)(?=s\b)")  # German adds an s to a name
_END = r"(?:(?!\w)|(?<='))"
_LONGEST_NAME = 50


@dataclass(frozen=True)
class Token:
    """`name` is a country's code, a source of electricity, or an amount's unit."""

    tag: str
    text: str
    name: str = ""
    value: Decimal = Decimal(0)
    bound: Bound = Bound.EXACT


@cache
def words_of(language: str) -> Mapping[str, Any]:
    return load(Path(__file__).with_name(f"{language}.toml"))


def tokens_of(text: str, language: str, countries: Mapping[str, str]) -> list[Token] | None:
    tokens, at = [], 0
    while (at := _after_gap(text, at)) < len(text):
        rest = text[at:]
        found = [*_amounts(rest, language), *_terms(rest, language), *_places(rest, countries)]
        if not found:
            return None
        tokens.append(max(found, key=lambda token: len(token.text)))
        at += len(tokens[-1].text)
    return tokens


def _after_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _terms(text: str, language: str) -> Iterator[Token]:
    if year := _YEAR.match(text):
        yield Token("year", year[0], value=Decimal(year[0]))
    words = words_of(language)
    for tag, choices in words["tags"].items():
        if found := _opening(choices, text):
            yield Token(tag, found)
    for name, choices in words["sources"].items():
        if found := _opening(choices, text):
            yield Token("source", found, name)


def _places(text: str, countries: Mapping[str, str]) -> Iterator[Token]:
    for end in _WORD_END.finditer(text[:_LONGEST_NAME]):
        name = text[: end.start()]
        code = INITIALS.get(name) or countries.get(name.lower().replace("&", "and"))
        if code and name[0].isupper():
            yield Token("country", name, code)


def _amounts(text: str, language: str) -> Iterator[Token]:
    words = words_of(language)
    leads = [(Bound(name), _opening(said, text)) for name, said in words["bounds"].items()]
    for bound, lead in [(None, ""), *(each for each in leads if each[1])]:
        start = len(text) - len(text[len(lead) :].lstrip())
        for choices, (value, unit) in words["rough"].items():
            if found := _opening(choices, text[start:]):
                said = text[:start] + found
                yield Token("amount", said, unit, Decimal(value), bound or Bound.ABOUT)
        for choices, value in words["multiples"].items():
            if found := _opening(choices, text[start:]):
                said = text[:start] + found
                yield Token("multiple", said, "percent", Decimal(value), bound or Bound.AT_LEAST)
        if figure := _figure(language).match(text, start):
            value, unit = _value(figure, words)
            yield Token("amount", text[: figure.end()], unit, value, bound or Bound.EXACT)


@cache
def _figure(language: str) -> re.Pattern[str]:
    words = words_of(language)
    spelled, scales, units = ("|".join(words[key]) for key in ("spelled", "scales", "units"))
    number = f"(?P<number>{words['number']}|{spelled})"
    return re.compile(
        rf"{number}(?: ?(?P<scale>{scales})(?!\w))? ?(?P<unit>{units})(?:(?!\w)|(?=CO2))", re.I
    )


def _value(figure: re.Match[str], words: Mapping[str, Any]) -> tuple[Decimal, str]:
    mark, said = words["decimal_mark"], figure["number"].lower()
    digits = words["spelled"].get(said) or re.sub(rf"[^\d{mark}]", "", said).replace(mark, ".")
    unit, power = _entry(words["units"], figure["unit"])
    power += _entry(words["scales"], figure["scale"]) if figure["scale"] else 0
    return Decimal(digits).scaleb(power), unit


def _entry(table: Mapping[str, Any], said: str) -> Any:
    return next(value for key, value in table.items() if re.fullmatch(key, said, re.I))


def _opening(choices: str, text: str) -> str:
    """The longest of the choices with which the text begins."""
    found = (match[0] for each in _choices(choices) if (match := each.match(text)))
    return max(found, key=len, default="")


@cache
def _choices(choices: str) -> list[re.Pattern[str]]:
    parts, depth = [""], 0
    for character in choices:
        depth += (character == "(") - (character == ")")
        if character == "|" and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return [re.compile(f"(?:{part}){'' if part == '~' else _END}", re.I) for part in parts]
