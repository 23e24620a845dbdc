"""Every request to the web and to outside services goes through a Fetcher."""

import base64
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from time import monotonic
from typing import Any
from urllib.parse import quote

import httpx

from sources.decoding import LARGEST_PAGE
from sources.net import guard
from sources.net.exchange import REDIRECTS, exchange, time_left
from sources.net.network import Network, RealNetwork
from sources.net.pacing import keep_pause, wait_for_turn
from sources.net.replies import BadReply, BadStatus, DeadLink, Down, Response
from sources.net.robots import LARGEST_FILE, PRODUCT, Robots
from sources.net.storage import Storage
from sources.web import Blocked, Outage, SourceError, UnreadablePage

__all__ = ["BadReply", "BadStatus", "DeadLink", "Down", "Fetcher", "Network", "Response"]

GAP = 1.0  # seconds between requests to one site

_MOST_REDIRECTS = 10
_HEADER_VALUE = re.compile(r"(?:[!-~]+(?: +[!-~]+)*)?")
_REFUSALS = {
    401: "It is behind a login.",
    402: "It is behind a paywall.",
    403: "The site refused to show it.",
    407: "It is behind a login.",
    451: "The site withholds it for legal reasons.",
}


@dataclass
class _Trip:
    """What holds for a request and all of its redirects."""

    who: str  # opens the message of an outage
    gap: float
    limit: int
    seconds: float  # left to spend on the network; waiting for a turn is not counted
    obeys_robots: bool = False
    service: tuple[str, str, int] | None = None  # the origin that the operator configured
    hops: int = 0


class Fetcher:
    """Safe to share between threads. Its errors' messages are fit to be shown to the public."""

    def __init__(
        self,
        *,
        storage: Storage,
        contact: str,
        network: Network | None = None,
        gap: float = GAP,
        timeout: float = 30.0,
        patience: float = 0,
        allowed: Collection[str] = (),
    ) -> None:
        """A turn at a host is awaited for the longer of `timeout` and `patience`."""
        self._storage, self._network = storage, network or RealNetwork()
        self._gap, self._timeout, self._patience = gap, timeout, patience
        self._allowed = guard.Exemptions(allowed)
        self._robots = Robots(storage, self._download_robots)
        self._headers = {
            "User-Agent": user_agent(contact),
            "Accept": "*/*",
            "Accept-Encoding": "gzip, deflate",
        }

    def get(self, url: str, *, limit: int = LARGEST_PAGE, timeout: float = 0) -> Response:
        """For an address from a page, a search result or a user. Only a 2xx is returned."""
        trip = _Trip("The site", self._gap, limit, timeout or self._timeout, obeys_robots=True)
        response = self._follow(self._request(guard.parse(url)), trip)
        self._check_for_outage(response, trip)
        status = response.status
        if status in _REFUSALS or status >= 600:
            raise Blocked(_REFUSALS.get(status, _REFUSALS[403]))
        if status in (404, 410):
            raise DeadLink(f"The page no longer exists (status {status}).")
        if status >= 300:
            raise UnreadablePage(f"The site answered with status {status}.")
        _check_size(response, limit)
        return response

    def probe(self, url: str, *, method: str) -> Response:
        """As `get`, but any status is returned unless it asks us to wait, and no body is read."""
        trip = _Trip("The site", self._gap, 0, self._timeout, obeys_robots=True)
        request = httpx.Request(method, guard.parse(url), headers=self._headers)
        response = self._follow(request, trip)
        if (pause := self._pause(response, trip)) is not None:
            raise Outage(f"{trip.who} asked us to wait.", retry_after=pause)
        return response

    def robots_sitemaps(self, url: str) -> list[str]:
        """The sitemaps that the site's robots.txt names. Raises as `get` does."""
        site, found = guard.parse(url), []
        for line in filter(None, self._robots.current(site).sitemaps):
            with suppress(Blocked):
                found.append(str(guard.parse(line, base=site.join("/"))))
        return list(dict.fromkeys(found))

    def known_to_forbid(self, url: str) -> bool:
        """Whether the site's robots.txt forbade the page when last seen. Makes no request."""
        address = guard.parse(url)
        return not self._robots.last_seen(address).allow(str(address))

    def call(
        self,
        url: str,
        *,
        service: str,
        params: Mapping[str, Any] | Sequence[tuple[str, Any]] | None = None,
        headers: Mapping[str, str] | None = None,
        json: Any = None,
        body: bytes | None = None,
        gap: float = 0,
        limit: int = LARGEST_PAGE,
        timeout: float | None = None,
    ) -> Response:
        """For a service that the operator configured. Any status but 429 and 5xx is returned."""
        request = self._service_request(url, service, params, headers or {}, json, body)
        seconds = self._timeout if timeout is None else timeout
        trip = _Trip(service, gap, limit, seconds, service=guard.origin_of(request.url))
        try:
            response = self._follow(request, trip)
            if response.status == 429 or response.status >= 500:
                message = f"{service} answered with status {response.status}."
                raise BadStatus(message, response=response, retry_after=self._pause(response, trip))
            _check_size(response, limit)
        except DeadLink:
            raise Down(f"{service} could not be reached: its name was not found.") from None
        except UnreadablePage as error:
            raise BadReply(f"{service} sent a reply that can't be used. {error}") from None
        return response

    def _request(self, url: httpx.URL) -> httpx.Request:
        return httpx.Request("GET", url, headers=self._headers)

    def _service_request(
        self,
        address: str,
        service: str,
        params: Any,
        headers: Mapping[str, str],
        json: Any,
        body: bytes | None,
    ) -> httpx.Request:
        try:
            url = guard.parse(address)
        except Blocked:
            raise SourceError(f"{service} needs an http or https address.") from None
        if not all(map(_HEADER_VALUE.fullmatch, headers.values())):
            raise SourceError(f"{service} has a key with a stray space or character in it.")
        sent = httpx.Headers(self._headers)
        if url.userinfo:
            login = base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
            sent["Authorization"] = f"Basic {login}"
            url = url.copy_with(userinfo=b"")
        sent.update(headers)
        url = url.copy_merge_params(params) if params else url
        method = "GET" if json is None and body is None else "POST"
        return httpx.Request(method, url, headers=sent, json=json, content=body)

    def _download_robots(self, url: httpx.URL) -> bytes:
        trip = _Trip("The site's robots.txt", self._gap, LARGEST_FILE, self._timeout)
        try:
            response = self._follow(self._request(url), trip)
        except Blocked:
            raise
        except UnreadablePage as error:
            if trip.hops > _MOST_REDIRECTS:
                return b""
            if isinstance(error, DeadLink) and not trip.hops:
                raise
            raise Down(f"{trip.who} could not be read.") from None
        self._check_for_outage(response, trip)
        return response.body if response.status < 300 else b""

    def _follow(self, request: httpx.Request, trip: _Trip) -> Response:
        while trip.hops <= _MOST_REDIRECTS:
            response = self._send(request, trip)
            if response.status not in REDIRECTS or not response.headers.get("location"):
                return response
            target = guard.parse(response.headers["location"], base=request.url)
            request = self._redirected(request, target, response.status)
            trip.hops += 1
        raise UnreadablePage(f"It redirects more than {_MOST_REDIRECTS} times.")

    def _redirected(self, request: httpx.Request, target: httpx.URL, status: int) -> httpx.Request:
        if guard.origin_of(target) != guard.origin_of(request.url):
            return self._request(target)  # a key may be in the headers or in the body
        if status in (307, 308):
            body = request.content
            return httpx.Request(request.method, target, headers=request.headers, content=body)
        kept = [pair for pair in request.headers.items() if not pair[0].startswith("content-")]
        return httpx.Request("GET", target, headers=kept)

    def _send(self, request: httpx.Request, trip: _Trip) -> Response:
        url, gap = request.url, trip.gap
        if url.userinfo:
            raise Blocked("Its address holds a user name or a password.")
        guarded = guard.origin_of(url) != trip.service and url not in self._allowed
        if guarded:
            guard.check_name(url)
        if trip.obeys_robots:
            rules = self._robots.current(url)
            if not rules.allow(str(url)):
                raise Blocked("The site's robots.txt does not allow it to be read.")
            gap = max(gap, rules.delay)
        most_wait = max(self._timeout, self._patience, gap)
        wait_for_turn(self._storage, _queue(url, trip), gap=gap, most_wait=most_wait, who=trip.who)
        deadline = monotonic() + trip.seconds
        addresses = self._resolve(guard.host_of(url), deadline, trip.who)
        if guarded:
            guard.check_addresses(addresses)
        response = exchange(
            request,
            network=self._network,
            addresses=addresses,
            deadline=deadline,
            limit=trip.limit,
            who=trip.who,
        )
        trip.seconds = deadline - monotonic()
        return response

    def _resolve(self, host: str, deadline: float, who: str) -> Sequence[str]:
        if guard.as_ip(host):
            return [host]
        try:
            addresses = self._network.resolve(host, timeout=time_left(deadline))
        except TimeoutError:
            raise Down(f"{who} did not answer in time.") from None
        except OSError:
            raise Down(f"{who} could not be reached: looking up its name failed.") from None
        if not addresses:
            raise DeadLink("The site no longer exists.")
        return addresses

    def _check_for_outage(self, response: Response, trip: _Trip) -> None:
        message = f"{trip.who} answered with status {response.status}."
        if (pause := self._pause(response, trip)) is not None:
            raise Outage(message, retry_after=pause)
        if response.status in (408, 425) or 500 <= response.status < 600:
            raise Down(message)

    def _pause(self, response: Response, trip: _Trip) -> float | None:
        if trip.service and "memento-datetime" in response.headers:
            return None  # an archive is replaying what another site once said
        return keep_pause(self._storage, _queue(httpx.URL(response.url), trip), response)


def _queue(url: httpx.URL, trip: _Trip) -> str:
    """Services that share a machine on different ports don't wait for each other."""
    host = guard.host_of(url)
    return f"{host}:{url.port}" if trip.service and url.port else host


def _check_size(response: Response, limit: int) -> None:
    if len(response.body) > limit:
        size = f"{limit // 2**20} MiB" if limit % 2**20 == 0 else f"{limit:,} bytes"
        raise UnreadablePage(f"It is larger than the limit of {size}.")


def user_agent(contact: str) -> str:
    plain = quote(" ".join(contact.split()), safe=" !#$%&'*+,/:;<=>?@[]")
    return f"{PRODUCT}/{version('reliability-api')}" + (f" ({plain})" if plain else "")
