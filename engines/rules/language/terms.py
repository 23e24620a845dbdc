"""Words reduced to the forms by which they are searched and compared."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

from engines.rules.language.lexicon import words
from engines.rules.language.verbs import irregular_base

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*(?![^\W\d])|\w+")
_VERSIONED = re.compile(r"(?<=[A-Z]{3})v(?=\d)|\bv(?=\d)")  # v2 is 2
_STAGE = re.compile(r"\b(alpha|beta|rc)[.-]?(\d)\b", re.IGNORECASE)
_STEMMER = snowballstemmer.stemmer("english")


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(_STAGE.sub(_stage, _VERSIONED.sub(" ", text.replace("_", " "))))


def _stage(found: re.Match[str]) -> str:
    """The first beta is the beta; the second is another thing, however it is punctuated."""
    return found[1] if found[2] == "1" else found[1] + found[2]


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    word = word.lower()
    if word[0].isdigit():
        # Version 1.4.0 is version 1.4.
        return re.sub(r"(?<=\.\d)\.0$|(?<=\.\d\d)\.0$", "", word.replace(",", ""))
    return _STEMMER.stemWord(re.sub(r"is(?=e[sd]?$|ing$|ations?$)", "iz", irregular_base(word)))


def stems(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order."""
    stop = words("stop_words")
    return [stem(token) for token in tokens(text) if token.lower() not in stop]


@lru_cache
def stems_of(list_name: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words(list_name))


def unaccented(text: str) -> str:
    """And in lower case."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
