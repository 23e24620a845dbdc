"""Telling the main text from the menus, teasers and notices around it.

trafilatura finds the text, but loses headings, short items and links. So its result only shows
where the article is, and the words come from the page itself.
"""

import re
from collections import Counter
from copy import deepcopy

from lxml.etree import strip_tags
from lxml.html import HtmlElement

from sources.decoding import tidy
from sources.html.markup import TEXTS, kinds_of
from sources.html.walk import Piece
from sources.pages import Role

_TELLING = 40  # letters that a line needs before finding it in the result means anything
_CONTAINERS = frozenset(
    {"div", "section", "article", "main", "body", "aside", "header", "footer", "form", "center"}
)
_NOT_LETTERS = re.compile(r"[\W_]+")


def main_text(root: HtmlElement, pieces: list[Piece], title: Piece | None) -> list[Piece]:
    found = _found_by_trafilatura(root, pieces)
    anchors = [at for at, piece in enumerate(pieces) if found[at] and _is_telling(piece)]
    anchors = anchors or [at for at, is_found in enumerate(found) if is_found]
    if not anchors:
        return [piece for piece in pieces if not _is_furniture(piece, set(root.iter("body")))]
    homes = Counter[HtmlElement]()
    for at in anchors:
        homes[_container(pieces[at])] += len(pieces[at].text)
    spine = {outer for home in homes for outer in (home, *home.iterancestors())}
    article = _article(homes)
    kept = []
    for at, piece in enumerate(pieces):
        inside = anchors[0] <= at <= anchors[-1]
        container = _container(piece)
        if piece is title or (found[at] and inside):
            kept.append(piece)
        elif container in homes and (inside or container.tag != "body" or found[at]):
            kept.append(piece)
        elif inside or article in piece.element.iterancestors():
            if not _is_furniture(piece, spine):
                kept.append(piece)
    return _without_teasers(kept)


def _found_by_trafilatura(root: HtmlElement, pieces: list[Piece]) -> list[bool]:
    from trafilatura import bare_extraction

    copy = deepcopy(root)
    strip_tags(copy, "time", "code", "ins", "sup", "q")
    document = bare_extraction(copy, fast=True, include_comments=False)
    body = getattr(document, "body", None)
    result = "" if body is None else _letters(tidy("".join(body.itertext())))
    found, cursor = [], 0
    for piece in pieces:
        letters = _letters(piece.text)[:200]
        # The result keeps the page's order, so the next line is nearly always close by.
        at = result.find(letters, cursor, cursor + 5000)
        if at < 0 and len(letters) >= _TELLING:
            at = result.find(letters)
        if at >= 0 and len(letters) >= _TELLING:
            cursor = at
        found.append(at >= 0)
    return found


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text)


def _is_telling(piece: Piece) -> bool:
    return len(piece.text) >= _TELLING * 1.25 and piece.role is not Role.HEADING


def _container(piece: Piece) -> HtmlElement:
    element = piece.element
    while element.tag not in _CONTAINERS:
        element = element.getparent()
    return element


def _article(homes: Counter[HtmlElement]) -> HtmlElement | None:
    """The <article> or <main> around the bulk of the text, if the page marks one."""
    bulk = homes.most_common(1)[0][0]
    around = (bulk, *bulk.iterancestors())
    return next((outer for outer in around if outer.tag in ("article", "main")), None)


def _is_furniture(piece: Piece, spine: set[HtmlElement]) -> bool:
    """Judged by what wraps the line, up to the first element that also holds main text."""
    for outer in (piece.element, *piece.element.iterancestors()):
        if outer in spine:
            break
        kinds = kinds_of(outer)
        if outer.tag == "blockquote" or "callout" in kinds or "quote" in kinds:
            return False
        if "furniture" in kinds or outer.tag in ("aside", "form", "article"):
            return True
        if outer.tag in ("footer", "header") and piece.role not in (Role.HEADING, Role.CAPTION):
            return piece.role is not Role.BYLINE
    return _is_link(piece) and piece.role is not Role.HEADING


def _is_link(piece: Piece) -> bool:
    return piece.linked > 0.8 * len(piece.text)


def _without_teasers(pieces: list[Piece]) -> list[Piece]:
    """Drop "Related stories" and the like, with the links under them."""
    kept, teasing = [], False
    for piece in pieces:
        if TEXTS["furniture_heading"].fullmatch(piece.text.rstrip(": ")):
            teasing = True
        elif not (teasing and _is_link(piece)):
            teasing = False
            kept.append(piece)
    return kept
