"""Web search through the operator's own SearXNG."""

from typing import Any

from sources.net.fetcher import BadStatus, Fetcher
from sources.services.queries import fit
from sources.services.replies import read_object, rows
from sources.services.results import Result, distinct, result_of
from sources.web import Outage, SourceError

_LONGEST_QUERY = 400  # SearXNG sets no limit, but the engines behind it do
_COMMAND_SIGNS = "!:<"
_MOST_PAGES = 5
_GAP = 1.0  # each call becomes one to every engine, and they ban addresses that hurry

_JSON_IS_OFF = (
    "SearXNG refused to answer in JSON, which is off by default. "
    "Add json to search.formats in the settings.yml of the server that SEARXNG_URL names."
)
_LIMITED = (
    "SearXNG is turning requests away (HTTP 429). Its limiter allows four API calls an hour: "
    "set server.limiter to false in its settings.yml."
)


class SearXNG:
    name = "SearXNG"

    def __init__(self, fetcher: Fetcher, *, base: str, gap: float = _GAP) -> None:
        self._fetcher, self._gap = fetcher, gap
        self._url = base.strip().rstrip("/").removesuffix("/search") + "/search"

    def search(self, query: str, *, limit: int) -> list[Result]:
        query = fit(query, characters=_LONGEST_QUERY, signs=_COMMAND_SIGNS)
        if not query or limit < 1:
            return []
        results: list[Result] = []
        for page in range(1, _MOST_PAGES + 1):
            reply = self._ask(query, page)
            found = (
                result_of(hit["url"], hit.get("title"), hit.get("publishedDate"))
                for hit in rows(reply.get("results"), having="url", service=self.name)
            )
            known, results = len(results), distinct([*results, *found])
            if not results and reply.get("unresponsive_engines"):
                raise Outage("SearXNG has no results, because search engines behind it failed.")
            if len(results) == known or len(results) >= limit:
                break
        return results[:limit]

    def _ask(self, query: str, page: int) -> dict[str, Any]:
        params = {"q": query, "format": "json", "pageno": page}
        try:
            response = self._fetcher.call(
                self._url, service=self.name, params=params, gap=self._gap
            )
        except BadStatus as outage:
            if outage.response.status == 429:
                raise Outage(_LIMITED, retry_after=outage.retry_after) from None
            raise
        if response.status == 403:
            raise SourceError(_JSON_IS_OFF)
        if response.status in (401, 404, 405):
            raise SourceError(
                f"SEARXNG_URL leads to HTTP {response.status}, not to a search. "
                "Set it to the address of a SearXNG server's front page."
            )
        return read_object(response, service=self.name)
