"""A small web about the fictional mill: its site, a newspaper, and each service that finds them."""

import re

from tests.support import services
from tests.support.archives import DOMAIN
from tests.support.internet import Reply, json_reply

CDX = "https://web.archive.org/cdx/search/cdx"
TAVILY = {"name": "tavily", "key": services.TAVILY_KEY}


class World:
    """The site's sitemap lists its leaves. Tavily finds a leaf that holds a query's first word."""

    def __init__(self, internet, leaves):
        self.internet, self.leaves = internet, list(leaves)
        self.cited, self._archived = [], []
        for leaf in leaves:
            internet.serve(leaf.url, Reply(leaf.as_bytes()))
        own = [leaf.url for leaf in leaves if f"//{DOMAIN}/" in leaf.url]
        internet.serve(f"https://{DOMAIN}/sitemap.xml", services.sitemap(own))
        internet.serve(CDX, self._index)
        services.tavily(internet, self.find)
        services.wikipedia(internet, self._articles, lambda title: self.cited)

    def find(self, query):
        word = re.compile(rf"\b{re.escape(query.split()[0])}\b")
        return [(leaf.url, leaf.title) for leaf in self.leaves if word.search(" ".join(leaf.lines))]

    def archive(self, leaf, timestamp):
        """A page that only the Wayback Machine still has."""
        self._archived.append((leaf.url, timestamp))
        headers = {"Memento-Datetime": f"Tue, 01 Jun {timestamp[:4]} 00:00:00 GMT"}
        replay = f"https://web.archive.org/web/{timestamp}id_/{leaf.url}"
        self.internet.serve(replay, Reply(leaf.as_bytes(), headers=headers))

    def _articles(self, query):
        return [("", query)] if self.cited and not re.search(r"\d", query) else []

    def _index(self, request):
        rows = [[url, at, url] for url, at in self._archived if at[:4] == request.param("from")]
        return json_reply([["urlkey", "timestamp", "original"], *rows] if rows else [])
