"""Spotting one claim made twice, so that it counts once."""

from rapidfuzz import fuzz

from engines.interface import Question
from engines.rules.reading.frames import Frame
from engines.rules.reading.framing import frames_of

_ALIKE = 85  # of 100


def same_claim(one: Question, other: Question) -> bool:
    """The same thing, with the same date and figure. A promise given a new date is a new one."""
    if (one.kind, one.due) != (other.kind, other.due):
        return False
    ours, theirs = frames_of(one), frames_of(other)
    return len(ours) == len(theirs) and all(map(_alike, ours, theirs))


def _alike(one: Frame, other: Frame) -> bool:
    details = [
        (f.keys.labels, f.keys.names, f.period, f.quantity and f.quantity.value, f.ends_something)
        for f in (one, other)
    ]
    terms = [
        " ".join(sorted(key for key, weight in frame.keys.weights.items() if weight >= 0.5))
        for frame in (one, other)
    ]
    return details[0] == details[1] and bool(terms[0]) and fuzz.ratio(*terms) >= _ALIKE
