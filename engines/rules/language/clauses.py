"""Enough grammar to tell who is to do what: clauses, and the future forms within them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from engines.rules.language import verbs
from engines.rules.language.lexicon import has, pattern, words

_NEXT_WORD = re.compile(r" (?:(not|never|no longer) )?(?:(?:more )?\w+ly )?([a-z]+(?:-[a-z]+)?)\b")


@dataclass(frozen=True)
class Deed:
    """A future clause: `doer`, then `marker` ("plans to"), the plain `verb` and the `rest`."""

    doer: str
    marker: str
    verb: str
    rest: str
    negated: bool = False


@lru_cache(maxsize=4096)
def find_deed(clause: str) -> Deed | None:
    """The first future form in a clause, if it has one."""
    for marker in pattern("will").finditer(clause):
        following = _NEXT_WORD.match(clause, marker.end())
        if not following or _is_past_plan(clause, marker):
            continue
        word, rest = following[2], clause[following.end() :]
        if (
            word == "be"
            and (ongoing := re.match(r" ([a-z]+ing)\b", rest))
            and verbs.base(ongoing[1])
        ):
            word, rest = ongoing[1], rest[ongoing.end() :]
        if word == "have" and (done := re.match(r" ([a-z]+)\b", rest)) and verbs.is_past(done[1]):
            word, rest = verbs.base(done[1]) or word, rest[done.end() :]
        if verb := _as_verb(word, marker.group()):
            if following[1] == "no longer":
                verb, rest = "stop", f"{verbs.ongoing(verb)}{rest}"
            negated = following[1] in ("not", "never") or marker.group().lower().startswith("won")
            return Deed(
                clause[: marker.start()].strip(), marker.group(), verb, rest.strip(), negated
            )
    foreseen = pattern("expects_thing_to").search(clause)
    if foreseen and verbs.is_plain(foreseen["verb"]):
        rest = clause[foreseen.end() :].strip()
        return Deed(foreseen["thing"], foreseen["marker"], foreseen["verb"], rest)
    return None


def _as_verb(word: str, marker: str) -> str | None:
    if verbs.is_plain(word):
        return word
    if word.endswith("ing") and verbs.base(word):
        return verbs.base(word)
    # The dictionary lacks coined verbs, but nothing else can follow "will".
    coined = not verbs.is_known(word) and word not in words("stop_words")
    return word if coined and marker.endswith("ll") else None


def _is_past_plan(clause: str, marker: re.Match[str]) -> bool:
    """ "We had hoped to" and "we promised to" look back at a plan; they don't make one."""
    said = marker.group().lower()
    standing = re.search(r"\b(?:have|has|ve|is|are|am|re|s|remains?|would)\b", said)
    return not standing and (
        any(verbs.is_past(word) for word in said.split())
        or bool(re.search(r"\b(?:had|was|were) $", clause[: marker.start()]))
    )


@lru_cache(maxsize=4096)
def first_verb(clause: str) -> re.Match[str] | None:
    """The first word that is plainly a verb with a tense. Noun-like forms such as "plans" count
    only after a pronoun or a name."""
    previous = ""
    for found in re.finditer(r"[\w.+/-]+|['’](?:re|ve|m)\b", clause):
        word = found.group().rstrip(".")
        if previous and word.islower() and _has_tense(word, previous, clause[found.end() :]):
            return found
        previous = previous if has("adverb", word) else word
    return None


def _has_tense(word: str, previous: str, rest: str) -> bool:
    if word in words("auxiliaries") or word[0] in "'’":
        return True
    if previous.lower() in words("before_nouns"):
        return False
    plain = verbs.base(word)
    if plain is None or word.endswith("ing"):
        return False
    if verbs.is_past(word) or previous.lower() in words("pronouns"):
        return True
    after_name = not previous.islower() and not verbs.is_describing(previous)
    if word == plain:
        return verbs.past(word) == word and (after_name or has("takes_object", rest.lstrip()))
    return not verbs.can_be_noun(word) or after_name


def in_the_past(clause: str) -> bool:
    """Whether the first verb is a past or a perfect. "Is made" is neither."""
    verb = first_verb(clause)
    group = verb and pattern("verb_group").match(clause, verb.start())
    if not verb or not group:
        return False
    main, first = group["main"], verb.group()
    if first in ("has", "have", main) and verbs.is_plain(main) and verbs.past(main) == main:
        return True
    if first in ("has", "have") and main in words("plain_participles"):
        return True
    return first in ("was", "were") or (
        verbs.is_past(main) and first not in words("present_forms_of_be")
    )
