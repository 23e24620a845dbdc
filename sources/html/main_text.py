"""Telling the main text from the menus, teasers and notices around it.

trafilatura finds the text, but loses headings, short items, links and the far side of an advert.
So its result only shows where the article is, and the words come from the page itself.
"""

import re
import warnings
from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import cache

from lxml.etree import strip_tags
from lxml.html import HtmlElement

from sources.dates import is_byline
from sources.decoding import tidy
from sources.html.markup import TEXTS, kinds_of
from sources.html.walk import Piece
from sources.pages import Role

_TELLING = 40  # letters that a line needs before finding it in the result means anything
_LONGEST_NOTICE = 300
_STRAY_SHARE = 0.08
_CONTAINERS = frozenset(
    {"div", "section", "article", "main", "body", "aside", "header", "footer", "form", "center"}
)
_NOT_LETTERS = re.compile(r"[\W_]+")
_SENTENCE_END = re.compile(r"""[.!?:。]["'”’»)]*$""")


@dataclass(frozen=True)
class _Article:
    """Where the main text is. `first` and `last` are the places of its outermost found lines."""

    top: int  # the title's place
    first: int
    last: int
    homes: set[HtmlElement]  # the boxes that hold its paragraphs
    region: HtmlElement | None  # the box around all of it


def main_text(root: HtmlElement, pieces: list[Piece], title: Piece | None) -> list[Piece]:
    found = _found_by_trafilatura(root, pieces)
    sizes = Counter[HtmlElement]()
    for piece, is_found in zip(pieces, found, strict=True):
        sizes[_container(piece)] += len(piece.text) if is_found else 0
    if not sizes:
        return []
    bulk = sizes.most_common(1)[0][0]
    spine = {bulk, *bulk.iterancestors(), *(title.element.iterancestors() if title else ())}
    clean = [piece is title or not _is_furniture(piece, spine) for piece in pieces]
    places = [at for at in range(len(pieces)) if found[at] and clean[at]]
    anchors = [at for at in places if _is_telling(pieces[at])] or places
    if not anchors:
        return [piece for piece, is_clean in zip(pieces, clean, strict=True) if is_clean]
    top = next((at for at, piece in enumerate(pieces) if piece is title), anchors[0])
    anchors = _without_strays({at: pieces[at] for at in anchors}, bulk)
    homes = {_container(pieces[at]) for at in anchors}
    article = _Article(top, anchors[0], anchors[-1], homes, _region(bulk, title))
    return _without_teasers(
        [
            piece
            for at, piece in enumerate(pieces)
            if piece is title or (clean[at] and _belongs(piece, at, found[at], article))
        ],
        title,
        bulk,
    )


def _found_by_trafilatura(root: HtmlElement, pieces: list[Piece]) -> list[bool]:
    letters = [_letters(piece.text) for piece in pieces]
    result = _extract(root, fast=True)
    # Its slower second opinions can add little once most of the page has been taken.
    if len(result) < 0.7 * sum(map(len, letters)):
        result = _extract(root, fast=False)
    found, cursor = [], 0
    for line in letters:
        # The result keeps the page's order, so the next line is nearly always close by.
        at = result.find(line[:200], cursor, cursor + 5000)
        if len(line) >= _TELLING:
            at = at if at >= 0 else result.find(line[:200], cursor, cursor + 200_000)
            cursor = max(at, cursor)
        found.append(at >= 0 or (len(result) < 200_000 and line[:200] in result))
    return found


def _extract(root: HtmlElement, *, fast: bool) -> str:
    copy = deepcopy(root)
    strip_tags(copy, "time", "code", "ins", "sup", "q")
    body = getattr(_extractor()(copy, fast=fast, include_comments=False), "body", None)
    return "" if body is None else _letters(tidy("".join(body.itertext())))


@cache
def _extractor() -> Callable[..., object]:
    """Imported late, as cached pages don't need it. Its unused downloader warns on import."""
    with warnings.catch_warnings(action="ignore"):
        from trafilatura import bare_extraction
    return bare_extraction


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text)


def _is_telling(piece: Piece) -> bool:
    return len(piece.text) > _TELLING and piece.role is not Role.HEADING and not _is_link(piece)


def _is_link(piece: Piece) -> bool:
    return piece.linked > 0.8 * len(piece.text)


def _is_prose(piece: Piece) -> bool:
    is_sentence = len(piece.text) > _TELLING / 2 and _SENTENCE_END.search(piece.text[-6:])
    return piece.linked < len(piece.text) / 3 and bool(is_sentence)


def _container(piece: Piece) -> HtmlElement:
    element = piece.element
    while element.tag not in _CONTAINERS:
        element = element.getparent()
    return element


def _region(bulk: HtmlElement, title: Piece | None) -> HtmlElement | None:
    """The nearest box around the bulk of the text that is an article, or has the title."""
    titled = set(title.element.iterancestors()) if title else set()
    around = (bulk, *bulk.iterancestors())
    marked = (outer for outer in around if outer.tag in ("article", "main") or outer in titled)
    return next(marked, None)


def _without_strays(anchors: dict[int, Piece], bulk: HtmlElement) -> list[int]:
    """trafilatura often takes in a notice or a teaser from some far corner of the page."""
    sizes = Counter[HtmlElement]()
    for piece in anchors.values():
        sizes[_container(piece)] += len(piece.text)
    main = {bulk} | {box for box, size in sizes.items() if size > sizes.total() * _STRAY_SHARE}
    sound = {box for box in sizes if box in main or _is_near(box, main)}
    places = [at for at, piece in anchors.items() if _container(piece) in sound]
    return [at for at in anchors if not places or places[0] <= at <= places[-1]]


def _belongs(piece: Piece, at: int, is_found: bool, article: _Article) -> bool:
    container = _container(piece)
    if piece.role is Role.CAPTION and at < article.first:
        return False  # of the lead picture
    if container in article.homes and (container.tag != "body" or not _is_link(piece)):
        return True
    if article.first <= at <= article.last:
        boxes = (container, container.getparent())
        is_section = piece.role is Role.HEADING and any(_is_near(b, article.homes) for b in boxes)
        return is_found or is_section or not _is_link(piece)
    if _is_link(piece) or (piece.role is Role.CAPTION and not _names_speaker(piece)):
        return False
    if at < article.first:
        is_lead = piece.role is not Role.PARAGRAPH or _is_prose(piece) or is_byline(piece.text)
        return at > article.top and is_lead
    if any(_are_twins(container, home) for home in article.homes):
        return True
    if article.region not in piece.element.iterancestors():
        return False
    is_body = piece.role is not Role.PARAGRAPH or _is_prose(piece)
    return is_body and (_is_near(container, article.homes) or _is_callout(container))


def _names_speaker(caption: Piece) -> bool:
    return bool(caption.element.xpath("ancestor::blockquote | ../blockquote"))


def _are_twins(one: HtmlElement, other: HtmlElement) -> bool:
    """The parts of an article that adverts have split are boxes of one make."""
    if one.tag != other.tag or one.get("class") != other.get("class") or one.tag == "article":
        return False
    outer, others = one.getparent(), other.getparent()
    return outer is others or (bool(one.get("class")) and _are_twins(outer, others))


def _is_near(container: HtmlElement, homes: set[HtmlElement]) -> bool:
    outer = container.getparent()
    return outer in homes or any(
        home.getparent() in (outer, container) or _are_twins(container, home) for home in homes
    )


def _is_callout(element: HtmlElement) -> bool:
    return element.tag == "blockquote" or bool({"callout", "quote"} & kinds_of(element))


def _is_furniture(piece: Piece, spine: set[HtmlElement]) -> bool:
    """Judged by what wraps the line, up to the first box that also holds the title or the bulk."""
    is_aside = is_callout = False
    for outer in (piece.element, *piece.element.iterancestors()):
        if outer in spine:
            break
        kinds = kinds_of(outer)
        if "furniture" in kinds and "callout" not in kinds:
            return True
        is_callout |= _is_callout(outer)
        is_aside |= outer.tag in ("aside", "form", "footer") and not piece.attribution
    if is_aside and not is_callout and piece.role is not Role.CAPTION:
        return True
    is_notice = len(piece.text) < _LONGEST_NOTICE and piece.role is not Role.CODE
    return is_notice and bool(TEXTS["notice"].match(piece.text))


def _without_teasers(pieces: list[Piece], title: Piece | None, bulk: HtmlElement) -> list[Piece]:
    """Drop "Related stories" with what is under it, and headings left with nothing under them."""
    kept: list[Piece] = []
    teaser: Piece | None = None
    for piece in pieces:
        if piece is not title and TEXTS["furniture_heading"].fullmatch(piece.text.rstrip(":. …")):
            teaser = piece
        elif not (teaser and _is_under(teaser, piece, bulk)):
            teaser = None
            kept.append(piece)
    while len(kept) > 1 and kept[-1].role is Role.HEADING and _container(kept[-1]) is not bulk:
        kept.pop()
    return kept


def _is_under(teaser: Piece, piece: Piece, bulk: HtmlElement) -> bool:
    box = _container(teaser)
    is_own_box = box is not bulk and box not in bulk.iterancestors()
    return _is_link(piece) or (is_own_box and box in piece.element.iterancestors())
