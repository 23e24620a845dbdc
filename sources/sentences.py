"""Splitting one block of text into sentences."""

import re

from method.quotes import Span

_BREAK = re.compile(r"""[.!?…]+["'”’»)\]]*\s+(?=["'“‘«„(\[]*[A-ZÀ-ÖØ-Þ0-9])""")


def sentence_spans(text: str) -> list[Span]:
    """Each sentence's place in the text, without the white space around it."""
    ends = [found.start() + len(found.group().rstrip()) for found in _BREAK.finditer(text)]
    starts = [0, *(found.end() for found in _BREAK.finditer(text))]
    return [Span(*pair) for pair in zip(starts, [*ends, len(text.rstrip())], strict=True)]
