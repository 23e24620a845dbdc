"""Word vectors, which compare texts by meaning and are quick enough for a whole archive."""

import logging
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray


def similarities(text: str, others: list[str]) -> list[float]:
    """The cosine between the text and each of the others."""
    return [float(cosine) for cosine in embed(others) @ embed([text])[0]]


def leanings(texts: list[str], towards: list[str], away: list[str]) -> list[float]:
    """For each text, its cosine with the middle of one set of examples, less that of another."""
    one, other = (embed(examples).mean(axis=0) for examples in (towards, away))
    direction = one / np.linalg.norm(one) - other / np.linalg.norm(other)
    return [float(lean) for lean in embed(texts) @ direction]


def embed(texts: list[str]) -> NDArray[np.float32]:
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
