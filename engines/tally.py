"""Counting what models on this machine do for the job in hand."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Work:
    calls: int = 0
    tokens: int = 0
    seconds: float = 0


_tally: ContextVar[defaultdict[str, Work] | None] = ContextVar("tally", default=None)


@contextmanager
def tallied() -> Iterator[Mapping[str, Work]]:
    """By model: the work that this thread asks for meanwhile."""
    tally: defaultdict[str, Work] = defaultdict(Work)
    token = _tally.set(tally)
    try:
        yield tally
    finally:
        _tally.reset(token)


def note(model: str, *, calls: int = 0, tokens: int = 0, seconds: float = 0) -> None:
    if (tally := _tally.get()) is not None:
        work = tally[model]
        work.calls += calls
        work.tokens += tokens
        work.seconds += seconds


@contextmanager
def timed(model: str, calls: int, tokens: int) -> Iterator[None]:
    began = time.monotonic()
    yield
    note(model, calls=calls, tokens=tokens, seconds=time.monotonic() - began)
