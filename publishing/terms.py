"""Text as the search index holds it.

Words are folded and stemmed here, not by the database, so that both databases find the same.
A term is a hash of its stem: plain letters and digits, which no query syntax can misread.
"""

import hashlib
import re
from functools import lru_cache

import snowballstemmer

from subjects.names import name_key

_STEMMERS = {"en": "english", "fr": "french", "de": "german"}
LANGUAGES = tuple(_STEMMERS)
_APOSTROPHE = re.compile(r"['’‘`´ʼ′](?:[sS]\b)?")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # each of these characters counts as a word
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_PHRASE = re.compile(r'["“”„«»]([^"“”„«»]*)["“”„«»]|([^\s"“”„«»]+)')


def terms_of(text: str, language: str) -> list[str]:
    """A text in any other language, or in none, is read as English."""
    code = language[:2].lower()
    words = _WORD.findall(name_key(_APOSTROPHE.sub(" ", text)))
    return [_term(word, code if code in _STEMMERS else "en") for word in words]


def phrases_of(typed: str, language: str) -> list[list[str]]:
    """The runs of terms that must all be there. A run is quoted, or joined as in "net-zero"."""
    runs = (terms_of(quoted or bare, language) for quoted, bare in _PHRASE.findall(typed))
    return [run for run in runs if run]


@lru_cache(maxsize=20_000)
def _term(word: str, language: str) -> str:
    stemmer = snowballstemmer.stemmer(_STEMMERS[language])  # it can't be shared between threads
    stem = stemmer.stemWord(word)
    if language == "fr":  # without its accent, "fermée" loses only one "e" at a time
        stem = stemmer.stemWord(stem)
    return language + hashlib.blake2b(stem.encode(), digest_size=6).hexdigest()
