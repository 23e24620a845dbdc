"""One page's share of an index: its sentences, their terms and their vectors."""

import json
from dataclasses import dataclass
from datetime import date
from enum import IntFlag
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from engines.notes import noted
from engines.rules.language.lexicon import has, is_english
from engines.rules.language.sentences import Sentence, every_sentence
from engines.rules.language.terms import stems
from engines.search.vectors import embed
from sources.pages import Page

_CONTEXT_WEIGHT = 0.4
_PAGES_KEPT = 600
SPAN = np.dtype([(name, "<i4") for name in ("block", "day", "start", "end", "from", "to", "signs")])
_USE = np.dtype([("sentence", "<i4"), ("term", "<i4"), ("count", "<f4")])


class Sign(IntFlag):
    """What a sentence looks like, at a glance."""

    AHEAD = 1
    PER_CENT = 2
    AMOUNT = 4


@dataclass(frozen=True)
class Part:
    """In `spans`, a day of 0 is none, and the sentence before runs `from` and `to`."""

    page: Page
    terms: list[str]
    spans: NDArray[np.void]
    uses: NDArray[np.void]
    vectors: NDArray[np.float32]

    def sentence(self, at: int) -> Sentence:
        block, day, start, end, before, to, _ = self.spans[at].tolist()
        text, dated = self.page.text, date.fromordinal(day) if day else None
        return Sentence(text[start:end], start, self.page.blocks[block], dated, text[before:to])


# On the live web, one claim's pages are mostly the last claim's.
@lru_cache(maxsize=_PAGES_KEPT)
def part_of(page: Page) -> Part:
    packed = noted(page, "index", _packed)
    header = packed[: packed.index(b"\n")]
    body = memoryview(packed)[len(header) + 1 :]
    terms, sentences, count, width = json.loads(header)
    spans = np.frombuffer(body, SPAN, sentences)
    uses = np.frombuffer(body, _USE, count, spans.nbytes)
    vectors = np.frombuffer(body[spans.nbytes + uses.nbytes :], "<f4")
    return Part(page, terms, spans, uses, vectors.reshape(sentences, width))


def _packed(page: Page) -> bytes:
    sentences = every_sentence(page) if is_english(page.language) else []
    blocks = {block: at for at, block in enumerate(page.blocks)}
    terms: dict[str, int] = {}
    spans, uses = [], []
    context_stems = cache(stems)
    for row, said in enumerate(sentences):
        before = page.text.rindex(said.previous, 0, said.start)
        ends = (said.start, said.start + len(said.text), before, before + len(said.previous))
        spans.append(
            (blocks[said.block], said.dated.toordinal() if said.dated else 0, *ends, _signs(said))
        )
        above = (page.title, *said.block.headings[-1:], said.block.lead_in, said.previous)
        tally = dict.fromkeys((s for text in above for s in context_stems(text)), _CONTEXT_WEIGHT)
        for term in stems(said.text):
            tally[term] = tally.get(term, 0) + 1
        uses += [(row, terms.setdefault(term, len(terms)), n) for term, n in tally.items()]
    vectors = embed([said.text for said in sentences]).astype("<f4")
    header = json.dumps([list(terms), len(spans), len(uses), vectors.shape[1]])
    arrays = np.array(spans, SPAN), np.array(uses, _USE), vectors
    return b"".join([header.encode(), b"\n", *(array.tobytes() for array in arrays)])


def _signs(sentence: Sentence) -> int:
    names = {Sign.AHEAD: "forecasting", Sign.PER_CENT: "like_a_rate", Sign.AMOUNT: "like_an_amount"}
    return sum(sign for sign, name in names.items() if has(name, sentence.text))
