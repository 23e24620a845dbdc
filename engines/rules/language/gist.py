"""What a sentence is about, in terms that can be compared between languages."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache

from rapidfuzz import fuzz

from engines.rules.language.foreign import amounts_in, cut_out, dates_in, spaced
from engines.rules.language.lexicon import (
    LANGUAGE,
    expression,
    has,
    pattern,
    phrase,
    table,
    words,
)
from engines.rules.language.names import subject_pattern
from engines.rules.language.numbers import Quantity
from engines.rules.language.terms import unaccented
from method.subjects import Profile

_WORD = re.compile(r"\d+(?:[.,]\d+)*|\w+")
_SPELLED = re.compile(r"\d+(?:\.\d+)+|[\w-]+")
_SHORTEST_PART = 3  # letters, of a compound
_LONGEST_COMPOUND = 40
_SHORTEST_COGNATE = 5
_COGNATE = 82  # of 100


@dataclass(frozen=True)
class Gist:
    """`terms` are in order, with the glossary's English for a word that it has, and leave out
    `names`. `head` are those of the first phrase. `undated` is the sentence without its dates,
    and `thing` also lacks the subject, the deed and the figures. `kind_of_thing` lacks the
    names too, which would make any two things in one place look alike."""

    language: str
    undated: str
    thing: str
    kind_of_thing: str
    deeds: frozenset[str]
    names: frozenset[str]
    terms: tuple[str, ...]
    head: frozenset[str]
    amounts: tuple[Quantity, ...]
    is_lesser: bool

    @property
    def everything(self) -> set[str]:
        return {*self.terms, *self.names}

    @property
    def spelled(self) -> list[str]:
        """The words of `thing` that are terms or names, as they are written."""
        return [word for word in _SPELLED.findall(self.thing) if terms_in(word, self.language)]

    @property
    def spelled_names(self) -> list[str]:
        return [w for w in self.spelled if self.names.intersection(terms_in(w, self.language))]


@lru_cache(maxsize=4096)
def gist_of(text: str, language: str, subject: Profile, named: tuple[str, ...] = ()) -> Gist:
    """`named` are names that are known to belong to it, however the text spells them."""
    text = spaced(text)
    undated = cut_out(text, ((m.start, m.end) for m in dates_in(text, language, None, ahead=True)))
    amounts = amounts_in(undated, language)
    bare = cut_out(undated, ((a.start, a.start + len(a.figure)) for a in amounts))
    bare = subject_pattern(subject).sub("it", bare)
    known = subject_pattern(subject).sub("", " ".join(named))
    names = names_in(bare, language).union(terms_in(known, language))
    thing = re.sub(r"\bit\b", "", _without_verbs(bare, language))
    thing = " ".join(pattern("first_person", language).sub("", thing).split()).strip(" .,")
    phrases = pattern("preposition", language).split(thing)
    heads = (frozenset(terms_in(each, language)) - names for each in phrases)
    return Gist(
        language,
        undated,
        thing,
        _kind_of(thing, names, language),
        deeds_in(undated, language),
        names,
        tuple(term for term in terms_in(thing, language) if term not in names),
        next(filter(None, heads), frozenset()),
        tuple(amounts),
        has("lesser_stage", undated, language),
    )


def deeds_in(text: str, language: str) -> frozenset[str]:
    """To start a service is to open it. To start building one is neither deed."""
    deeds = table("deeds", language).items()
    found = {deed for deed, source in deeds if expression(source, language).search(text)}
    return frozenset({"open"} if found == {"start"} else found)


def names_in(text: str, language: str) -> frozenset[str]:
    """Places, products and numbers that label something."""
    spelled = " ".join(found.group() for found in pattern("own_name", language).finditer(text))
    labels = re.findall(r"\b\d+(?:\.\d+)*\b", text)
    return frozenset((*terms_in(spelled, language), *labels))


def terms_in(text: str, language: str) -> list[str]:
    found = (term for word in _WORD.findall(text.lower()) for term in _terms_of(word, language))
    return list(dict.fromkeys(found))


def shared(terms: Collection[str], others: Collection[str]) -> list[str]:
    """Those of `terms` that are among the others, or spelled nearly as one of them is."""
    long = [other for other in others if len(other) >= _SHORTEST_COGNATE]
    return [
        term
        for term in terms
        if term in others
        or (len(term) >= _SHORTEST_COGNATE and any(fuzz.ratio(term, o) >= _COGNATE for o in long))
    ]


def is_in_glossary(term: str) -> bool:
    return term in table("glossary")


def first_deed(text: str, language: str) -> re.Match[str] | None:
    found = (expression(s, language).search(text) for s in table("deeds", language).values())
    return min(filter(None, found), key=re.Match.start, default=None)


def _kind_of(thing: str, names: frozenset[str], language: str) -> str:
    spelled = re.findall(r"[\w-]+", thing)
    return " ".join(word for word in spelled if set(terms_in(word, language)) - names)


def _without_verbs(text: str, language: str) -> str:
    marker = "will" if language == LANGUAGE else "intending"
    sources = (*table("deeds", language).values(), "{not_carried_out}", f"{{{marker}}}")
    for source in sources:
        text = expression(source, language).sub("", text)
    return text if language == LANGUAGE else pattern("future", language).sub("", text)


@lru_cache(maxsize=100_000)
def _terms_of(word: str, language: str) -> tuple[str, ...]:
    if word in words("stop_words", language) or word in words("filler_words", language):
        return ()
    if word[0].isdigit():
        return (word,)
    glossary, root = _glossary(language), _root(word, language)
    if known := glossary.get(unaccented(word)) or glossary.get(root):
        return (known,)
    if words("compounds", language) and len(word) <= _LONGEST_COMPOUND:
        for at in range(_SHORTEST_PART, len(word) - _SHORTEST_PART):
            last = glossary.get(_root(word[at:], language)) or glossary.get(unaccented(word[at:]))
            joints = ("", *sorted(words("compounds", language)))
            firsts = (glossary.get(_root(word[:at].removesuffix(j), language)) for j in joints)
            if last and (first := next(filter(None, firsts), None)):
                return first, last
    return (unaccented(word).removesuffix("s"),) if len(word) > 1 else ()


@cache
def _glossary(language: str) -> dict[str, str]:
    return {
        form: english
        for english, spelled in table("glossary", language).items()
        for word in spelled.split()
        for form in (unaccented(word), _root(word, language))
    }


def _root(word: str, language: str) -> str:
    root = re.sub(phrase("inflection", language), "", unaccented(word))
    return root if len(root) >= _SHORTEST_PART else unaccented(word)
