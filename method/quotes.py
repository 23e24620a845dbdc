"""Finding a quote in a stored text. Only typography is forgiven: similarity never verifies."""

from dataclasses import dataclass

LONGEST_QUOTE = 700

_FOLDS = {
    **dict.fromkeys("‘’‚‛", "'"),
    **dict.fromkeys("“”„‟«»", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    "\N{SOFT HYPHEN}": "",
    **{"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"},
}


@dataclass(frozen=True)
class Span:
    start: int
    end: int


def fold(text: str) -> str:
    """The text with its white space, quotation marks, dashes and ligatures made plain."""
    return " ".join("".join(_FOLDS.get(char, char) for char in text).split())


def locate(quote: str, text: str, *, near: int = 0) -> Span | None:
    """Where the quote stands in the text as one unbroken span, or None if it does not.

    A match may not begin or end inside a word or a number: "40%" is not in "140%".
    Of several matches, the one that starts closest to `near` is returned.
    """
    wanted = fold(quote)
    if not wanted or len(quote) > LONGEST_QUOTE:
        return None
    exact = Span(near, near + len(quote))
    if quote == quote.strip() and text.startswith(quote, near) and _is_whole(text, exact):
        return exact
    folded, offsets = _fold_with_offsets(text)
    spans = []
    at = folded.find(wanted)
    while at >= 0:
        if _is_whole(folded, Span(at, at + len(wanted))):
            spans.append(Span(offsets[at], offsets[at + len(wanted) - 1] + 1))
        at = folded.find(wanted, at + 1)
    return min(spans, key=lambda span: abs(span.start - near), default=None)


def _fold_with_offsets(text: str) -> tuple[str, list[int]]:
    chars: list[str] = []
    offsets: list[int] = []
    for offset, char in enumerate(text):
        if char.isspace() and chars and chars[-1] == " ":
            continue
        for plain in " " if char.isspace() else _FOLDS.get(char, char):
            chars.append(plain)
            offsets.append(offset)
    return "".join(chars), offsets


def _is_whole(text: str, span: Span) -> bool:
    return not _splits_token(text, span.start) and not _splits_token(text, span.end)


def _splits_token(text: str, at: int) -> bool:
    before, after = text[max(at - 2, 0) : at].rjust(2), text[at : at + 2].ljust(2)
    if before[1].isalnum() and after[0].isalnum():
        return True
    return any(
        run[0].isdigit() and run[1] in ".," and run[2].isdigit()
        for run in (before + after[0], before[1] + after)
    )
