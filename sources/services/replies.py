"""Reading a service's JSON reply, and checking the key that goes with the request.

Messages are public, and a service may echo a key in its own error text. So they quote none of it.
"""

import json
import re
from typing import Any

from sources.net.fetcher import Response
from sources.web import Outage, SourceError


def checked_key(key: str, setting: str) -> str:
    """A key that can go in a header. The HTTP library's own complaint would quote it."""
    if not re.fullmatch(r"[!-~]+", key := key.strip()):
        raise SourceError(
            f"{setting} is empty, or holds a space or an odd character. Copy the key in again."
        )
    return key


def read_object(response: Response, *, service: str) -> dict[str, Any]:
    """The JSON object of a successful reply. Raises Outage for any other status or body."""
    if response.status != 200:
        raise Outage(f"{service} answered with HTTP {response.status}.")
    reply = _parsed(response)
    if not isinstance(reply, dict):
        raise malformed(service)
    return reply


def error_of(response: Response) -> dict[str, Any]:
    """The `error` object of a reply, or an empty one."""
    error = field(_parsed(response), "error")
    return error if isinstance(error, dict) else {}


def field(value: object, *path: str) -> Any:
    """What lies at the end of a path of keys, or None if the path breaks off."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def rows(value: object, *, having: str, service: str) -> list[dict[str, Any]]:
    """The objects in a list that have some text under the key `having`.

    A stray entry is skipped. If all are strays, the format has changed, and that must not pass
    for an empty list.
    """
    if not isinstance(value, list):
        raise malformed(service)
    sound = [row for row in value if isinstance(field(row, having), str)]
    if value and not sound:
        raise malformed(service)
    return sound


def malformed(service: str) -> Outage:
    return Outage(f"{service} sent a reply that is not in its usual format.")


def _parsed(response: Response) -> object:
    try:
        return json.loads(response.body, strict=False)
    except (ValueError, RecursionError):
        return None
