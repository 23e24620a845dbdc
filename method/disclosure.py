"""The disclosure finding on a company's climate claim. It is given by rule, and never scored."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

_LISTS = tomllib.loads((Path(__file__).parent / "data" / "climate.toml").read_text("utf-8"))
_WORDS = {name: re.compile(rf"(?<!\w)(?:{'|'.join(each)})(?!\w)") for name, each in _LISTS.items()}
_REACH_OF_WITHOUT = 7  # words, as in "without the use of any kind of offsets"
_REACH_OF_DENIAL = 5


class Topic(StrEnum):
    """In the order in which the rules are tried."""

    OFFSET_NEUTRALITY = "offset_neutrality"
    NET_ZERO = "net_zero"
    REDUCTION = "reduction"
    OTHER = "other"


class Listing(StrEnum):
    """What SBTi's list says of the company."""

    VALIDATED = "validated"
    NOT_VALIDATED = "not_validated"
    ABSENT = "absent"
    DOUBTFUL = "doubtful"
    NO_LIST = "no_list"


class Finding(StrEnum):
    FLAGGED = "flagged"
    VERIFIED = "verified"
    DISPUTED = "disputed"
    PARTIALLY_TRUE = "partially_true"
    UNVERIFIED = "unverified"


def topic_of(sentence: str) -> Topic | None:
    """None if it is no climate claim."""
    text = _plain(sentence)
    if _WORDS["the_worlds"].match(text):
        return None
    own = _WORDS["net_zero_of_another_sort"].sub("_", text)
    is_net_zero = _is_asserted("net_zero", own)
    names_emissions = _has("emissions", text)
    is_neutral = (
        _is_asserted("neutral", text)
        or (is_net_zero and not _has("residual", text))
        or (names_emissions and _is_asserted("cancelled_out", text))
    )
    if is_neutral and _rests_on_offsets(text):
        return Topic.OFFSET_NEUTRALITY
    if is_net_zero:
        return Topic.NET_ZERO
    is_cut = _has("emissions", _WORDS["neutral"].sub("_", text)) and _is_asserted("reducing", text)
    if is_cut and not _only_something_else_fell(text):
        return Topic.REDUCTION
    text = _WORDS["too_loose_alone"].sub("_", text)
    is_climate = any(_has(name, text) for name in ("climate", "emissions", "neutral", "net_zero"))
    return Topic.OTHER if is_climate else None


def finding_on(topic: Topic, listing: Listing) -> Finding | None:
    if listing is Listing.DOUBTFUL:
        return None
    if topic is Topic.OFFSET_NEUTRALITY:
        return Finding.FLAGGED
    if topic is Topic.NET_ZERO:
        if listing is Listing.NO_LIST:
            return None
        return Finding.VERIFIED if listing is Listing.VALIDATED else Finding.DISPUTED
    return Finding.PARTIALLY_TRUE if topic is Topic.REDUCTION else Finding.UNVERIFIED


def _plain(sentence: str) -> str:
    split = unicodedata.normalize("NFKD", sentence).casefold()
    letters = "".join(char for char in split if unicodedata.category(char) not in ("Mn", "Cf"))
    text = " ".join(re.findall(r"\w+|[%,;:]", letters))
    return _WORDS["not_denying"].sub("_", _WORDS["other_senses"].sub("_", text))


def _has(name: str, text: str) -> bool:
    return bool(_WORDS[name].search(text))


def _is_asserted(name: str, text: str) -> bool:
    return any(not _has("denying", before) for before, _ in _places(name, text, _REACH_OF_DENIAL))


def _only_something_else_fell(text: str) -> bool:
    """As in "emissions rose while costs fell", but not "emissions rose and then fell"."""
    clauses = _WORDS["clause_breaks"].split(_WORDS["whereas"].sub("but", text))
    rose = any(_has("emissions", clause) and _has("rising", clause) for clause in clauses)
    return rose and not any(
        _has("reducing", clause) and (_has("emissions", clause) or _carries_on(clause))
        for clause in clauses
    )


def _carries_on(clause: str) -> bool:
    """Whether it is about the same thing as the clause before."""
    rest = _WORDS["before_a_verb"].sub("", clause).lstrip(" ,")
    return _has("the_same_thing", clause) or bool(_WORDS["reducing"].match(rest))


def _rests_on_offsets(text: str) -> bool:
    """One denial is enough, as in "without offsets or credits, which only compensate"."""
    places = list(_places("offsets", text, _REACH_OF_WITHOUT))
    return bool(places) and not any(
        _has("without", _WORDS["cancelled_out"].sub("_", before)) or _WORDS["unused"].match(after)
        for before, after in places
    )


def _places(name: str, text: str, reach: int) -> Iterator[tuple[str, str]]:
    """For each match, the last words before it in its clause, and all that follows it."""
    for found in _WORDS[name].finditer(text):
        near = " ".join(text[: found.start()].split()[-reach:])
        clause = re.split("[,;:]", near)[-1]
        yield _WORDS["clause_breaks"].split(clause)[-1], text[found.end() :].lstrip()
