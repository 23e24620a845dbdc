"""Matching a name as a visitor types it to the names that a subject goes by."""

import re
import tomllib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from subjects.names import name_key

_SHORTEST_BEGINNING = 3
_LENGTHS_THAT_EARN_A_TYPO = (5, 10)
_WHOLE, _PART, _MISTYPED = range(3)

_RULES = tomllib.loads(Path(__file__).with_name("search.toml").read_text("utf-8"))
_JOINERS = str.maketrans("", "", "./")  # as in "S.A." and "A/S"


class NameIndex:
    """Ids, each with its names. A search ranks only those that have a word near each typed one."""

    def __init__(self, named: Iterable[tuple[int, Iterable[str]]]) -> None:
        self._names = {pk: list(map(_words, names)) for pk, names in named}
        self._places = {pk: place for place, pk in enumerate(self._names)}
        self._by_word, self._by_whole = _Spellings(), _Spellings()
        for pk, names in self._names.items():
            for name in names:
                self._by_whole.owners["".join(name)].append(pk)
                for word in name:
                    self._by_word.owners[word].append(pk)
        self._in_order = sorted(self._by_word.owners)

    def find(self, query: str) -> list[int]:
        """Those that the query could mean: the likeliest first, and then in the order given."""
        if not (typed := _words(query)):
            return []
        each = (self._by_word.near(part).union(*self._beginning(part)) for part in set(typed))
        found = []
        for pk in set.intersection(*each) | self._by_whole.near("".join(typed)):
            ranks = [rank for name in self._names[pk] if (rank := _rank(typed, name)) is not None]
            if ranks:
                found.append((min(ranks), self._places[pk], pk))
        return [pk for *_, pk in sorted(found)]

    def _beginning(self, part: str) -> Iterator[list[int]]:
        for place in range(bisect_left(self._in_order, part), len(self._in_order)):
            if not _begins(word := self._in_order[place], part):
                return
            yield self._by_word.owners[word]


class _Spellings:
    def __init__(self) -> None:
        self.owners: defaultdict[str, list[int]] = defaultdict(list)

    def near(self, typed: str) -> set[int]:
        most = len(_LENGTHS_THAT_EARN_A_TYPO)
        close = process.extract(
            typed, self.owners.keys(), scorer=OSA.distance, score_cutoff=most, limit=None
        )
        meant = (word for word, *_ in close if _is_typo(typed, word))
        return {pk for word in meant for pk in self.owners[word]}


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
