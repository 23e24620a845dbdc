"""What stands in a page in the place of words that it no longer has."""

from rapidfuzz import fuzz

from method.quotes import LONGEST_QUOTE, fold
from sources.sentences import sentences_in

_ALIKE = 60  # of 100


def rewording_of(quote: str, *, before: str, after: str) -> str:
    """The new sentence that is most like the quote, or "" if none is much like it."""
    old, wanted = fold(before), fold(quote)
    sentences = sentences_in(after)
    new = [text for text in sentences if len(text) <= LONGEST_QUOTE and fold(text) not in old]
    likeness = {text: _likeness(wanted, fold(text)) for text in new}
    best = max(likeness, key=likeness.__getitem__, default="")
    return best if likeness.get(best, 0) >= _ALIKE else ""


def _likeness(quote: str, sentence: str) -> float:
    """A quote may be only a clause of its sentence."""
    is_a_part = len(sentence) > 2 * len(quote)
    return fuzz.partial_ratio(quote, sentence) - 15 if is_a_part else fuzz.ratio(quote, sentence)
