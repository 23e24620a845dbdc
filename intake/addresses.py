"""Which network address a visitor is counted under."""

import ipaddress
import re

from django.conf import settings
from django.http import HttpRequest

_PORT = re.compile(r"\[(.*)\](?::\d+)?|([0-9.]+):\d+")
_HOUSEHOLD = 64  # the bits of an IPv6 address that one customer can't vary


def address_of(request: HttpRequest) -> str:
    """Each trusted proxy adds one entry to X-Forwarded-For. Any before those may be made up."""
    proxies = settings.RELIABILITY_PROXIES
    entries = request.headers.get("X-Forwarded-For", "").split(",")
    forwarded = entries[-proxies] if 0 < proxies <= len(entries) else ""
    return _network(forwarded) or _network(request.META.get("REMOTE_ADDR", "")) or "unknown"


def _network(text: str) -> str:
    text = text.strip()
    if found := _PORT.fullmatch(text):
        text = found[1] or found[2] or ""
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    block = ipaddress.IPv6Network((int(address), _HOUSEHOLD), strict=False)
    return str(address.ipv4_mapped or block)
