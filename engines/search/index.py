"""Searching every sentence of a set of pages, by words (BM25) and by meaning (word vectors)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from engines.rules.language.sentences import Sentence
from engines.search.indexing import day_number, part_of
from engines.search.vectors import embed
from sources.pages import Page

_SATURATION, _LENGTH_PULL = 1.2, 0.5  # BM25's k1 and b
_RAREST = 0.002  # a word in fewer than this share of sentences gains nothing by being rarer
_FUSION = 30  # in reciprocal rank fusion, how slowly a rank's worth falls


@dataclass(frozen=True)
class Hit:
    page: Page
    sentence: Sentence


class SentenceIndex:
    def __init__(self, pages: Sequence[Page]) -> None:
        self._parts = parts = [part_of(page) for page in pages]
        self._starts = np.cumsum([0, *(len(part.spans) for part in parts)])
        self._size = int(self._starts[-1])
        self._days = np.concatenate([np.empty(0, int), *(part.spans["day"] for part in parts)])
        terms = dict.fromkeys(chain.from_iterable(part.terms for part in parts))
        self._columns = {term: column for column, term in enumerate(terms)}
        self._weights = self._weigh_words()

    def search(
        self,
        terms: Mapping[str, float],
        meaning: str,
        *,
        windows: Sequence[tuple[date, date]],
        limit: int,
    ) -> list[Hit]:
        """The best `limit` sentences from each window of time, and from undated text."""
        known = [term for term in terms if term in self._columns]
        by_words = self._weights[:, [self._columns[term] for term in known]] @ np.array(
            [terms[term] for term in known], dtype=np.float32
        )
        # Page by page, since one array of all the vectors would double the index's memory.
        wanted = embed([meaning])[0]
        by_meaning = np.concatenate([wanted[:0], *(part.vectors @ wanted for part in self._parts)])
        masks = [
            (self._days >= day_number(first)) & (self._days <= day_number(last))
            for first, last in windows
        ]
        found: dict[int, None] = {}
        for mask in (*masks, self._days == 0):
            fused: Counter[int] = Counter()
            for scores in (by_words, by_meaning):
                for rank, at in enumerate(_best(scores, mask, limit)):
                    fused[at] += 1_000_000 // (_FUSION + rank)
            found |= dict.fromkeys(at for at, _ in fused.most_common(limit))
        return [self._hit(at) for at in found]

    def rarity(self, term: str) -> float:
        column = self._columns.get(term)
        spread = 0 if column is None else int(np.diff(self._weights.indptr[column : column + 2])[0])
        return float(_rarity(max(spread, _RAREST * self._size), self._size))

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


def _best(scores: NDArray[Any], among: NDArray[np.bool_], limit: int) -> list[int]:
    """Of equals, the earlier. Only those that can be among the best are put in order."""
    places = np.flatnonzero(among & (scores > 0))
    if len(places) > limit:
        places = places[scores[places] >= np.partition(scores[places], -limit)[-limit]]
    return places[np.argsort(-scores[places], kind="stable")[:limit]].tolist()
