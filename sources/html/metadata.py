"""What a page says about itself: its title, site, author and address."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from urllib.parse import urljoin

from lxml.html import HtmlElement

from sources.addresses import is_web_address
from sources.dates import WORDS, written_dates
from sources.decoding import tidy
from sources.html.walk import Piece
from sources.pages import Role

_SEPARATOR = re.compile(r" (?:[|–—·•»-]|::) ")
_NOT_THE_PAGE = re.compile(r"Comment|Event|Review|ImageObject|VideoObject|WebSite|ItemList")
_LONGEST_FIELD = 300


@dataclass(frozen=True)
class Head:
    """`fields` has <meta> values and structured data, by lower-case name; the first one counts."""

    title: str
    canonical: str
    language: str
    fields: dict[str, str]

    def first(self, *names: str) -> str:
        return next((self.fields[name] for name in names if self.fields.get(name)), "")


def read_head(root: HtmlElement, url: str) -> Head:
    fields: dict[str, str] = {}
    for name, value in (*_meta_fields(root), *_structured_fields(root)):
        if value := tidy(value)[:_LONGEST_FIELD]:
            fields.setdefault(name.strip().lower(), value)
    title = tidy(root.xpath("string((//title[not(ancestor::svg)])[1])"))[:_LONGEST_FIELD]
    link = root.xpath("string(//link[@rel='canonical']/@href)").strip()
    try:
        canonical = urljoin(url, link) if link else ""
    except ValueError:
        canonical = ""
    return Head(title, canonical if is_web_address(canonical) else "", root.get("lang", ""), fields)


def title_line(head: Head, pieces: list[Piece]) -> Piece | None:
    """The heading that the <title> repeats, or else the first <h1> that isn't the site's name."""
    site = _plain(head.first("og:site_name"))
    named = _plain(f"{head.title} {head.first('og:title')}")
    headings = [piece for piece in pieces if _is_major(piece) and _plain(piece.text) != site]
    repeated = [
        piece
        for piece in headings[:30]
        if _plain(piece.text) in named and (piece.level == 1 or len(piece.text) > len(named) / 5)
    ]
    if repeated:
        return max(repeated, key=lambda piece: (len(piece.text), -piece.level))
    return next((piece for piece in headings if piece.level == 1), None)


def _is_major(piece: Piece) -> bool:
    return piece.role is Role.HEADING and piece.level <= 3


def title_and_site(head: Head, heading: Piece | None) -> tuple[str, str]:
    site = head.first("og:site_name", "publisher.name", "application-name")
    title = head.title or head.first("og:title")
    shown = heading.text[:_LONGEST_FIELD] if heading else ""
    for cut in reversed(list(_SEPARATOR.finditer(title))):
        left, right = title[: cut.start()], title[cut.end() :]
        if _plain(right) == _plain(site) or _plain(left) == _plain(shown):
            return left, site or _SEPARATOR.split(right)[-1]
        if _plain(left) == _plain(site) or _plain(right) == _plain(shown):
            return right, site or left
    if not shown and not site and " | " in title:
        left, _, right = title.rpartition(" | ")
        return left, right
    return shown or head.first("og:title") or title, site


def author_of(head: Head, pieces: list[Piece]) -> str:
    """The byline as shown, which often gives a role and an employer, or else the declared name."""
    bylines = [piece.text for piece in pieces if piece.role is Role.BYLINE]
    parts = [part for byline in bylines for part in _undated_parts(byline)]
    for part in parts:
        if by := re.search(rf"\b{WORDS['by'].pattern}", part, re.IGNORECASE):
            return part[by.end() :]
    declared = head.first("author", "author.name", "article:author", "dc.creator")
    if declared and not is_web_address(declared):
        return declared
    return next((part for part in parts if not WORDS["byline_opening"].match(part)), "")


def _undated_parts(byline: str) -> Iterator[str]:
    for written in reversed(written_dates(byline, "fr")):
        byline = f"{byline[: written.start]} | {byline[written.end :]}"
    for part in re.split(r" \| |[·•]", byline):
        part = re.sub(rf"(?:\s+{WORDS['filler'].pattern})+\W*$", "", part, flags=re.IGNORECASE)
        if re.search(r"[^\W\d]{2}", WORDS["filler"].sub("", part)):
            yield part.strip(" ,:;–—-")


def _plain(text: str) -> str:
    return re.sub(r"\W+", "", text).casefold()


def _meta_fields(root: HtmlElement) -> Iterator[tuple[str, str]]:
    for meta in root.iter("meta"):
        for key in ("property", "name", "itemprop"):
            if meta.get(key) and not _is_about_another(meta):
                yield meta.get(key), meta.get("content", "")
    for element in root.xpath("//body//*[contains(@itemprop, 'date')]"):
        if not _is_about_another(element):
            value = element.get("datetime") or element.get("content") or element.text_content()
            yield from ((name, value) for name in element.get("itemprop").split())


def _is_about_another(element: HtmlElement) -> bool:
    kind = element.xpath("string(ancestor::*[@itemtype][1]/@itemtype)")
    return bool(_NOT_THE_PAGE.search(kind) or element.xpath("ancestor::aside | ancestor::nav"))


def _structured_fields(root: HtmlElement) -> Iterator[tuple[str, str]]:
    for script in root.xpath("//script[@type='application/ld+json']"):
        try:
            data = json.loads(script.text or "", strict=False)
        except (ValueError, RecursionError):
            continue
        for thing in _things(data):
            for name, value in thing.items():
                if name in ("author", "publisher"):
                    names = (each.get("name") for each in _things(value))
                    yield f"{name}.name", ", ".join(n for n in names if isinstance(n, str))
                elif isinstance(value, str) and name.startswith("date"):
                    yield name, unescape(value)


def _things(data: object) -> Iterator[dict[str, object]]:
    if isinstance(data, list):
        for each in data:
            yield from _things(each)
    elif isinstance(data, dict) and not _NOT_THE_PAGE.search(str(data.get("@type"))):
        yield data
        yield from _things([data[key] for key in ("@graph", "mainEntity") if key in data])
