"""What each line leans on: the headings above it and, for a quote, whose words it says they are."""

import re
from dataclasses import replace
from itertools import groupby

from lxml.html import HtmlElement

from sources.html.markup import kinds_of
from sources.html.walk import Piece
from sources.pages import Role

_DASH = re.compile(r"(?:[–—―~]|--?)\s*(?=[^\W\d]|@)")
_SIGNED = re.compile(r"""(?:(?<=[.!?])|(?<=["”’»]))\s*(?:[–—―~]|--?)\s*(?=[A-ZÀ-Þ@][^"”]*$)""")
_LONGEST_ATTRIBUTION = 200


def add_headings(pieces: list[Piece], title: Piece | None) -> None:
    above: list[Piece] = []
    for piece in pieces:
        above = [heading for heading in above if _reaches(heading, piece)]
        piece.headings = tuple(heading.text for heading in above)
        if piece.role is Role.HEADING and piece is not title:
            above.append(piece)


def _reaches(heading: Piece, piece: Piece) -> bool:
    if piece.role is Role.HEADING and piece.level <= heading.level:
        return False
    box = heading.element.getparent()
    if box.tag in ("details", "table", "section", "aside", "li") and len(box) > 1:
        return piece.element is box or box in piece.element.iterancestors()
    return True


def add_attributions(pieces: list[Piece]) -> list[Piece]:
    """Give each quote its attribution, and make that a caption on a line of its own."""
    groups = [(quote, list(group)) for quote, group in groupby(pieces, _quote_of)]
    for index, (quote, group) in enumerate(groups):
        if quote is None:
            continue
        _split_signature(group)
        names = [piece for piece in group if piece.role is Role.CAPTION]
        before = groups[index - 1][1][-1:] if index else []
        after = groups[index + 1][1][:1] if index + 1 < len(groups) else []
        names = names or [piece for piece in after if _signs(piece, quote)]
        names = names or [piece for piece in before if _captions(piece, quote)]
        attribution = ", ".join(piece.text.lstrip("–—―~- ") for piece in names)
        for piece in names:
            piece.role = Role.CAPTION
        for piece in group:
            if piece.role is not Role.CAPTION:
                piece.attribution = attribution
    return [piece for _, group in groups for piece in group]


def _quote_of(piece: Piece) -> HtmlElement | None:
    if piece.element.tag == "blockquote":
        return piece.element
    return next(piece.element.iterancestors("blockquote"), None)


def _split_signature(quote: list[Piece]) -> None:
    last = quote[-1]
    if last.role is not Role.QUOTE:
        return
    if len(quote) > 1 and _is_signature(last.text):
        last.role = Role.CAPTION
    elif (dash := _SIGNED.search(last.text, max(len(last.text) - _LONGEST_ATTRIBUTION, 0))) and (
        _is_signature(name := last.text[dash.start() :].strip())
    ):
        last.text = last.text[: dash.start()]
        quote.append(replace(last, text=name, role=Role.CAPTION))


def _is_signature(text: str) -> bool:
    return len(text) <= _LONGEST_ATTRIBUTION and bool(_DASH.match(text))


def _signs(piece: Piece, quote: HtmlElement) -> bool:
    """Whether the line straight after a quote says whose it is."""
    if _captions(piece, quote):
        return True
    if piece.role not in (Role.PARAGRAPH, Role.CAPTION) or len(piece.text) > _LONGEST_ATTRIBUTION:
        return False
    element = piece.element
    cited = any(cite.text_content().strip() == piece.text for cite in element.iter("cite"))
    marked = element.tag == "footer" or "attribution" in kinds_of(element)
    return cited or marked or _is_signature(piece.text)


def _captions(piece: Piece, quote: HtmlElement) -> bool:
    figure = next(quote.iterancestors("figure"), None)
    return piece.role is Role.CAPTION and figure in piece.element.iterancestors()
