"""HTML into a Page."""

import hashlib
import re

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from sources.decoding import MOST_CHARACTERS, TOO_MUCH_TEXT, decode_page
from sources.html.dating import mark_bylines, page_dates
from sources.html.main_text import main_text
from sources.html.metadata import author_of, read_head, title_and_site, title_line
from sources.html.outline import add_attributions, add_headings
from sources.html.repair import repair
from sources.html.walk import walk
from sources.lines import check_length, join_lines, language_of
from sources.pages import Page
from sources.privacy import drop_private
from sources.web import UnreadablePage

__all__ = ["read_html"]

_DEEPEST = 200
_MOST_ELEMENTS = 100_000
# Browsers read on after an early </body>; the parser would stop there.
_IGNORED_TAGS = re.compile(r"</(?:body|html)\s*>|^\s*<\?xml[^>]*>", re.IGNORECASE)
_OF_THE_HEAD = {"base", "link", "meta", "noscript", "script", "style", "template", "title"}
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read_html(raw: bytes, *, url: str, charset: str | None = None) -> Page:
    """`charset` is the one in the HTTP header, if any. Raises UnreadablePage."""
    markup = decode_page(raw, charset)
    try:
        return _read(_parse(markup), url=url, sha256=hashlib.sha256(raw).hexdigest())
    except UnreadablePage:
        raise
    except Exception as error:
        # Pages are arbitrary input to several libraries, and one page must not sink a report.
        # The error's own message is left out, as it may quote unfiltered text.
        raise UnreadablePage(f"Its markup could not be read ({type(error).__name__}).") from error


def _parse(markup: str) -> HtmlElement:
    if markup.count("<") > 3 * _MOST_ELEMENTS:
        raise UnreadablePage(f"It has more than {_MOST_ELEMENTS:,} elements.")
    # Without huge_tree, the parser stops silently at a large inline picture or script.
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        root = document_fromstring(_IGNORED_TAGS.sub("", markup).encode("utf-8", "ignore"), parser)
    except etree.ParserError:
        raise UnreadablePage("It has no text to read.") from None
    if sum(1 for _ in root.iter()) > _MOST_ELEMENTS:
        raise UnreadablePage(f"It has more than {_MOST_ELEMENTS:,} elements.")
    if root.xpath(f"boolean({'/*' * (_DEEPEST + 1)})"):
        raise UnreadablePage(f"Its elements are nested more than {_DEEPEST} deep.")
    # Repairs may drop some of it, but on so much they would take long.
    shown = (each for each in root.iter() if each.tag not in ("script", "style"))
    words = (part.strip() for each in shown for part in (each.text, each.tail) if part)
    if sum(map(len, words)) > 2 * MOST_CHARACTERS:
        raise UnreadablePage(TOO_MUCH_TEXT)
    _drop_controls(root)
    _open_the_body(root)
    if root.find("body") is None:
        raise UnreadablePage("It has no text to read.")
    return root


def _open_the_body(root: HtmlElement) -> None:
    """A page may leave out <body>. The parser then keeps HTML5's newer elements in the head."""
    head, body = root.find("head"), root.find("body")
    if strays := [each for each in (() if head is None else head) if each.tag not in _OF_THE_HEAD]:
        if body is None:
            root.append(body := root.makeelement("body"))
        strays[-1].tail, body.text = body.text, None
        body[:0] = strays


def _drop_controls(root: HtmlElement) -> None:
    """lxml parses these characters, but refuses to move a text that holds one, as repairs must."""
    for element in root.iter():
        for part in ("text", "tail"):
            if _NOT_XML.search(text := getattr(element, part) or ""):
                setattr(element, part, _NOT_XML.sub(lambda found: " " * found[0].isspace(), text))


def _read(root: HtmlElement, *, url: str, sha256: str) -> Page:
    head = read_head(root, url)
    repair(root)
    pieces = add_attributions(walk(root.body))
    check_length(pieces)
    heading = title_line(head, pieces)
    lines = main_text(root, pieces, heading)
    if not lines:
        raise UnreadablePage("It has no text to read.")
    bylines = mark_bylines(pieces, lines, heading)
    add_headings(lines, heading)
    text, blocks = join_lines(lines)
    language = language_of(lines, head.language)
    dates = page_dates(head, bylines, lines, url=url, language=language)
    title, site_name = title_and_site(head, heading)
    return Page(
        url=url,
        sha256=sha256,
        title=drop_private(title),
        text=text,
        blocks=blocks,
        published=dates.published,
        modified=dates.modified,
        language=language,
        site_name=drop_private(site_name),
        author=drop_private(author_of(head, bylines)),
        canonical=head.canonical,
    )
