"""Downloading the sources that have an open address. Each raises SourceError or Outage."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sources.net.fetcher import Fetcher
from sources.official.contents import File
from sources.official.table import heading_name
from sources.tables import LARGEST_TABLE
from sources.web import Outage, SourceError

_FIRST_TRACE_YEAR = 2015
_MOST_PAGES = 500
_SECONDS = 120


class Downloads:
    def __init__(self, fetcher: Fetcher, *, service: str, base: str, gap: float = 1) -> None:
        self._fetcher, self._service, self._base, self._gap = fetcher, service, base, gap

    def sbti(self) -> File:
        return File(self._get(self._base), self._base)

    def owid(self, charts: Sequence[str]) -> list[File]:
        addresses = [f"{self._base}/grapher/{chart}" for chart in charts]
        return [
            File(self._get(f"{each}.csv", csvType="full"), f"{each}.csv", units=self._units(each))
            for each in addresses
        ]

    def climate_trace(self, last_year: int) -> File:
        """The countries' ranking for each year. A reply does not give its year, so we add it."""
        address, replies = f"{self._base}/rankings/countries", []
        for year in range(_FIRST_TRACE_YEAR, last_year + 1):
            reply = self._json(address, gas="co2e_100yr", start=year, end=year)
            if reply and "rankings" not in reply:
                raise self._unusable()
            replies.append({"rankings": reply.get("rankings"), "year": year})
        return File("\n".join(map(json.dumps, replies)).encode(), address)

    def action_tracker(self) -> File:
        address = f"{self._base}/country-emissions/records/"
        query, rows = "page_size=200", []
        for _ in range(_MOST_PAGES):
            reply = self._json(f"{address}?{query}")
            if not isinstance(reply.get("results"), list):
                raise self._unusable()
            rows += reply["results"]
            if not reply.get("next"):
                return File(json.dumps(rows).encode(), address)
            # Only its query is taken, so that every request goes where the operator said.
            before, query = query, str(reply["next"]).partition("?")[2]
            if query in ("", before):
                break
        raise SourceError(f"{self._service} sent pages that never end.")

    def _units(self, chart: str) -> dict[str, str]:
        with suppress(SourceError, Outage, AttributeError, KeyError):  # the figures do without
            columns = self._json(f"{chart}.metadata.json")["columns"]
            return {
                heading_name(str(name)): str(column.get("unit") or "")
                for key, column in columns.items()
                for name in (key, column.get("shortName"), column.get("titleShort"))
            }
        return {}

    def _json(self, address: str, **params: object) -> dict[str, Any]:
        try:
            reply = json.loads(self._get(address, **params)) or {}
        except (ValueError, RecursionError):
            raise self._unusable() from None
        if not isinstance(reply, dict):
            raise self._unusable()
        return reply

    def _unusable(self) -> SourceError:
        return SourceError(f"{self._service} sent a reply that is not the JSON expected.")

    def _get(self, address: str, **params: object) -> bytes:
        response = self._fetcher.call(
            address,
            service=self._service,
            params=params,
            gap=self._gap,
            limit=LARGEST_TABLE,
            timeout=_SECONDS,
        )
        if response.status != 200:
            why = ": it may not be passed on" if response.status == 403 else ""
            raise SourceError(f"{address} answered with status {response.status}{why}.")
        return response.body
