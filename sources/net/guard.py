"""Which addresses may be connected to."""

import re
from collections.abc import Collection, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from sources.addresses import is_web_address
from sources.web import Blocked, SourceError

_NOT_PUBLIC = "Its address is not on the public web."
_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# `is_global` lets these through in some or all releases of Python.
_SPECIAL = (
    ip_network("168.63.129.16/32"),  # Azure's host agent
    ip_network("192.0.0.0/24"),  # protocol assignments
    ip_network("192.88.99.0/24"),  # 6to4 relays
    ip_network("224.0.0.0/4"),  # multicast
    ip_network("2001::/23"),  # protocol assignments, Teredo among them
    ip_network("2002::/16"),  # 6to4
    ip_network("3fff::/20"),  # documentation
)
# No public name ends in a number. Resolvers take such a name for an IP address in another base.
_LOCAL_NAME = re.compile(
    r"[^.]*|.*\.(?:localhost|localdomain|local|internal|home\.arpa|[0-9]+|0x[0-9a-f]*)"
)
_NAME = re.compile(r"[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63})*")


def parse(address: str, *, base: httpx.URL | None = None) -> httpx.URL:
    """The address as it would be requested. Raises Blocked unless that is http or https."""
    try:
        url = (base.join(address) if base else httpx.URL(address)).copy_with(fragment=None)
        host = host_of(url)
        if is_web_address(str(url)) and url.host and (as_ip(host) or _NAME.fullmatch(host)):
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise Blocked("Its address is not a usable http or https address.")


def host_of(url: httpx.URL) -> str:
    return url.raw_host.decode("ascii").lower().removesuffix(".")


def origin_of(url: httpx.URL) -> tuple[str, str, int]:
    default = 443 if url.scheme == "https" else 80
    return url.scheme, host_of(url), default if url.port is None else url.port


def as_ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def check_name(url: httpx.URL) -> None:
    """Refuse what can be refused without asking a resolver."""
    host = host_of(url)
    if as_ip(host):
        check_addresses([host])
    elif _LOCAL_NAME.fullmatch(host):
        raise Blocked(_NOT_PUBLIC)


def check_addresses(addresses: Sequence[str]) -> None:
    if not all(map(_is_public, addresses)):
        raise Blocked(_NOT_PUBLIC)


def _is_public(address: str) -> bool:
    ip = as_ip(address)
    if isinstance(ip, IPv6Address):
        if ip.ipv4_mapped or ip in _NAT64:
            ip = IPv4Address(ip.packed[-4:])
        elif ip not in _UNICAST or ip.scope_id:
            return False
    return ip is not None and ip.is_global and not any(ip in block for block in _SPECIAL)


class Exemptions:
    """The operator's "host" and "host:port" entries."""

    def __init__(self, entries: Collection[str]) -> None:
        self._places = set(map(_place, entries))

    def __contains__(self, url: httpx.URL) -> bool:
        _, host, port = origin_of(url)
        return not self._places.isdisjoint([(host, None), (host, port)])


def _place(entry: str) -> tuple[str, int | None]:
    written = f"[{entry}]" if isinstance(as_ip(entry), IPv6Address) else entry.strip()
    mistake = SourceError("Write each address that is exempt from the guard as host or host:port.")
    if re.search(r"[/@?#]", written):
        raise mistake
    try:
        url = parse(f"http://{written}")
    except Blocked:
        raise mistake from None
    return host_of(url), origin_of(url)[2] if re.search(r":[0-9]+$", written) else None
