"""Reading the XML of sitemaps and feeds, which is often not well-formed."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from html.entities import html5
from itertools import islice

from lxml import etree

Element = etree._Element

# Tags and references cost far more memory and time than text. A full sitemap has about 500,000.
_MOST_MARKS = 600_000

_PREFIX = r"(?:[\w.-]{1,40}:)?"
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TAG_OR_COMMENT = re.compile(rf"<!--.*?(?:-->|\Z)|<(?:!doctype\s+)?{_PREFIX}(\w+)", re.I | re.S)
_REFERENCE = re.compile(
    r"(?P<verbatim><!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z))"
    r"|&(?:#(?P<decimal>[0-9]{1,7});|#[xX](?P<hex>[0-9a-fA-F]{1,6});|(?P<name>\w{1,32};))?",
    re.S,
)


@dataclass(frozen=True)
class Tree:
    root: Element
    whole: bool  # False if some entries may have been lost


def parse(text: str, *, roots: Collection[str], entries: Collection[str]) -> Tree | None:
    """The document, or None if it has none of those `roots`. Names are in lower case.

    Reading starts at the root, so no DTD is seen and no entity can be declared. A file that
    breaks off is read up to the end of the last of its `entries`, so no half address gets out.
    """
    text = _CONTROLS.sub("", text)
    opening = _opening(text, roots)
    if opening is None:
        return None
    excess = next(islice(re.finditer("[<&]", text), _MOST_MARKS, None), None)
    text = text[opening.start() : excess.start() if excess else None]
    end = _end_of_last(text, [opening[1]]) or _end_of_last(text, entries) or text.find(">") + 1
    parser = etree.XMLParser(
        recover=True, resolve_entities=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(_REFERENCE.sub(_numeric, text[:end]).encode(), parser)
    except etree.XMLSyntaxError:
        root = None
    if root is None:
        return Tree(etree.Element("unreadable"), whole=False)
    return Tree(root, whole=not parser.error_log.filter_from_fatals())


def name_of(element: Element) -> str:
    """The tag's name in lower case, whatever its namespace, and even if that is undeclared."""
    return re.split("[}:]", element.tag)[-1].lower()


def named(elements: Iterable[Element], *names: str) -> list[Element]:
    return [element for element in elements if name_of(element) in names]


def own(parent: Element, name: str) -> list[Element]:
    """Children in the parent's namespace: `loc` but not `image:loc`, `title` but not `dc:title`."""
    tag = parent.tag.lower().removesuffix(name_of(parent)) + name
    return [child for child in parent if child.tag.lower() == tag]


def first_text(elements: list[Element]) -> str:
    texts = (
        etree.tostring(each, method="text", encoding=str, with_tail=False) for each in elements
    )
    return next(filter(None, map(str.strip, texts)), "")


def _opening(text: str, roots: Collection[str]) -> re.Match[str] | None:
    """The root's tag. A server may print warnings before it, but a web page is not one."""
    for found in islice(_TAG_OR_COMMENT.finditer(text), 200):
        name = (found[1] or "").lower()
        if name in ("html", "head", "body"):
            return None
        if name in roots and not found[0].startswith("<!"):
            return found
    return None


def _end_of_last(text: str, names: Collection[str]) -> int:
    closings = re.finditer(rf"</{_PREFIX}(?:{'|'.join(names)})\s*>", text, re.I)
    return max((closing.end() for closing in closings), default=0)


def _numeric(found: re.Match[str]) -> str:
    """Every reference as a number, and a bare ampersand too.

    Once it has met an error, libxml2 drops both those and `&amp;`, which would change addresses.
    """
    if found["verbatim"]:
        return found[0]
    if found["decimal"] or found["hex"]:
        code = int(found["decimal"]) if found["decimal"] else int(found["hex"], 16)
        return f"&#{code};" if code < 0x110000 and not _CONTROLS.match(chr(code)) else ""
    if characters := html5.get(found["name"]):
        return "".join(f"&#{ord(character)};" for character in characters)
    return "&#38;" + found[0][1:]
