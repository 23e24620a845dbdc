"""Fitting a query to what a search service takes."""

from sources.decoding import tidy


def fit(query: str, *, characters: int, words: int | None = None, signs: str = "") -> str:
    """The query cut at a word's end, without the `signs` that would make a word a command."""
    kept = list(filter(None, (word.lstrip(signs) for word in tidy(query).split())))
    text = " ".join(kept[:words])
    if len(text) > characters:
        text = text[: characters + 1].rsplit(" ", 1)[0][:characters]
    if text.count('"') % 2:
        # The cut has left a phrase open. Closing it would need a character that we may not have.
        before, _, after = text.rpartition('"')
        return fit(before + after, characters=characters, signs=signs)
    return text
