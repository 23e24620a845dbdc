"""Wikipedia's articles, and the pages that they cite."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, urlsplit

from sources.net.fetcher import Fetcher
from sources.services import mediawiki
from sources.services.links import LINKS
from sources.services.queries import fit
from sources.services.replies import field, malformed, rows
from sources.services.results import Result, distinct, result_of

_LONGEST_QUERY = 300
_NEGATING_SIGNS = "!-"
_PAGE_SIZE = 500
_MOST_PAGES = 10
_SAFE_IN_TITLES = ";@$!*(),/~:"  # as MediaWiki itself spells an address

_ARCHIVED = re.compile(
    LINKS["archive_prefix"].pattern + r"(?:(?P<scheme>https?):/*)?(?P<rest>.+)", re.IGNORECASE
)


class Wikipedia:
    name = "Wikipedia"

    def __init__(
        self,
        fetcher: Fetcher,
        *,
        base: str = "https://en.wikipedia.org",
        gap: float = mediawiki.GAP_UNIDENTIFIED,
    ) -> None:
        self._fetcher, self._base, self._gap = fetcher, base.rstrip("/"), gap

    def search(self, query: str, *, limit: int) -> list[Result]:
        """Articles. They have no date, since Wikipedia gives only that of the last edit."""
        query = fit(query, characters=_LONGEST_QUERY, signs=_NEGATING_SIGNS)
        if not query or limit < 1:
            return []
        results: list[Result] = []
        for answer in self._query(
            list="search", srsearch=query, srlimit=min(limit, _PAGE_SIZE), srprop=""
        ):
            hits = rows(field(answer, "search"), having="title", service=self.name)
            results = distinct([*results, *(self._article(hit["title"]) for hit in hits)])
            if len(results) >= limit:
                break
        return results[:limit]

    def cited(self, title: str, *, limit: int) -> list[Result]:
        """The pages that an article links to, or none if there is no such article."""
        # No title holds a bar. The API would read it as a list of titles.
        if not title.strip() or "|" in title or limit < 1:
            return []
        results: list[Result] = []
        for answer in self._query(prop="extlinks", titles=title, redirects=1, ellimit=_PAGE_SIZE):
            if field(answer, "interwiki"):  # the title leads to another wiki
                break
            articles = rows(field(answer, "pages"), having="title", service=self.name)
            if not articles:
                raise malformed(self.name)
            links = rows(articles[0].get("extlinks", []), having="url", service=self.name)
            results = distinct([*results, *(_source(link["url"]) for link in links)])
            if len(results) >= limit:
                break
        return results[:limit]

    def _query(self, **params: str | int) -> Iterator[Any]:
        """The `query` part of each page of the answer."""
        onward: dict[str, Any] = {}
        for _ in range(_MOST_PAGES):
            reply = mediawiki.ask(
                self._fetcher,
                f"{self._base}/w/api.php",
                {**onward, "action": "query", "formatversion": 2, **params},
                service=self.name,
                gap=self._gap,
            )
            yield reply.get("query")
            if reply.get("continue") in (None, onward):
                return
            onward = reply["continue"]
            if not isinstance(onward, dict):
                raise malformed(self.name)

    def _article(self, title: str) -> Result | None:
        name = title.replace("\0", "").replace(" ", "_")
        path = quote(name, safe=_SAFE_IN_TITLES, errors="ignore")
        return result_of(f"{self._base}/wiki/{path}", title) if path else None


def _source(link: str) -> Result | None:
    """The page that a link stands for, unless it is one that holds nothing to quote."""
    if link.startswith("//"):
        link = f"https:{link}"
    while archived := _ARCHIVED.match(link):
        link = f"{archived['scheme'] or 'http'}://{archived['rest']}"
    result = result_of(link.partition("#")[0])
    if result is None:
        return None
    parts = urlsplit(result.url)
    return None if LINKS["not_a_source"].match(f"{parts.hostname}{parts.path or '/'}") else result
