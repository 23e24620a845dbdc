"""Web search through Brave."""

from typing import Any

from sources.net.fetcher import BadStatus, Fetcher, Response
from sources.services.queries import fit
from sources.services.replies import checked_key, error_of, field, malformed, read_object, rows
from sources.services.results import Result, distinct, result_of
from sources.web import SourceError

_LONGEST_QUERY = 400
_MOST_WORDS = 50
_PAGE_SIZE = 20
_MOST_PAGES = 10
_GAP = 1.1  # the smallest plans allow one call a second

_BAD_KEY = "Brave refused the key. Set BRAVE_API_KEY to a current key for Brave's Search API."
_SPENT = (
    "Brave's credit for this key is spent. "
    "Raise the limit in Brave's dashboard, or set BRAVE_API_KEY to another key."
)


class Brave:
    name = "Brave"

    def __init__(
        self,
        fetcher: Fetcher,
        *,
        key: str,
        base: str = "https://api.search.brave.com",
        gap: float = _GAP,
    ) -> None:
        self._fetcher, self._key, self._gap = fetcher, key, gap
        self._url = f"{base.rstrip('/')}/res/v1/web/search"

    def search(self, query: str, *, limit: int) -> list[Result]:
        query = fit(query, characters=_LONGEST_QUERY, words=_MOST_WORDS)
        if not query or limit < 1:
            return []
        results: list[Result] = []
        for page in range(_MOST_PAGES):
            reply = self._ask(query, count=min(limit, _PAGE_SIZE), page=page)
            found = (
                result_of(hit["url"], hit.get("title"), hit.get("page_age"))
                for hit in self._hits(reply)
            )
            known, results = len(results), distinct([*results, *found])
            more = field(reply, "query", "more_results_available")
            if not more or len(results) == known or len(results) >= limit:
                break
        return results[:limit]

    def _ask(self, query: str, *, count: int, page: int) -> dict[str, Any]:
        try:
            response = self._fetcher.call(
                self._url,
                service=self.name,
                params={
                    "q": query,
                    "count": count,
                    "offset": page,
                    "country": "ALL",
                    "result_filter": "web",
                    "text_decorations": "false",
                    "spellcheck": "false",  # it would "correct" the subject's name
                },
                headers={
                    "Accept": "application/json",
                    "X-Subscription-Token": checked_key(self._key, "BRAVE_API_KEY"),
                },
                gap=self._gap,
            )
        except BadStatus as outage:
            if outage.response.status == 429 and _quota_is_spent(outage.response):
                raise SourceError(_SPENT) from None
            raise
        if response.status == 402:
            raise SourceError(_SPENT)
        code = error_of(response).get("code")
        if response.status in (401, 403) or code == "SUBSCRIPTION_TOKEN_INVALID":
            raise SourceError(_BAD_KEY)
        return read_object(response, service=self.name)

    def _hits(self, reply: dict[str, Any]) -> list[dict[str, Any]]:
        if reply.get("web") is not None:
            return rows(field(reply, "web", "results"), having="url", service=self.name)
        # With no hits, `web` is left out. An error has none either.
        if reply.get("type") != "search":
            raise malformed(self.name)
        return []


def _quota_is_spent(response: Response) -> bool:
    """429 stands for both the pace and the month's quota. A quota of 0 means that there is none."""
    allowed, left = (
        response.headers.get(f"x-ratelimit-{name}", "").partition(",")[2].strip()
        for name in ("limit", "remaining")
    )
    return left == "0" and allowed not in ("", "0")
