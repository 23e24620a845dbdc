"""Matching a name as a visitor types it to the names that a subject goes by."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from rapidfuzz.distance import OSA

from subjects.names import name_key

_SHORTEST_BEGINNING = 3
_LENGTHS_THAT_EARN_A_TYPO = (5, 10)
_WHOLE, _PART, _MISTYPED = range(3)

_RULES = tomllib.loads(Path(__file__).with_name("search.toml").read_text("utf-8"))
_JOINERS = str.maketrans("", "", "./")  # as in "S.A." and "A/S"

_Named = TypeVar("_Named")


def find(query: str, named: Iterable[tuple[_Named, Iterable[str]]]) -> list[_Named]:
    """Of things paired with their names, those that the query could mean, the likeliest first."""
    typed = _words(query)
    found = []
    for thing, names in named:
        ranks = [rank for name in names if (rank := _rank(typed, _words(name))) is not None]
        if ranks:
            found.append((min(ranks), thing))
    return [thing for _, thing in sorted(found, key=lambda pair: pair[0])]


def is_same_name(one: str, other: str) -> bool:
    """But for spacing, punctuation and a legal form."""
    return _rank(_words(one), _words(other)) == _WHOLE


def _words(name: str) -> list[str]:
    words = re.findall(r"[^\W_]+", name_key(name).translate(_JOINERS))
    words = [word for word in words if word not in _RULES["fillers"]] or words
    while len(words) > 1 and words[-1] in _RULES["legal_forms"]:
        words.pop()
    return words


def _rank(typed: list[str], name: list[str]) -> int | None:
    if not typed:
        return None
    if "".join(typed) == "".join(name):
        return _WHOLE
    if all(any(_begins(word, part) for word in name) for part in typed):
        return _PART
    if _is_typo("".join(typed), "".join(name)) and len(typed) != len(name):
        return _MISTYPED
    if all(any(_begins(word, part) or _is_typo(part, word) for word in name) for part in typed):
        return _MISTYPED
    return None


def _begins(word: str, part: str) -> bool:
    return word == part or (len(part) >= _SHORTEST_BEGINNING and word.startswith(part))


def _is_typo(typed: str, word: str) -> bool:
    """One letter changed makes another name of a short word, so there only a swap is forgiven."""
    allowed = sum(len(word) >= length for length in _LENGTHS_THAT_EARN_A_TYPO)
    swapped = len(word) > _SHORTEST_BEGINNING and sorted(typed) == sorted(word)
    return OSA.distance(typed, word) <= max(allowed, swapped)
