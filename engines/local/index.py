"""Searching every sentence of a set of pages, by words (BM25) and by meaning (word vectors)."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from engines.local.language.lexicon import LANGUAGE
from engines.local.language.sentences import Sentence, block_dates, sentences_of
from engines.local.language.terms import stems
from sources.pages import Page, Role

_SATURATION, _LENGTH_PULL = 1.2, 0.5  # BM25's k1 and b
_CONTEXT_WEIGHT = 0.4
_RAREST = 0.002  # a word in fewer than this share of sentences gains nothing by being rarer
_FUSION = 30  # in reciprocal rank fusion, how slowly a rank's worth falls
_PAGES_KEPT = 600


@dataclass(frozen=True)
class Hit:
    page: Page
    sentence: Sentence


@dataclass(frozen=True)
class _Part:
    """One page's share. Sentence `rows[i]` has `terms[columns[i]]` `counts[i]` times."""

    hits: list[Hit]
    terms: list[str]
    rows: NDArray[np.int32]
    columns: NDArray[np.int32]
    counts: NDArray[np.float32]
    vectors: NDArray[np.float32]


class SentenceIndex:
    def __init__(self, pages: Sequence[Page]) -> None:
        parts = [_part_of(page) for page in pages]
        self._hits = [hit for part in parts for hit in part.hits]
        self._days = np.array([_day(hit.sentence.dated) for hit in self._hits])
        self._columns: dict[str, int] = {}
        self._weights = self._weigh_words(parts)
        self._vectors = np.concatenate([_embed([]), *(part.vectors for part in parts)])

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
        by_meaning = self._vectors @ _embed([meaning])[0]
        masks = [
            (self._days >= _day(first)) & (self._days <= _day(last)) for first, last in windows
        ]
        found: dict[int, None] = {}
        for mask in (*masks, self._days == 0):
            fused: Counter[int] = Counter()
            for scores in (by_words, by_meaning):
                for rank, at in enumerate(_best(scores * mask, limit)):
                    fused[at] += 1_000_000 // (_FUSION + rank)
            found |= dict.fromkeys(at for at, _ in fused.most_common(limit))
        return [self._hits[at] for at in found]

    def rarity(self, term: str) -> float:
        column = self._columns.get(term)
        spread = 0 if column is None else int(np.diff(self._weights.indptr[column : column + 2])[0])
        return float(_rarity(max(spread, _RAREST * len(self._hits)), len(self._hits)))

    def _weigh_words(self, parts: Sequence[_Part]) -> csc_array:
        rows, columns, size = [np.empty(0, int)], [np.empty(0, int)], 0
        for part in parts:
            ours = [self._columns.setdefault(term, len(self._columns)) for term in part.terms]
            rows.append(part.rows + size)
            columns.append(np.array(ours, dtype=int)[part.columns])
            size += len(part.hits)
        count = np.concatenate([np.empty(0, np.float32), *(part.counts for part in parts)])
        row_of, column_of = np.concatenate(rows), np.concatenate(columns)
        lengths = np.bincount(row_of, weights=count, minlength=size)
        rarity = _rarity(np.bincount(column_of), size)
        damping = 1 - _LENGTH_PULL + _LENGTH_PULL * lengths * size / max(lengths.sum(), 1)
        weights = rarity[column_of] * count / (count + _SATURATION * damping[row_of])
        return csc_array((weights, (row_of, column_of)), shape=(size, len(self._columns)))


# On the live web, one claim's pages are mostly the last claim's.
@lru_cache(maxsize=_PAGES_KEPT)
def _part_of(page: Page) -> _Part:
    hits = _hits_of(page)
    terms: dict[str, int] = {}
    rows: list[int] = []
    columns: list[int] = []
    counts: list[float] = []
    context_stems = cache(stems)
    for row, hit in enumerate(hits):
        block = hit.sentence.block
        above = (page.title, *block.headings[-1:], block.lead_in)
        tally = dict.fromkeys((s for text in above for s in context_stems(text)), _CONTEXT_WEIGHT)
        for term in stems(hit.sentence.text):
            tally[term] = tally.get(term, 0) + 1
        rows += [row] * len(tally)
        columns += [terms.setdefault(term, len(terms)) for term in tally]
        counts += tally.values()
    return _Part(
        hits,
        list(terms),
        np.array(rows, dtype=np.int32),
        np.array(columns, dtype=np.int32),
        np.array(counts, dtype=np.float32),
        _embed([hit.sentence.text for hit in hits]),
    )


def _hits_of(page: Page) -> list[Hit]:
    if page.language not in (LANGUAGE, None):
        return []
    return [
        Hit(page, sentence)
        for block, dated in block_dates(page).items()
        if block.role not in (Role.CODE, Role.BYLINE)
        for sentence in sentences_of(page, block, dated, block.start, block.end)
    ]


def similarities(text: str, others: list[str]) -> list[float]:
    """The cosine between the text and each of the others."""
    return [float(cosine) for cosine in _embed(others) @ _embed([text])[0]]


def leanings(texts: list[str], towards: list[str], away: list[str]) -> list[float]:
    """For each text, its cosine with the middle of one set of examples, less that of another."""
    one, other = (_embed(examples).mean(axis=0) for examples in (towards, away))
    direction = one / np.linalg.norm(one) - other / np.linalg.norm(other)
    return [float(lean) for lean in _embed(texts) @ direction]


def _rarity(spread: Any, size: int) -> Any:
    return np.log(1 + (size - spread + 0.5) / (spread + 0.5))


def _day(when: date | None) -> int:
    return when.toordinal() if when else 0


def _best(scores: NDArray[Any], limit: int) -> list[int]:
    order = np.argsort(-scores, kind="stable")[:limit]
    return [int(at) for at in order if scores[at] > 0]


def _embed(texts: list[str]) -> NDArray[np.float32]:
    vectors = _word_vectors().embed(texts)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


@cache
def _word_vectors() -> Any:
    # Importing wordllama would switch on INFO logging for the whole process, unless
    # the root logger has a handler already.
    guard = logging.NullHandler()
    logging.root.addHandler(guard)
    from wordllama import WordLlama

    logging.root.removeHandler(guard)
    # The package holds its own files, but finds its tokenizer only when told where it is.
    spec = find_spec("wordllama")
    return WordLlama.load(cache_dir=Path(str(spec and spec.origin)).parent, disable_download=True)
