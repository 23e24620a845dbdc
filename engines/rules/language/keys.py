"""A claim's key terms, and how much of them a passage has."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from engines.rules.language.lexicon import has
from engines.rules.language.names import proper_names, subject_pattern
from engines.rules.language.numbers import Quantity
from engines.rules.language.terms import stem, stems, stems_of, tokens
from method.subjects import Profile

_NAME_WEIGHT = 1.5
_GENERAL_WEIGHT = 0.25
_VERB_WEIGHT = 0.1
_BORROWED = 0.75  # what a key is worth when only the words around a clause have it
_HEAD_WORDS = 7
_DETAIL_WEIGHT = 0.5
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

    @property
    def versions(self) -> set[str]:
        return {label for label in self.labels if "." in label}

    def without(self, quantity: Quantity | None, verb: str) -> "Keys":
        """A number is compared by arithmetic, not matched as a word."""
        gone = set(stems(quantity.text)) - set(quantity.units) if quantity else set()
        weights = {key: weight for key, weight in self.weights.items() if key not in gone}
        if quantity:
            # Records name what was counted, but seldom use the claim's verb.
            weights |= {key: _GENERAL_WEIGHT for key in weights if key == verb}
            weights |= {key: max(weights[key], 1) for key in weights if key in quantity.units}
        return replace(self, weights=weights, labels=self.labels - gone)

    def told_apart_from(self, shared: set[str]) -> "Keys":
        return replace(self, labels=self.labels | set(self.weights) - shared)

    def found_in(self, text: str) -> set[str]:
        """The keys that the text has, spelled out or by their initials."""
        found = set(stems(text)) & set(self.weights)
        initials = "".join(key[0] for key in self.order)
        for short in re.findall(r"\b([A-Z]{2,6})s?\b", text):
            at = initials.find(short.lower())
            spelled = self.order[at : at + len(short)] if at >= 0 else ()
            found.update(spelled if len(short) > 2 or set(spelled) <= self.names else ())
        return found & set(self.weights)

    def is_labelled_in(self, text: str) -> bool:
        """Whether the text has a label that names the thing by itself, as a year can't."""
        return any(
            not re.fullmatch(r"(?:19|20)\d\d", key) for key in self.labels & self.found_in(text)
        )

    def share(self, found: set[str], around: set[str] | None = None) -> float:
        """How much of the claim `found` covers, with part credit for keys only `around` it."""
        borrowed = sum(self.weights[key] for key in sorted((around or set()) - found))
        covered = sum(self.weights[key] for key in sorted(found)) + _BORROWED * borrowed
        return covered / self.mass if self.mass else 0.0

    def is_detail(self, key: str) -> bool:
        return self.weights.get(key, 0) <= _DETAIL_WEIGHT

    def focus_of(self, text: str) -> float:
        """How much of the text is the claim. Little means that it is about something narrower."""
        telling = {key for key in stems(text) if _weight(key) == 1 or key in self.weights}
        return len(telling & set(self.weights)) / len(telling) if telling else 0.0

    def scaled(self, worth: Callable[[str], float]) -> "Keys":
        return replace(self, weights={key: w * worth(key) for key, w in self.weights.items()})


def keys_of(text: str, subject: Profile, *, topic: str = "", is_label: bool = False) -> Keys:
    """The subject's own name is no key: it is on every page. `topic` stands in for "it".

    A label in a timetable has so few words that every one counts in full.
    """
    text, topic = (subject_pattern(subject).sub("it", part) for part in (text, topic))
    names = frozenset(stem(token) for name in proper_names(text) for token in tokens(name))
    weights = {key: _weight(key) * _TOPIC_WEIGHT for key in stems(topic)}
    # What comes late in a long claim is detail, which a report of the deed may well leave out.
    for place, key in reversed(list(enumerate(stems(text)))):
        fading = _DETAIL_WEIGHT if place >= _HEAD_WORDS else 1
        weights[key] = fading * (_NAME_WEIGHT if key in names else 1 if is_label else _weight(key))
    labels = frozenset(key for key in stems(text) if re.search(r"\d", key))
    weights |= dict.fromkeys(labels, _NAME_WEIGHT)
    return Keys(tuple(stems(text)), weights, names, labels)


def _weight(key: str) -> float:
    if key in stems_of("delivery_verbs") or key in stems_of("ending_verbs"):
        return _VERB_WEIGHT
    general = key in stems_of("general_words") or has("small_numbers", key)
    return _GENERAL_WEIGHT if general else 1.0
