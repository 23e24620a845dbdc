"""Running a DeBERTa-v3 classifier on short texts, with the answers that transformers gives.

The model (He and others, 2021) adds to each attention score two terms for the distance between
the tokens. The library projects all 512 distances in every layer of every call, which for a short
pair is most of the work. Here they are projected once, and a text uses only those that it spans.
Texts are not padded to one length, and for the classifier the last layer is worked out only for the
token that it reads.
"""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch.nn import functional

_WORDS = "embeddings.word_embeddings.weight"
_ROWS = 32
_NEEDED = {
    "model_type": "deberta-v2",
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
    "norm_rel_ebd": "layer_norm",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "type_vocab_size": 0,
    "max_relative_positions": -1,
}
_NOT_HANDLED = ("conv_kernel_size", "embedding_size", "attention_head_size")


def can_run(config: Mapping[str, Any]) -> bool:
    return (
        all(config.get(name) == value for name, value in _NEEDED.items())
        and sorted(config.get("pos_att_type") or ()) == ["c2p", "p2c"]
        and config.get("position_buckets", 0) > 0
        and not any(map(config.get, _NOT_HANDLED))
    )


def product(states: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None) -> torch.Tensor:
    """A linear layer, in the precision of its weights."""
    if weight.dtype is torch.float32:
        return functional.linear(states, weight, bias)
    # Code is compiled for each new shape of a 16-bit product, so there must be few shapes.
    padded = functional.pad(states.to(weight.dtype), (0, 0, 0, -len(states) % _ROWS))
    return functional.linear(padded, weight, bias)[: len(states)]


class Deberta:
    """`precision` is that of the large matrix products. All else is done in 32 bits."""

    def __init__(
        self,
        path: Path,
        config: Mapping[str, Any],
        *,
        longest: int,
        device: str,
        precision: torch.dtype = torch.float32,
        changes: Mapping[str, torch.Tensor] = {},
    ) -> None:
        self._config, self._longest, self._device = config, longest, device
        stored = load_file(path / "model.safetensors")
        self._weights = {name.removeprefix("deberta."): each for name, each in stored.items()}
        # Half of the file, of which a text needs a few rows. So it stays as it is on disk.
        self._words = self._weights.pop(_WORDS)
        for name, each in self._weights.items():
            self._weights[name] = each.to(device, torch.float32)
        self._layers = [f"encoder.layer.{n}." for n in range(config["num_hidden_layers"])]
        table = self._norm("encoder.LayerNorm", self._weights["encoder.rel_embeddings.weight"])
        distances = table[[self._row_of(apart) for apart in range(1 - longest, longest)]]
        self._distances = {
            layer: [self._heads(layer, part, distances) for part in ("query", "key")]
            for layer in self._layers
        }
        # A fitted reader changes how words are projected, and leaves the distances as they were.
        for name, change in changes.items():
            self._weights[f"{name}.weight"] = self._weights[f"{name}.weight"] + change.to(device)
        for name, each in self._weights.items():
            if name.startswith("encoder.layer.") and "LayerNorm" not in name:
                self._weights[name] = each.to(precision)

    def logits(self, texts: Sequence[Sequence[int]]) -> torch.Tensor:
        """One row for each list of token ids."""
        states = self.states(texts, first_only=True)
        return self._linear("classifier", functional.gelu(self._linear("pooler.dense", states)))

    def states(self, texts: Sequence[Sequence[int]], *, first_only: bool = False) -> torch.Tensor:
        """One row for each token of each text in turn, or for each text's first."""
        sizes = list(map(len, texts))
        words = self._words[[token for text in texts for token in text]]
        states = self._norm("embeddings.LayerNorm", words.to(self._device, torch.float32))
        for layer in self._layers:
            is_last = layer == self._layers[-1]
            states = self._layer(layer, states, sizes, first_only=first_only and is_last)
        return states

    def _layer(
        self, layer: str, states: torch.Tensor, sizes: list[int], *, first_only: bool
    ) -> torch.Tensor:
        keys, values = (self._heads(layer, p, states).split(sizes, 1) for p in ("key", "value"))
        if first_only:
            states, sizes = torch.stack([text[0] for text in states.split(sizes)]), [1] * len(sizes)
        queries = self._heads(layer, "query", states).split(sizes, 1)
        texts = zip(queries, keys, values, strict=True)
        attended = torch.cat([self._attend(layer, *text) for text in texts])
        states = self._add(f"{layer}attention.output.", attended, states)
        widened = functional.gelu(self._linear(f"{layer}intermediate.dense", states))
        return self._add(f"{layer}output.", widened, states)

    def _attend(
        self, layer: str, queries: torch.Tensor, keys: torch.Tensor, values: torch.Tensor
    ) -> torch.Tensor:
        """For one text. Each argument is indexed by head, then token."""
        heads, size, width = keys.shape
        spanned = slice(self._longest - size, self._longest + size - 1)
        as_queries, as_keys = (each[:, spanned] for each in self._distances[layer])
        places = torch.arange(size, device=self._device)
        apart = (places[: queries.shape[1], None] - places + size - 1).expand(heads, -1, -1)
        scores = queries @ keys.mT
        scores += (queries @ as_keys.mT).gather(2, apart)
        scores += (as_queries @ keys.mT).gather(1, apart)
        shares = (scores / math.sqrt(3 * width)).softmax(dim=2)
        return (shares @ values).transpose(0, 1).flatten(1)

    def _row_of(self, apart: int) -> int:
        """Near tokens have a row for each distance. Farther ones share rows, on a log scale."""
        buckets, farthest = (
            self._config["position_buckets"],
            self._config["max_position_embeddings"],
        )
        near, steps = buckets // 2, abs(apart)
        if steps > near:
            steps = near + math.ceil(math.log(steps / near, (farthest - 1) / near) * (near - 1))
        return min(max(buckets + (steps if apart > 0 else -steps), 0), 2 * buckets - 1)

    def _heads(self, layer: str, part: str, states: torch.Tensor) -> torch.Tensor:
        projected = self._linear(f"{layer}attention.self.{part}_proj", states).float()
        return projected.unflatten(1, (self._config["num_attention_heads"], -1)).transpose(0, 1)

    def _add(self, block: str, new: torch.Tensor, before: torch.Tensor) -> torch.Tensor:
        return self._norm(f"{block}LayerNorm", before + self._linear(f"{block}dense", new))

    def _linear(self, name: str, states: torch.Tensor) -> torch.Tensor:
        return product(states, *self._of(name))

    def _norm(self, name: str, states: torch.Tensor) -> torch.Tensor:
        epsilon = self._config["layer_norm_eps"]
        return functional.layer_norm(states, states.shape[1:], *self._of(name), epsilon)

    def _of(self, name: str) -> tuple[torch.Tensor, torch.Tensor]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
