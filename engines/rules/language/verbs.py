"""English verb forms, from a dictionary."""

from functools import lru_cache

from lemminflect import getAllInflections, getAllLemmas, getInflection


@lru_cache(maxsize=50_000)
def _readings(word: str) -> dict[str, tuple[str, ...]]:
    return getAllLemmas(word.lower())


def base(word: str) -> str | None:
    """The plain form of a word that can be a verb."""
    lemmas = _readings(word).get("VERB", ())
    return word.lower() if word.lower() in lemmas else next(iter(lemmas), None)


def is_plain(word: str) -> bool:
    return base(word) == word.lower()


def is_known(word: str) -> bool:
    return bool(_readings(word))


def can_be_noun(word: str) -> bool:
    return "NOUN" in _readings(word)


def is_describing(word: str) -> bool:
    """Whether the word can be an adjective or an adverb, and can't be a verb."""
    return bool({"ADJ", "ADV"} & set(_readings(word))) and base(word) is None


@lru_cache(maxsize=50_000)
def is_past(word: str) -> bool:
    """Whether the word is a past tense or participle, and not also a plain form like "set"."""
    plain = base(word)
    if plain is None or plain == word.lower():
        return False
    forms = getAllInflections(plain, upos="VERB")
    return word.lower() in (*forms.get("VBD", ()), *forms.get("VBN", ()))


def irregular_base(word: str) -> str:
    """The plain form of a past tense that no stemmer would undo: "built" gives "build"."""
    irregular = not word.endswith("ed") and not can_be_noun(word) and is_past(word)
    return (base(word) or word) if irregular else word


@lru_cache(maxsize=50_000)
def past(verb: str) -> str:
    return getInflection(verb, tag="VBD")[0]


def ongoing(verb: str) -> str:
    return getInflection(verb, tag="VBG")[0]


def third_person(verb: str) -> str:
    return getInflection(verb, tag="VBZ")[0]
