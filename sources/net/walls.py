"""Telling a login or a paywall from a page that anyone can read."""

import json
import re
from collections.abc import Iterator

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from sources.decoding import decode, tidy
from sources.files import is_binary_document, read_document
from sources.html.markup import BLOCKS, UNSEEN, kinds_of
from sources.net.landing import leads_to
from sources.pages import Page, Role
from sources.web import Blocked, UnreadablePage
from sources.wordlists import DATA, load, patterns

_WALLS = load(DATA / "walls.toml")
_MARKUP, _PROMPTS = patterns(_WALLS["markup"]), patterns(_WALLS["prompts"])
_REASONS = {"pay": "It is behind a paywall.", "sign_in": "It is behind a login."}
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\n")
_NOT_THE_TEXT = ("head", "script", "style", "template", "noscript", "nav", "footer", "blockquote")
_LINE_BREAKS = BLOCKS | {"br", "button"}
# Characters of main text. Below the first, a page is only its form; below the second, a teaser.
_BESIDE_A_FORM = 150
_LONGEST_TEASER = 1500


def check_landing(asked: str, landed: str) -> None:
    for gate, reason in _REASONS.items():
        if leads_to(gate, asked, landed):
            raise Blocked(reason)


def read_open_page(raw: bytes, *, url: str, charset: str | None) -> Page:
    """As `read_document`, but raises Blocked for a login or a paywall."""
    if is_binary_document(raw):
        return read_document(raw, url=url)
    try:
        page = read_document(raw, url=url, charset=charset)
    except UnreadablePage:
        if b"</" in raw:  # a wall often has no main text at all
            _check_markup(decode(raw, charset), "")
        raise
    lines = [page.text_of(block) for block in page.blocks if block.role is not Role.HEADING]
    _check_markup(decode(raw, charset), "\n".join(lines))
    return page


def _check_markup(markup: str, text: str) -> None:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        root = document_fromstring(markup.encode("utf-8", "ignore"), parser)
    except etree.LxmlError:
        return
    if _declares_a_paywall(root):
        raise Blocked(_REASONS["pay"])
    if len(text) < _LONGEST_TEASER:
        sentences = [tidy(each) for each in _SENTENCE_BREAK.split("".join(_shown(root)))]
        for gate, reason in _REASONS.items():
            if any(map(_PROMPTS[gate].match, sentences)):
                raise Blocked(reason)
    if any(field.get("type", "").lower() == "password" for field in root.iter("input")):
        rest = [each for each in _SENTENCE_BREAK.split(text) if not _PROMPTS["form"].search(each)]
        if len(text) < _LONGEST_TEASER and sum(map(len, rest)) < _BESIDE_A_FORM:
            raise Blocked(_REASONS["sign_in"])


def _shown(root: HtmlElement) -> Iterator[str]:
    """All the text on show, as the main text leaves out a prompt that stands in a box."""
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        yield "\n" if element.tag in _LINE_BREAKS else ""
        if event == "start" and _is_unseen(element):
            walk.skip_subtree()
        else:
            yield re.sub(r"\s+", " ", (element.text if event == "start" else element.tail) or "")


def _is_unseen(element: HtmlElement) -> bool:
    return (
        element.tag in _NOT_THE_TEXT
        or element.get("hidden") is not None
        or bool(UNSEEN.search(element.get("style", "")))
        or not kinds_of(element).isdisjoint({"hidden", "comments"})
    )


def _declares_a_paywall(root: HtmlElement) -> bool:
    if root.xpath("//meta[@property='article:content_tier'][@content='locked']"):
        return True
    for element in root.xpath("//*[@itemprop='isAccessibleForFree']"):
        kind = element.xpath("string(ancestor::*[@itemtype][1]/@itemtype)") or "WebPage"
        value = element.get("content") or element.get("href") or element.text_content()
        if _is_locked({"@type": kind, "isAccessibleForFree": value}):
            return True
    for script in root.xpath("//script[@type='application/ld+json']"):
        try:
            if _is_locked(json.loads(script.text or "", strict=False)):
                return True
        except (ValueError, RecursionError):
            continue
    return False


def _is_locked(data: object) -> bool:
    """Only the page and its parts count, not the publication or the pages that it lists."""
    if isinstance(data, list):
        return any(map(_is_locked, data))
    if not isinstance(data, dict):
        return False
    if not _MARKUP["page_type"].search(str(data.get("@type"))):
        return _is_locked(data.get("@graph"))
    if "isAccessibleForFree" in data:
        return bool(_MARKUP["not_free"].fullmatch(str(data["isAccessibleForFree"]).strip()))
    parts = data.get("hasPart")
    listed = parts if isinstance(parts, list) else [parts]
    sections = [part for part in listed if isinstance(part, dict) and "cssSelector" in part]
    return _is_locked([data.get("mainEntity"), *sections])
