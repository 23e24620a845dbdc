"""One call to a MediaWiki API, such as Wikipedia's or Wikidata's."""

import re
from collections.abc import Mapping
from typing import Any

from sources.net.fetcher import Fetcher
from sources.services.replies import field, read_object
from sources.web import Outage, SourceError

# Seconds between calls. Across all its wikis, Wikimedia allows 10 calls a minute, or 200 if the
# User-Agent holds a contact. These keep a tenth in hand.
GAP_UNIDENTIFIED = 60 / 9
GAP_IDENTIFIED = 60 / 180

_CODE = re.compile(r"[\w-]{1,60}", re.ASCII)


class ApiError(Outage):
    """An error that the API sent with HTTP 200."""

    def __init__(self, service: str, code: str) -> None:
        super().__init__(f"{service} reported an error ({code}).")
        self.code = code


def gap_for(*, identified: bool) -> float:
    """`identified` says whether the User-Agent names the operator's contact."""
    return GAP_IDENTIFIED if identified else GAP_UNIDENTIFIED


def ask(
    fetcher: Fetcher,
    api_url: str,
    params: Mapping[str, Any],
    *,
    service: str,
    gap: float,
    timeout: float | None = None,
) -> dict[str, Any]:
    """The reply's object. `format=json` is added. Raises Outage or SourceError."""
    response = fetcher.call(
        api_url, service=service, params={**params, "format": "json"}, gap=gap, timeout=timeout
    )
    if response.status == 403:
        raise SourceError(
            f"{service} refused the request, as it does when it can't tell who is asking. "
            "Set RELIABILITY_CONTACT to the operator's own email or web address."
        )
    reply = read_object(response, service=service)
    if "error" in reply:
        code = field(reply, "error", "code")
        named = isinstance(code, str) and _CODE.fullmatch(code)
        raise ApiError(service, code if named else "unnamed")
    return reply
