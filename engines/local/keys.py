"""A claim's key terms, and how much of them a passage has."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from engines.local.names import proper_names, subject_pattern
from engines.local.numbers import Quantity
from engines.local.terms import stem, stems, stems_of, tokens
from method.subjects import Profile

_NAME_WEIGHT = 1.5
_GENERAL_WEIGHT = 0.25
_VERB_WEIGHT = 0.1
_BORROWED = 0.75  # what a key is worth when only the words around a clause have it
_TOPIC_WEIGHT = 0.6


@dataclass(frozen=True)
class Keys:
    """`weights` maps each stem to how much it says about which thing is meant.

    A passage must have one of the `labels`, if there are any: a version number, or what sets one
    part of a promise apart from the other.
    """

    order: tuple[str, ...]
    weights: Mapping[str, float] = field(hash=False)
    names: frozenset[str]
    labels: frozenset[str]

    @property
    def mass(self) -> float:
        return sum(self.weights.values())

    def without(self, quantity: Quantity | None) -> "Keys":
        """A number is compared by arithmetic, not matched as a word."""
        gone = set(stems(quantity.text)) - set(quantity.units) if quantity else set()
        weights = {key: weight for key, weight in self.weights.items() if key not in gone}
        return replace(self, weights=weights, labels=self.labels - gone)

    def told_apart_from(self, shared: set[str]) -> "Keys":
        return replace(self, labels=self.labels | set(self.weights) - shared)

    def found_in(self, text: str) -> set[str]:
        """The keys that the text has, spelled out or by their initials."""
        found = set(stems(text)) & set(self.weights)
        initials = "".join(key[0] for key in self.order)
        for short in re.findall(r"\b([A-Z]{3,6})s?\b", text):
            at = initials.find(short.lower())
            found.update(self.order[at : at + len(short)] if at >= 0 else ())
        return found & set(self.weights)

    def share(self, found: set[str], around: set[str] | None = None) -> float:
        """How much of the claim `found` covers, with part credit for keys only `around` it."""
        borrowed = sum(self.weights[key] for key in sorted((around or set()) - found))
        covered = sum(self.weights[key] for key in sorted(found)) + _BORROWED * borrowed
        return covered / self.mass if self.mass else 0.0

    def by_rarity(self, rarity: Callable[[str], float]) -> "Keys":
        """A word that the subject uses all the time does little to single a thing out."""
        return replace(self, weights={k: w * rarity(k) ** 2 for k, w in self.weights.items()})


def keys_of(text: str, subject: Profile, *, topic: str = "") -> Keys:
    """The subject's own name is no key: it is on every page. `topic` stands in for "it"."""
    text, topic = (subject_pattern(subject).sub("it", part) for part in (text, topic))
    names = frozenset(stem(token) for name in proper_names(text) for token in tokens(name))
    weights = {key: _weight(key) * _TOPIC_WEIGHT for key in stems(topic)}
    weights |= {key: _NAME_WEIGHT if key in names else _weight(key) for key in stems(text)}
    labels = frozenset(key for key in stems(text) if re.search(r"\d", key))
    weights |= dict.fromkeys(labels, _NAME_WEIGHT)
    return Keys(tuple(stems(text)), weights, names, labels)


def _weight(key: str) -> float:
    if key in stems_of("delivery_verbs"):
        return _VERB_WEIGHT
    return _GENERAL_WEIGHT if key in stems_of("general_words") else 1.0
