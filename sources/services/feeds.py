"""The pages that a site lists in its feeds: RSS, RDF, Atom or JSON Feed."""

import html
import json
import re
from itertools import islice
from urllib.parse import urljoin

from lxml import etree

from sources.addresses import is_web_address
from sources.decoding import LARGEST_PAGE, decode
from sources.net.fetcher import Fetcher, Response
from sources.services import site_xml
from sources.services.links import LINKS
from sources.services.listing import Contents, Format, Listing, Walk, resolve
from sources.services.replies import field
from sources.services.results import Result, result_of
from sources.services.site_xml import Element, first_text, name_of, named, own

_USUAL_PATHS = ("/feed", "/rss.xml", "/feed.xml", "/atom.xml", "/index.xml", "/blog/feed")
_FEED_TYPE = re.compile(r"\s*application/(?:(?:rss|atom|rdf)\+xml|feed\+json)", re.I)
_VAGUE_TYPE = re.compile(r"\s*(?:application|text)/(?:xml|json)", re.I)
_MARKUP = re.compile(r"</?[a-z][^<>]*>", re.I)
_DEEPEST_LINK = 3  # under its item, channel and root
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_RDF_ABOUT = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}about"


def read_feeds(fetcher: Fetcher, site_url: str, *, limit: int) -> Listing:
    """From the feeds that the page at `site_url` names or, failing those, the usual paths.

    Results may be on any host. Raises Outage if a passing failure left none.
    """
    walk = Walk(fetcher, _FEED, limit=limit)
    advertised = []
    with walk.noting_failure(site_url):
        advertised = _advertised(fetcher.get(site_url, limit=LARGEST_PAGE))
    walk.follow(advertised)
    for path in _USUAL_PATHS:
        if not walk.results and not walk.stopped:
            walk.follow([urljoin(site_url, path)])
    return walk.listing()


def parse_feed(text: str, url: str) -> Contents | None:
    """None if the text is not a feed."""
    if text.lstrip().startswith("{"):
        return _json_feed(text, url)
    tree = site_xml.parse(text, roots=("rss", "rdf", "feed"), entries=("item", "entry"))
    if tree is None:
        return None
    results = (
        _rss_item(entry, url) if name_of(entry) == "item" else _atom_entry(entry, url)
        for entry in named(tree.root.iter(), "item", "entry")
    )
    older = (
        resolve(_base(link, url), link.get("href"))
        for head in (tree.root, *named(tree.root, "channel"))
        for link in named(head, "link")
        if _relation(link) in ("next", "prev-archive")  # RFC 5005
    )
    return Contents(list(filter(None, results)), list(filter(None, older)), tree.whole)


def _advertised(home: Response) -> list[str]:
    markup = decode(home.body, home.charset).replace("\0", "").encode(errors="replace")
    root = etree.fromstring(markup + b"<p>", etree.HTMLParser(encoding="utf-8"))  # never empty
    if root is None:
        return []
    bases = (resolve(home.url, base.get("href")) for base in root.iter("base"))
    base = next(filter(None, bases), home.url)
    feeds = (resolve(base, link.get("href")) for link in root.iter("link") if _is_feed(link))
    return list(filter(None, feeds))


def _is_feed(link: Element) -> bool:
    kind, label = link.get("type", ""), f"{link.get('href')} {link.get('title')}"
    if "alternate" not in link.get("rel", "").lower().split():
        return False
    if LINKS["comments_feed"].search(label):
        return False
    if _VAGUE_TYPE.match(kind):
        return bool(re.search("feed|rss|atom", label, re.I))
    return bool(_FEED_TYPE.match(kind))


def _rss_item(item: Element, url: str) -> Result | None:
    guids = [guid for guid in own(item, "guid") if guid.get("isPermaLink", "").lower() != "false"]
    # FeedBurner's links are its own counters, and it keeps the page's address in origLink.
    link = first_text(named(item, "origlink") + own(item, "link"))
    names = filter(is_web_address, (first_text(guids), item.get(_RDF_ABOUT, "")))
    return result_of(
        resolve(_base(item, url), link) or _alternate(item, url) or next(names, None),
        _without_markup(first_text(own(item, "title"))),
        first_text(own(item, "pubdate") + named(item, "date", "published")),
    )


def _atom_entry(entry: Element, url: str) -> Result | None:
    """`updated` is left out: it is the last edit."""
    titles = own(entry, "title")
    title = first_text(titles)
    if any(each.get("type") in ("html", "text/html") for each in titles):
        title = _without_markup(title)
    return result_of(
        resolve(url, first_text(named(entry, "origlink"))) or _alternate(entry, url),
        title,
        first_text(named(entry, "published", "issued")),
    )


def _alternate(entry: Element, url: str) -> str | None:
    links = [link for link in named(entry, "link") if _relation(link) == "alternate"]
    links.sort(key=lambda link: "html" not in link.get("type", "html"))
    return next(filter(None, (resolve(_base(link, url), link.get("href")) for link in links)), None)


def _relation(link: Element) -> str:
    return (link.get("rel") or "alternate").strip().lower()


def _base(element: Element, url: str) -> str:
    for each in reversed([element, *islice(element.iterancestors(), _DEEPEST_LINK)]):
        url = resolve(url, each.get(_XML_BASE)) or url
    return url


def _without_markup(title: str) -> str:
    # html.unescape raises on a number with thousands of digits.
    return html.unescape(_MARKUP.sub("", title)[:2000])


def _json_feed(text: str, url: str) -> Contents | None:
    if "jsonfeed.org" not in text:
        return None
    try:
        feed = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        feed = None
    items = field(feed, "items")
    if not isinstance(items, list):
        return Contents([], [], whole=False)
    results = (
        result_of(
            resolve(url, field(item, "url")) or field(item, "id"),
            field(item, "title"),
            field(item, "date_published"),
        )
        for item in items
    )
    older = resolve(url, field(feed, "next_url"))
    return Contents(list(filter(None, results)), [older] if older else [])


_FEED = Format("feed", parse_feed, largest=LARGEST_PAGE, most_files=20, deepest=20)
