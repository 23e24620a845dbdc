"""Web search through Tavily."""

from sources.net.fetcher import Fetcher
from sources.services.queries import fit
from sources.services.replies import checked_key, read_object, rows
from sources.services.results import Result, distinct, result_of
from sources.web import SourceError

_LONGEST_QUERY = 399
_MOST_RESULTS = 20  # there is no paging
_GAP = 60 / 90  # a development key allows 100 calls a minute

_BAD_KEY = "Tavily refused the key. Set TAVILY_API_KEY to a current key from Tavily's dashboard."
_SPENT = (
    "Tavily's credit for this key is spent. "
    "Raise the limit in Tavily's dashboard, or set TAVILY_API_KEY to another key."
)
_REFUSALS = {401: _BAD_KEY, 403: _BAD_KEY, 402: _SPENT, 432: _SPENT, 433: _SPENT}


class Tavily:
    name = "Tavily"

    def __init__(
        self, fetcher: Fetcher, *, key: str, base: str = "https://api.tavily.com", gap: float = _GAP
    ) -> None:
        self._fetcher, self._key, self._gap = fetcher, key, gap
        self._url = f"{base.rstrip('/')}/search"

    def search(self, query: str, *, limit: int) -> list[Result]:
        """At most 20 results, whatever the limit."""
        query = fit(query, characters=_LONGEST_QUERY)
        if not query or limit < 1:
            return []
        response = self._fetcher.call(
            self._url,
            service=self.name,
            headers={"Authorization": f"Bearer {checked_key(self._key, 'TAVILY_API_KEY')}"},
            json={
                "query": query,
                "max_results": min(limit, _MOST_RESULTS),
                "search_depth": "basic",
            },
            gap=self._gap,
        )
        if response.status in _REFUSALS:
            raise SourceError(_REFUSALS[response.status])
        reply = read_object(response, service=self.name)
        return distinct(
            result_of(hit["url"], hit.get("title"), hit.get("published_date"))
            for hit in rows(reply.get("results"), having="url", service=self.name)
        )[:limit]
