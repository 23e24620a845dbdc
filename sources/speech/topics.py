"""Where a talk changes topic: where its words stop recurring, above all after a pause."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from sources.speech.words import COMMON

_WORD = re.compile(r"[^\W\d_]{4,}")
_STEM = 5  # letters
_WINDOW = 3  # sentences compared on either side of a gap
_LONG_PAUSE = 3.0  # seconds
_CHANGE = 0.3
_MOST_SENTENCES = 10


def topic_starts(sentences: Sequence[str], pauses: Sequence[float]) -> list[int]:
    """The sentences that open a paragraph. `pauses` are the seconds of quiet before each.

    As in Hearst's TextTiling, a gap scores by how far cohesion dips there below the peaks nearby.
    """
    bags = [
        Counter(word[:_STEM] for word in _WORD.findall(sentence.lower()) if word not in COMMON)
        for sentence in sentences
    ]
    cohesion = [
        _cosine(bags[max(at - _WINDOW, 0) : at], bags[at : at + _WINDOW]) for at in range(len(bags))
    ]
    scores = [_dip(cohesion, at) + _CHANGE * pause / _LONG_PAUSE for at, pause in enumerate(pauses)]
    starts = [0]
    while True:
        # A paragraph keeps two sentences together, so that "it" stays beside what it stands for.
        gaps = range(starts[-1] + 2, min(starts[-1] + _MOST_SENTENCES + 1, len(bags) - 1))
        peaks = (at for at in gaps if scores[at] >= max(_CHANGE, scores[at + 1]))
        if (change := next(peaks, None)) is not None:
            starts.append(change)
        elif len(bags) - starts[-1] > _MOST_SENTENCES:
            starts.append(max(reversed(gaps), key=scores.__getitem__))
        else:
            return starts


def _dip(cohesion: Sequence[float], at: int) -> float:
    before, after = cohesion[max(at - _WINDOW, 0) : at + 1], cohesion[at : at + _WINDOW + 1]
    return 2 * (min(max(before), max(after)) - cohesion[at])


def _cosine(before: Sequence[Counter[str]], after: Sequence[Counter[str]]) -> float:
    left, right = sum(before, Counter[str]()), sum(after, Counter[str]())
    shared = sum(count * right[word] for word, count in left.items())
    return shared and shared / (math.hypot(*left.values()) * math.hypot(*right.values()))
