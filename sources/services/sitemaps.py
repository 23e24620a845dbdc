"""The pages that a site lists in its sitemaps."""

from urllib.parse import urljoin, urlsplit

from sources.addresses import is_web_address
from sources.net.fetcher import Fetcher
from sources.services import site_xml
from sources.services.feeds import parse_feed
from sources.services.links import LINKS
from sources.services.listing import Contents, Format, Listing, Walk, resolve
from sources.services.results import Result, result_of
from sources.services.site_xml import Element, first_text, named, own

_MOST_ENTRIES = 50_000  # the protocol's limit for one file


def read_sitemaps(fetcher: Fetcher, site_url: str, *, limit: int) -> Listing:
    """From the sitemaps that robots.txt names, then /sitemap.xml. News and blogs come first.

    Results may be on any host. Raises Outage if a passing failure left none.
    """
    walk = Walk(fetcher, _SITEMAP, limit=limit)
    declared = []
    with walk.noting_failure(urljoin(site_url, "/robots.txt"), expected=True):
        declared = fetcher.robots_sitemaps(site_url)
    walk.follow([*declared, urljoin(site_url, "/sitemap.xml")])
    return walk.listing()


def parse_sitemap(text: str, url: str) -> Contents | None:
    """The protocol allows XML, a feed, or plain text. Anything else gives None."""
    tree = site_xml.parse(text, roots=("urlset", "sitemapindex"), entries=("url", "sitemap"))
    if tree is None:
        return parse_feed(text, url) or _plain(text)
    pages = (_page(entry, url) for entry in named(tree.root.iter(), "url"))
    files = (_location(entry, url) for entry in named(tree.root.iter(), "sitemap"))
    return Contents(list(filter(None, pages)), list(filter(None, files)), tree.whole)


def _location(entry: Element, base: str) -> str | None:
    return resolve(base, first_text(own(entry, "loc")))


def _page(entry: Element, base: str) -> Result | None:
    """`lastmod` is left out: it is the last edit, or just when the sitemap was made."""
    news = [fact for block in named(entry, "news") for fact in block]
    return result_of(
        _location(entry, base),
        first_text(named(news, "title")),
        first_text(named(news, "publication_date")),
    )


def _plain(text: str) -> Contents | None:
    lines = [line.strip() for line in text.replace("\0", "").splitlines()]
    lines = [line for line in lines if line and not line.startswith("#")]
    read = lines[:_MOST_ENTRIES]
    addresses = [line for line in read if is_web_address(line)]
    if len(addresses) * 2 < len(read) or not addresses:
        return None
    return Contents(list(filter(None, map(result_of, addresses))), [], len(read) == len(lines))


def _rank(url: str) -> int:
    parts = urlsplit(url)
    words = f"{parts.path} {parts.query}"
    if LINKS["inventory"].search(words):
        return 1
    return -1 if LINKS["writing"].search(words) else 0


_SITEMAP = Format(
    "sitemap", parse_sitemap, largest=50 * 2**20, most_files=25, deepest=3, rank=_rank
)
