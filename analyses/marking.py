"""A document's claims, marked in the text around them. The rest of the text is never shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from claims.models import Document
from claims.standing import Standing

_AROUND = 400  # characters of a paragraph on either side of a quote
_GAP = " … "


@dataclass(frozen=True)
class Excerpt:
    """Each of `pieces` is some text, and the number of the claim that it is, if it is one."""

    pieces: list[tuple[str, int | None]]
    claims: list[tuple[int, Standing]]


def excerpts(document: Document, numbered: Sequence[tuple[int, Standing]]) -> Iterator[Excerpt]:
    """One for each paragraph. The claims come in the order of the text, unverified ones last."""
    text = document.text

    def paragraph(pair: tuple[int, Standing]) -> int:
        start = pair[1].claim.start
        return -pair[0] if start is None else text.rfind("\n", 0, start) + 1

    for opening, group in groupby(numbered, key=paragraph):
        claims = list(group)
        yield Excerpt([] if opening < 0 else list(_pieces(text, opening, claims)), claims)


def _pieces(
    text: str, opening: int, claims: list[tuple[int, Standing]]
) -> Iterator[tuple[str, int | None]]:
    at = opening
    for number, standing in claims:
        start, end = max(standing.claim.start or 0, at), max(standing.claim.end or 0, at)
        yield _shortened(text[at:start], head=at > opening, tail=True), None
        yield text[start:end], number  # empty if two claims share their words
        at = end
    yield _shortened(text[at : at + 3 * _AROUND].partition("\n")[0], head=True, tail=False), None


def _shortened(text: str, *, head: bool, tail: bool) -> str:
    if len(text) <= _AROUND * (head + tail):
        return text
    before = text[:_AROUND].rpartition(" ")[0] if head else ""
    return before + _GAP + (text[-_AROUND:].partition(" ")[2] if tail else "")
