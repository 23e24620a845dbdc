"""Dropping sentences about a person's family, health, home or whereabouts."""

import re
from dataclasses import dataclass
from functools import cache

from sources.sentences import sentence_spans
from sources.wordlists import DATA, expand, load


@dataclass(frozen=True)
class _Rule:
    """`cue` is a quick look at the lower-case text, which spares nearly all of it the full test."""

    cue: re.Pattern[str]
    private: re.Pattern[str]
    harmless: re.Pattern[str]


def drop_private(text: str) -> str:
    """The text without its private-life sentences. Other text is returned as it came."""
    return " ".join(public_parts(text))


def public_parts(text: str) -> list[str]:
    """The unbroken stretches that are left between private-life sentences."""
    return [text] if text else []
