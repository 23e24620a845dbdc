"""The readers' networks. Importing this loads torch."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import torch
from safetensors.torch import load_file
from torch import nn
from torch.nn import functional

from engines.local.deberta import Deberta, can_run, product
from engines.local.models import LONGEST_PAIR


class Bert:
    """A BERT encoder on texts of any lengths, with no padding."""

    def __init__(
        self,
        path: Path,
        config: Mapping[str, Any],
        *,
        device: str,
        precision: torch.dtype,
        changes: Mapping[str, torch.Tensor],
    ) -> None:
        self._config, self._device = config, device
        self._weights = {}
        for stored, weight in load_file(path / "model.safetensors").items():
            name = stored.removeprefix("bert.")
            if name.endswith(".weight") and (part := name.removesuffix(".weight")) in changes:
                weight = weight + changes[part]
            is_large = name.startswith("encoder.") and "LayerNorm" not in name
            self._weights[name] = weight.to(device, precision if is_large else torch.float32)

    def __call__(self, texts: Sequence[Any]) -> torch.Tensor:
        sizes = [len(text.ids) for text in texts]
        rows = {
            "word": [token for text in texts for token in text.ids],
            "token_type": [side for text in texts for side in text.type_ids],
            "position": [place for size in sizes for place in range(size)],
        }
        parts = (self._weights[f"embeddings.{k}_embeddings.weight"][v] for k, v in rows.items())
        states = self._norm("embeddings.", sum(parts))
        # Attention alone is worked out on a padded batch.
        used = (torch.arange(max(sizes)) < torch.tensor(sizes)[:, None]).to(self._device)
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}."
            query, key, value = (
                self._heads(f"{layer}attention.self.{part}", states, used)
                for part in ("query", "key", "value")
            )
            attended = functional.scaled_dot_product_attention(
                query, key, value, used[:, None, None]
            )
            states = self._add(
                f"{layer}attention.output.", attended.transpose(1, 2)[used].flatten(1), states
            )
            widened = functional.gelu(self._linear(f"{layer}intermediate.dense", states))
            states = self._add(f"{layer}output.", widened, states)
        return states

    def _heads(self, name: str, states: torch.Tensor, used: torch.Tensor) -> torch.Tensor:
        padded = states.new_zeros(*used.shape, states.shape[1])
        padded[used] = self._linear(name, states).float()
        return padded.unflatten(2, (self._config["num_attention_heads"], -1)).transpose(1, 2)

    def _add(self, block: str, new: torch.Tensor, before: torch.Tensor) -> torch.Tensor:
        return self._norm(block, before + self._linear(f"{block}dense", new))

    def _linear(self, name: str, states: torch.Tensor) -> torch.Tensor:
        return product(states, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def _norm(self, block: str, states: Any) -> torch.Tensor:
        weight, bias = (self._weights[f"{block}LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(
            states, weight.shape, weight, bias, self._config["layer_norm_eps"]
        )


class _Deberta(Deberta):
    def __call__(self, texts: Sequence[Any]) -> torch.Tensor:
        return self.states([text.ids for text in texts])


def encoder_of(path: Path, changes: Mapping[str, torch.Tensor], **how: Any) -> Any:
    """Called with a tokenizer's encodings, it gives a row for each of their tokens."""
    config = json.loads((path / "config.json").read_text("utf-8"))
    if can_run(config):
        return _Deberta(path, config, longest=LONGEST_PAIR, changes=changes, **how)
    return Bert(path, config, changes=changes, **how)


class Heads(nn.Module):
    """A text's label is read from its first token, and from the mean of them all."""

    def __init__(self, width: int, labels: int, marks: int) -> None:
        super().__init__()
        self.label, self.mark = nn.Linear(2 * width, labels), nn.Linear(width, marks)

    @classmethod
    def of(cls, weights: Mapping[str, torch.Tensor]) -> Self:
        marks, width = weights["mark.weight"].shape
        heads = cls(width, len(weights["label.bias"]), marks)
        heads.load_state_dict(weights)
        return heads

    def forward(self, states: torch.Tensor, texts: Sequence[Any]) -> tuple[torch.Tensor, ...]:
        each = states.split([len(text.ids) for text in texts])
        pooled = torch.stack([torch.cat([text[0], text.mean(0)]) for text in each])
        return self.label(pooled), self.mark(states)
