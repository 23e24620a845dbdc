"""The fitted readers: an open encoder, a small change to its weights, and two heads.

One head labels a text, and the other marks its words. `training/` fits them, and its examples say
what each label and mark means.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from engines import open_models, tally
from engines.local.models import LONGEST_PAIR, Model, Pair, device, loading, precision

_FAINT = 0.02  # a token's marks are not kept if they come to less than this


@dataclass(frozen=True)
class Design:
    """The first of `marks` is for words that have none."""

    name: str
    encoder: str
    labels: tuple[str, ...]
    marks: tuple[str, ...]

    @property
    def file(self) -> Path:
        return Path(__file__).parent / "weights" / f"{self.name}.safetensors"


_SORTS = ("none", "vague", "opinion", "counterfactual", "internal", "political", "fact")
_SHOWN = ("other", "new", "done", "ahead", "against", "lesser", "figure")
_IN_A_PASSAGE = ("none", "when", "recorded", "forecast")
STATEMENTS = Design(
    "statements",
    open_models.SENTENCES,
    (*_SORTS, "promise", "prediction", "promise*", "prediction*"),
    ("none", "thing", "when", "figure", "floor", "ceiling"),
)
PLANS = replace(STATEMENTS, name="plans", encoder=open_models.INFERENCE)
QUICK = Design("quick", open_models.RERANKER, _SHOWN, _IN_A_PASSAGE)
CLOSE = Design("close", open_models.INFERENCE, _SHOWN, _IN_A_PASSAGE)


@dataclass(frozen=True)
class Text:
    """`sentence` is what is labelled and marked. A passage is read against a `claim`."""

    sentence: str
    context: str = ""
    claim: str = ""

    @property
    def pair(self) -> Pair:
        return f"{self.context} § {self.sentence}" if self.context else self.sentence, self.claim

    @property
    def offset(self) -> int:
        return len(self.pair[0]) - len(self.sentence)


@dataclass(frozen=True)
class Answer:
    """How likely each label is, and each mark on the tokens that may have one."""

    labels: dict[str, float]
    tokens: tuple[tuple[int, int, dict[str, float]], ...]

    def share(self, *labels: str) -> float:
        return sum(self.labels[label] for label in labels)

    def mark(self, start: int, end: int, *marks: str) -> float:
        """How likely these characters are to have one of the marks: the mean of the best half."""
        shares = [
            (sum(shares[mark] for mark in marks), min(last, end) - max(first, start))
            for first, last, shares in self.tokens
            if first < end and start < last
        ]
        total, left = 0.0, (wanted := (end - start) / 2)
        for share, width in sorted(shares, reverse=True):
            total, left = total + share * min(width, left), max(left - width, 0)
        return total / wanted if wanted else 0.0


class Reader(Model):
    def __init__(self, design: Design, *, folder: Path | None, cache: Path | None) -> None:
        super().__init__(design.encoder, folder=folder, cache=cache)
        self.design = design

    @cached_property
    def fingerprint(self) -> str:
        return f"{self.revision}+{hashlib.sha256(self.design.file.read_bytes()).hexdigest()[:8]}"

    def read(self, texts: Sequence[Text]) -> list[Answer]:
        labels, marks = self.design.labels, self.design.marks
        return [
            Answer(
                dict(zip(labels, shares, strict=True)),
                tuple(
                    (
                        max(start - text.offset, 0),
                        end - text.offset,
                        dict(zip(marks, row, strict=True)),
                    )
                    for start, end, *row in tokens
                    if end > text.offset
                ),
            )
            for text, (shares, tokens) in zip(
                texts, self._answers([text.pair for text in texts]), strict=True
            )
        ]

    def _run(self, pairs: list[Pair]) -> list[Any]:
        import torch

        tokenizer, encoder, heads = self._loaded
        encoded = encode(tokenizer, pairs)
        count = sum(len(each.ids) for each in encoded)
        with torch.inference_mode(), tally.timed(self.name, len(pairs), count):
            labels, marks = heads(encoder(encoded), encoded)
            rows = zip(
                encoded,
                labels.softmax(1).tolist(),
                marks.softmax(1).split([len(e.ids) for e in encoded]),
                strict=True,
            )
            return [
                [
                    [round(share, 3) for share in shares],
                    [
                        [*span, *(round(share, 3) for share in row)]
                        for span, side, row in zip(
                            each.offsets, each.sequence_ids, tokens.tolist(), strict=True
                        )
                        if side == 0 and row[0] < 1 - _FAINT
                    ],
                ]
                for each, shares, tokens in rows
            ]

    @cached_property
    def _loaded(self) -> tuple[Any, Any, Any]:
        from safetensors.torch import load_file

        from engines.local.encoders import Heads, encoder_of

        fitted = {name: each.float() for name, each in load_file(self.design.file).items()}
        names = (name.removesuffix(".up") for name in fitted if name.endswith(".up"))
        changes = {
            name: fitted.pop(f"{name}.up") @ fitted.pop(f"{name}.down") for name in list(names)
        }
        with loading(self.name, self.path):
            encoder = encoder_of(self.path, changes, device=device(), precision=precision())
            return tokenizer_of(self.path), encoder, Heads.of(fitted).to(device())


def tokenizer_of(path: Path) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(LONGEST_PAIR)
    return tokenizer


def encode(tokenizer: Any, pairs: Sequence[Pair]) -> list[Any]:
    return [tokenizer.encode(text, claim or None) for text, claim in pairs]
