"""Searching every sentence of a set of pages, by words (BM25) and by meaning (word vectors)."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from engines.rules.language.sentences import Sentence
from engines.search.indexing import SPAN, part_of
from engines.search.vectors import embed
from sources.pages import Page

_SATURATION, _LENGTH_PULL = 1.2, 0.5  # BM25's k1 and b
_MEANING = 0.6  # what a cosine of 1 adds, where the best match of words counts 1

Prior = Callable[[NDArray[np.int32], NDArray[np.int32]], NDArray[np.float32]]


@dataclass(frozen=True)
class Hit:
    page: Page
    sentence: Sentence


class SentenceIndex:
    def __init__(self, pages: Sequence[Page]) -> None:
        self._parts = parts = [part_of(page) for page in pages]
        self._starts = np.cumsum([0, *(len(part.spans) for part in parts)])
        self._size = int(self._starts[-1])
        self._spans = np.concatenate([np.empty(0, SPAN), *(part.spans for part in parts)])
        terms = dict.fromkeys(chain.from_iterable(part.terms for part in parts))
        self._columns = {term: column for column, term in enumerate(terms)}
        self._weights = self._weigh_words()

    def search(
        self, terms: Mapping[str, float], meaning: str, prior: Prior, *, limit: int
    ) -> Iterator[Hit]:
        """The best sentences first. `prior` weighs each by its day, 0 for none, and its signs."""
        known = [term for term in terms if term in self._columns]
        by_words = self._weights[:, [self._columns[term] for term in known]] @ np.array(
            [terms[term] for term in known], dtype=np.float32
        )
        if not by_words.any():
            return iter(())
        # Page by page, since one array of all the vectors would double the index's memory.
        wanted = embed([meaning])[0]
        by_meaning = np.concatenate([part.vectors @ wanted for part in self._parts])
        fit = by_words / by_words.max() + _MEANING * np.maximum(by_meaning, 0)
        scores = fit * (by_words > 0) * prior(self._spans["day"], self._spans["signs"])
        return map(self._hit, _best(scores, limit))

    def _hit(self, at: int) -> Hit:
        page = int(np.searchsorted(self._starts, at, side="right")) - 1
        part = self._parts[page]
        return Hit(part.page, part.sentence(at - self._starts[page]))

    def _weigh_words(self) -> csc_array:
        rows, columns = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
        counts = [np.empty(0, np.float32)]
        for part, start in zip(self._parts, self._starts.tolist(), strict=False):
            ours = np.fromiter(map(self._columns.__getitem__, part.terms), np.int32)
            rows.append(part.uses["sentence"] + start)
            columns.append(ours[part.uses["term"]])
            counts.append(part.uses["count"])
        row_of, column_of = np.concatenate(rows), np.concatenate(columns)
        count = np.concatenate(counts)
        size = self._size
        lengths = np.bincount(row_of, weights=count, minlength=size)
        rarity = _rarity(np.bincount(column_of), size)
        damping = 1 - _LENGTH_PULL + _LENGTH_PULL * lengths * size / max(lengths.sum(), 1)
        weights = rarity[column_of] * count / (count + _SATURATION * damping[row_of])
        return csc_array((weights, (row_of, column_of)), shape=(size, len(self._columns)))


def _rarity(spread: Any, size: int) -> Any:
    return np.log(1 + (size - spread + 0.5) / (spread + 0.5))


def _best(scores: NDArray[Any], limit: int) -> list[int]:
    """Of equals, the earlier. Only those that can be among the best are put in order."""
    places = np.flatnonzero(scores > 0)
    if len(places) > limit:
        places = places[scores[places] >= np.partition(scores[places], -limit)[-limit]]
    return places[np.argsort(-scores[places], kind="stable")[:limit]].tolist()
