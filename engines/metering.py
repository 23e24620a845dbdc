"""How an engine accounts for each call to a language model: by numbers and names, with no text."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol


class BudgetSpent(Exception):
    """No more calls may be made for this report. The message says which limit was reached."""


class Outcome(StrEnum):
    OK = "ok"
    CUT_OFF = "cut_off"
    REFUSED = "refused"
    MALFORMED = "malformed"
    FAILED = "failed"  # no reply at all


@dataclass(frozen=True)
class Usage:
    """`cost` is in US dollars, and None for a model whose price is not known."""

    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None


@dataclass(frozen=True)
class Call:
    """`role` is the seat that the model fills, such as "reader" or "judge 2"."""

    role: str
    model: str
    is_fallback: bool
    prompt: str
    prompt_version: int
    fingerprint: str


Settle = Callable[[Outcome, Usage, float], None]  # how it ended, what it used, and in what seconds


class Meter(Protocol):
    def begin(self, call: Call, *, at_most: Usage) -> Settle:
        """Call it before each request, from any thread, and settle after. Raises BudgetSpent."""
