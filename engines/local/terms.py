"""Words reduced to the forms by which they are searched and compared."""

import re
from functools import lru_cache

import snowballstemmer

from engines.local.lexicon import words
from engines.local.verbs import irregular_base

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*(?![^\W\d])|\w+")
_STEMMER = snowballstemmer.stemmer("english")


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.replace("_", " "))


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    word = word.lower()
    if word[0].isdigit() or re.fullmatch(r"v\d+", word):
        # Version 1.4.0 is version 1.4, and v2 is 2.
        return re.sub(r"(?<=\.\d)\.0$|(?<=\.\d\d)\.0$", "", word.lstrip("v").replace(",", ""))
    return _STEMMER.stemWord(re.sub(r"is(?=e[sd]?$|ing$|ations?$)", "iz", irregular_base(word)))


def stems(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order."""
    stop = words("stop_words")
    return [stem(token) for token in tokens(text) if token.lower() not in stop]


@lru_cache
def stems_of(list_name: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words(list_name))
