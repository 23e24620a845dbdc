"""What a statement is about, with its dates and amounts left out, and when two are about one."""

import re
from dataclasses import dataclass
from functools import cache

from engines.rules.language import verbs
from engines.rules.language.dates import without_dates
from engines.rules.language.lexicon import has, pattern, words
from engines.rules.language.names import proper_names, subject_pattern
from engines.rules.language.numbers import Quantity
from engines.rules.language.terms import stem, stems, stems_of, tokens
from method.subjects import Profile

OPENS, MAKES, ENDS = "+open", "+make", "+end"
_LOWERS = "+lower"
_DISTINCT = 3  # terms that tell a thing apart without a name
_SAYS_NOTHING = ("general_words", "delivery_verbs", "ending_verbs", "presence_words")


@dataclass(frozen=True)
class Thing:
    """`deed` is what is done to it: OPENS, MAKES, ENDS, or a code for another verb.

    `terms` are the stems that name it, `scope` those that say where or for whom,
    `noun` the one that says what it is, and `labels` its
    version or place in a series. `has_own_name` is false for initials, which mostly stand for a
    kind of thing. `around` has every stem of the sentence.
    """

    deed: str
    terms: frozenset[str]
    scope: frozenset[str]
    noun: str
    names: frozenset[str]
    has_own_name: bool
    labels: frozenset[str]
    stages: frozenset[str]
    around: frozenset[str]

    @property
    def is_distinct(self) -> bool:
        return self.has_own_name or len(self.terms) > 1


def thing_of(
    verb: str, text: str, sentence: str, subject: Profile, *, amount: Quantity | None
) -> Thing:
    """`text` names what `verb` is done to."""
    said = " ".join(tokens(f"{verb} {text}"))
    early = [stems(found[0]) for found in pattern("lesser_stage").finditer(said)]
    begun = ["begun"] if has("begun_stage", said) else []
    text = pattern("act_of").sub("", text) if _only_delivers(text) else text
    text = subject_pattern(subject).sub("it", text.replace(amount.figure, "") if amount else text)
    ordinals = {found[0].lower() for found in pattern("ordinal").finditer(text)}
    text = pattern("ordinal").sub("", text)
    phrases = [
        [term for term in telling_stems(part) if not any(term in stage for stage in early)]
        for part in pattern("after_the_noun").split(text)
    ]
    terms = frozenset(term for phrase in phrases for term in phrase)
    numbers = set(filter(_is_number, terms))
    names = [name for name in proper_names(text) if terms.intersection(stems(name))]
    return Thing(
        deed=_deed(verb, text),
        terms=terms,
        scope=terms - set(phrases[0]),
        noun=phrases[0][-1] if phrases[0] else "",
        names=terms & {term for name in names for term in stems(name)},
        has_own_name=bool(numbers) or any(not n.removesuffix("s").isupper() for n in names),
        labels=frozenset(ordinals | numbers),
        stages=frozenset([*(stage[0] for stage in early), *begun]),
        around=terms.union(stems(sentence)),
    )


def each_named_in(text: str) -> list[str]:
    """The text, and what "day and night trains" or "a shop and a cafe" each name."""
    left, joined, right = text.partition(" and ")
    if not joined or "," in left:
        return [text]
    noun = pattern("after_the_noun").split(right)[0].rsplit(" ", 1)[-1]
    return [text, right, left, f"{left} {noun}"]


def named_in(doer: str, verb: str, rest: str) -> tuple[str, str]:
    """The verb and what it is done to, whichever way round they come. `doer` is "" for "we"."""
    first, _, after = rest.partition(" ")
    if verb == "be" and first and verbs.is_past(first := first.rstrip(",")):
        verb, rest = verbs.base(first) or verb, after
    return verb, f"{doer}, {rest}" if doer else pattern("particle_first").sub("", rest)


def telling_stems(text: str) -> list[str]:
    return [s for s in stems(text) if s not in _saying_nothing()]


def topic_of(title: str, subject: Profile) -> frozenset[str] | None:
    """What a title says its page is about: nothing but the subject's own launch, if empty."""
    text = pattern("lesser_stage").sub("", subject_pattern(subject).sub("it", without_dates(title)))
    terms = frozenset(telling_stems(text)) - stems_of("page_words")
    return terms if terms or has("names_a_launch", title) else None


def is_one_thing(one: Thing, other: Thing) -> bool:
    """Whatever their deeds and stages. One may add a detail, but no name, scope or other noun."""
    # In "it will be in version 2", there are terms, but the thing itself is not named.
    if one.labels != other.labels or any(thing.terms and not thing.noun for thing in (one, other)):
        return False
    if one.terms == other.terms:
        return one.noun == other.noun or len(one.terms) >= _DISTINCT or bool(one.labels)
    shared = one.terms & other.terms
    if not {one.noun, other.noun} <= shared:
        return False
    ours, theirs = one.terms - other.around, other.terms - one.around
    if (ours and theirs) or (one.names | other.names | one.scope | other.scope) & (ours | theirs):
        return False
    named = len(shared) > 1 and bool(shared & one.names & other.names)
    return (named or len(shared) >= _DISTINCT) and 2 * len(one.terms ^ other.terms) <= len(shared)


@cache
def _saying_nothing() -> frozenset[str]:
    return frozenset().union(*map(stems_of, _SAYS_NOTHING)) - stems_of("telling_words")


def _deed(verb: str, text: str) -> str:
    if verb in words("ending_verbs") or has("ending", f"{verb} {text}"):
        return ENDS
    if verb in words("making_verbs"):
        return MAKES
    if verb in words("lowering_verbs"):
        return _LOWERS
    opens = verb in words("delivery_verbs") - words("repeatable_verbs") or verb in ("", "be")
    return OPENS if opens else stem(verb)


def _only_delivers(text: str) -> bool:
    """Whether the opening words, as in "the launch of" or "offering", name no deed of their own."""
    act = pattern("act_of").match(text)
    return act is not None and not telling_stems(act[0])


def _is_number(term: str) -> bool:
    return re.search(r"\d", term) is not None
