"""Fitting one reader: a low-rank change to its encoder's upper layers (LoRA), and its two heads."""

import json
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import torch
from safetensors.torch import save_file
from torch import nn
from torch.nn import functional

from engines.local.deberta import product
from engines.local.encoders import Heads, encoder_of
from engines.local.models import device, model_path, precision
from engines.local.readers import Design, encode, tokenizer_of
from training.corpus import Example

_BATCH = 16
_UNMARKED = -100  # of tokens outside the sentence, which count for nothing


@dataclass(frozen=True)
class Round:
    examples: Callable[..., list[Example]]
    passes: int
    rate: float
    is_averaged: bool = False  # the reader is the mean of its weights after these and the last


@dataclass(frozen=True)
class Recipe:
    design: Design
    rounds: Sequence[Round]
    rank: int
    first_layer: int = 0


class _Network(nn.Module):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        path, self._recipe = model_path(recipe.design.encoder, None), recipe
        self._tokenizer = tokenizer_of(path)
        self._encoder = encoder_of(path, {}, device=device(), precision=precision())
        self._plain, self._encoder._linear = self._encoder._linear, self._linear
        self.changes = {
            name.removesuffix(".weight"): (
                nn.Parameter(torch.randn(recipe.rank, weight.shape[1]) / weight.shape[1] ** 0.5),
                nn.Parameter(torch.zeros(weight.shape[0], recipe.rank)),
            )
            for name, weight in self._encoder._weights.items()
            if name.startswith("encoder.layer.")
            and weight.dim() == 2
            and int(name.split(".")[2]) >= recipe.first_layer
        }
        self._changes = nn.ParameterList(each for pair in self.changes.values() for each in pair)
        width = json.loads((path / "config.json").read_text("utf-8"))["hidden_size"]
        self.heads = Heads(width, len(recipe.design.labels), len(recipe.design.marks))
        self.to(device())

    def fitted(self) -> dict[str, torch.Tensor]:
        """All that is fitted, by its name in the reader's file."""
        weights: dict[str, torch.Tensor] = dict(self.heads.named_parameters())
        for name, (down, up) in self.changes.items():
            weights |= {f"{name}.down": down, f"{name}.up": up}
        return weights

    def _linear(self, name: str, states: torch.Tensor) -> torch.Tensor:
        if name not in self.changes:
            return self._plain(name, states)
        states = states.to(precision())
        down, up = (each.to(precision()) for each in self.changes[name])
        change = product(
            functional.dropout(product(states, down, None), 0.1, self.training), up, None
        )
        return self._plain(name, states) + change

    def forward(self, batch: Sequence[Example]) -> tuple[torch.Tensor, ...]:
        """The scores of labels and of marks, and then the right ones."""
        design = self._recipe.design
        encoded = encode(self._tokenizer, [example.text.pair for example in batch])
        states = functional.dropout(self._encoder(encoded), 0.1, self.training)
        labels = [design.labels.index(example.label) for example in batch]
        marks = [m for pair in zip(batch, encoded, strict=True) for m in _marks(design, *pair)]
        right = (torch.tensor(each, device=device()) for each in (labels, marks))
        return (*self.heads(states, encoded), *right)


def _marks(design: Design, example: Example, encoded: Any) -> Iterator[int]:
    offset = example.text.offset
    for (start, end), side in zip(encoded.offsets, encoded.sequence_ids, strict=True):
        over = (m for a, b, m in example.marks if start - offset < b and a < end - offset)
        mark = next((mark for mark in over if mark in design.marks), "none")
        yield design.marks.index(mark) if side == 0 and end > offset else _UNMARKED


def _batches(examples: list[Example], chance: Random) -> list[list[Example]]:
    chance.shuffle(examples)
    return [examples[at : at + _BATCH] for at in range(0, len(examples), _BATCH)]


def fit(recipe: Recipe) -> None:
    torch.manual_seed(0)
    network, kept = _Network(recipe), []
    for each in recipe.rounds:
        _run(network, recipe.design, each)
        if each.is_averaged or each is recipe.rounds[-1]:
            kept.append({name: w.detach().cpu().clone() for name, w in network.fitted().items()})
    mean = {name: torch.stack([each[name] for each in kept]).mean(0).half() for name in kept[0]}
    save_file(mean, recipe.design.file)


def _run(network: _Network, design: Design, plan: Round) -> None:
    chance = Random(0)
    passes = [_batches(plan.examples(chance, held_out=False), chance) for _ in range(plan.passes)]
    steps = sum(map(len, passes))
    optimiser = torch.optim.AdamW(network.parameters(), plan.rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 40, 1.05 - step / steps)
    )
    began = time.monotonic()
    for number, batches in enumerate(passes, start=1):
        network.train()
        for batch in batches:
            labels, marks, right_labels, right_marks = network(batch)
            loss = functional.cross_entropy(labels, right_labels, label_smoothing=0.02)
            (loss + 2 * functional.cross_entropy(marks, right_marks)).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        spent = time.monotonic() - began
        print(f"{design.name}, pass {number}, {spent:.0f} s: {_measured(network, design, plan)}")


def _measured(network: _Network, design: Design, plan: Round) -> str:
    """On the examples that were held out: the share of right labels, and each mark's F1."""
    network.eval()
    counts: Counter[tuple[str, int]] = Counter()
    examples = plan.examples(Random(0), held_out=True)
    with torch.no_grad():
        for batch in _batches(examples, Random(0)):
            labels, marks, right_labels, right_marks = network(batch)
            counts["labels", 0] += int((labels.argmax(1) == right_labels).sum())
            for got, right in zip(marks.argmax(1).tolist(), right_marks.tolist(), strict=True):
                if right != _UNMARKED:
                    counts.update(
                        [("all", got), ("all", right), *[("hit", got)] * 2 * (got == right)]
                    )
    marked = (
        f"{mark} {counts['hit', at] / max(counts['all', at], 1):.2f}"
        for at, mark in enumerate(design.marks)
        if at
    )
    return (
        f"{counts['labels', 0] / len(examples):.3f} of {len(examples)} labels; {', '.join(marked)}"
    )
