"""Journal articles from Crossref. Each abstract becomes a page, so that quotes can be verified."""

import html
import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any
from urllib.parse import quote

from sources.decoding import tidy
from sources.net.fetcher import Fetcher
from sources.pages import Page
from sources.plain import read_plain
from sources.privacy import drop_private
from sources.services.replies import field, read_object, rows

_GAP = 1.0  # seconds: the rate for list queries from anyone who has not given an address
_LONGEST_QUERY = 400
_LONGEST_TITLE = 300
_LONGEST_ABSTRACT = 20_000
_DOI = re.compile(r"10\.\d{4,9}/[!-~]{1,300}")
_EMAIL = re.compile(r"(?:mailto:)?([^\s@/:]+@[^\s@/:]+)")
_BREAK = re.compile(r"</(?:jats:)?(?:p|title|sec|list-item)>")
_RAISED = re.compile(r"(?<=\d)<(?:jats:)?sup>")  # or ten to the sixth would read as 106
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


class Crossref:
    name = "Crossref"

    def __init__(self, fetcher: Fetcher, *, base: str, contact: str = "") -> None:
        self._fetcher, self._url = fetcher, f"{base}/works"
        email = _EMAIL.fullmatch(contact)
        self._polite = {"mailto": email[1]} if email else {}

    def abstracts(self, query: str, *, until: date, limit: int) -> list[Page]:
        """The best matches that had been registered by that day. Raises Outage."""
        if not (query := " ".join(query.split())[:_LONGEST_QUERY]):
            return []
        params = {
            "query": query,
            "rows": limit,
            "filter": f"type:journal-article,has-abstract:true,until-created-date:{until}",
            "select": "DOI,title,container-title,issued,abstract",
            **self._polite,
        }
        response = self._fetcher.call(self._url, service=self.name, params=params, gap=_GAP)
        items = field(read_object(response, service=self.name), "message", "items")
        pages = filter(None, map(_page, rows(items, having="DOI", service=self.name)))
        return list({page.url: page for page in pages}.values())[:limit]


def _page(work: dict[str, Any]) -> Page | None:
    doi, abstract = work["DOI"].lower(), work.get("abstract")
    if not _DOI.fullmatch(doi) or not isinstance(abstract, str):
        return None
    text = "\n\n".join(map(_words, _BREAK.split(abstract[:_LONGEST_ABSTRACT])))
    if not text.strip():
        return None
    url = f"https://doi.org/{quote(doi)}"
    page = read_plain(text.encode(errors="replace"), url=url, charset="utf-8")
    title, journal = _first(work.get("title")), _first(work.get("container-title"))
    return replace(page, title=title, site_name=journal, published=_issued(work))


def _words(markup: str) -> str:
    return tidy(html.unescape(_TAG.sub("", _RAISED.sub("^", markup))))


def _first(texts: object) -> str:
    text = texts[0] if isinstance(texts, list) and texts else None
    return drop_private(_words(text[:_LONGEST_TITLE])) if isinstance(text, str) else ""


def _issued(work: dict[str, Any]) -> date | None:
    """Many have only a year or a month, and stay undated."""
    with suppress(TypeError, ValueError, LookupError, OverflowError):
        return date(*field(work, "issued", "date-parts")[0])
    return None
