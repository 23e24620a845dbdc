"""What the tags, classes and ids of a page say about its parts."""

import re
from functools import lru_cache

from lxml.html import HtmlElement

from sources.wordlists import DATA, load, patterns

_MARKUP = load(DATA / "markup.toml")
_NAMES = patterns(_MARKUP["names"])
_LONGEST_NAME = 60

TEXTS = patterns(_MARKUP["texts"])
UNSEEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)  # in a style
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
LISTS = frozenset({"ul", "ol", "dl", "menu"})
BLOCKS = HEADINGS | LISTS | {
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details",
    "div", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr",
    "legend", "li", "main", "nav", "p", "pre", "section", "summary", "table", "tbody", "td",
    "tfoot", "th", "thead", "tr",
}  # fmt: skip


def kinds_of(element: HtmlElement) -> frozenset[str]:
    """Which entries under `names` in markup.toml describe the element."""
    names = element.get("class", "")
    # The id of a heading or a titled section is made from its words, and names no part.
    if (own := element.get("id")) and not _is_titled(element, own):
        names = f"{names} {own}"
    return _kinds(names)


def text_of(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())


def _is_titled(element: HtmlElement, name: str) -> bool:
    if element.tag in HEADINGS:
        return True
    if not len(element) or element[0].tag not in HEADINGS:
        return False
    return text_of(element[0]).lower().replace(" ", "-") == name.lower()


@lru_cache(maxsize=4096)
def _kinds(names: str) -> frozenset[str]:
    short = [name for name in names.split() if len(name) <= _LONGEST_NAME]
    return frozenset(kind for kind, rule in _NAMES.items() if any(map(rule.fullmatch, short)))
