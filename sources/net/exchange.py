"""One request and its reply, at addresses already chosen and within a deadline.

httpx's client would resolve the name again, keep cookies, inflate without limit and time each read
by itself. So its requests go straight to its own transport layer, httpcore.
"""

import os
import ssl
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any

import httpcore
import httpx

from sources.net.network import Network
from sources.net.replies import Down, Response
from sources.web import SourceError, UnreadablePage

REDIRECTS = (301, 302, 303, 307, 308)

_TIMEOUTS = (TimeoutError, httpcore.TimeoutException)
_FAILURES = (OSError, httpcore.NetworkError, httpcore.TimeoutException)
_MOST_ADDRESSES = 4
_PIECE = 2**16


def exchange(
    request: httpx.Request,
    *,
    network: Network,
    addresses: Sequence[str],
    deadline: float,
    limit: int,
    who: str,
) -> Response:
    """A body over `limit` is cut one byte past it. `who` opens the message of a failure."""
    url = request.url
    pool = httpcore.ConnectionPool(
        ssl_context=_trust() if url.scheme == "https" else None,
        network_backend=_Pinned(network, addresses, deadline),
    )
    target = httpcore.URL(
        scheme=url.raw_scheme, host=url.raw_host.rstrip(b"."), port=url.port, target=url.raw_path
    )
    headers, content = request.headers.raw, request.content or None
    try:
        with (
            pool,
            pool.stream(request.method, target, headers=headers, content=content) as reply,
        ):
            head = httpx.Response(reply.status, headers=reply.headers)
            body = _body(head, reply.iter_stream(), limit, deadline)
    except _TIMEOUTS:
        raise Down(f"{who} did not answer in time.") from None
    except _FAILURES as error:
        if error.args and isinstance(error.args[0], ssl.SSLCertVerificationError):
            raise Down(f"{who} has a security certificate that can't be verified.") from None
        raise Down(f"{who} could not be reached.") from None
    except (httpcore.ProtocolError, EOFError):
        raise Down(f"{who} sent a broken or unfinished reply.") from None
    return Response(str(url), head.status_code, head.headers, body, head.charset_encoding)


def time_left(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return left


def _trust() -> ssl.SSLContext:
    return _context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))


@cache
def _context(*_settings: str | None) -> ssl.SSLContext:
    """Slow to make. httpx reads the two settings itself; here they only key the cache."""
    try:
        return httpx.create_ssl_context()
    except OSError:
        raise SourceError("SSL_CERT_FILE does not name a readable file of certificates.") from None


def _body(head: httpx.Response, chunks: Iterable[bytes], limit: int, deadline: float) -> bytes:
    body = bytearray()
    if head.status_code in REDIRECTS:
        return b""
    try:
        for coding in reversed(head.headers.get_list("content-encoding", split_commas=True)[-3:]):
            chunks = _decoded(iter(chunks), coding.lower(), deadline)
        for chunk in chunks:
            body += chunk
            if len(body) > limit:
                break
    except zlib.error:
        if head.is_success:  # otherwise the status says more
            raise UnreadablePage("It is compressed in a way that can't be read.") from None
    return bytes(body[: limit + 1])


def _decoded(chunks: Iterator[bytes], coding: str, deadline: float) -> Iterator[bytes]:
    if coding in ("br", "zstd", "compress"):  # never asked for
        raise zlib.error
    if coding not in ("gzip", "x-gzip", "deflate"):  # servers put "none" or a charset here
        yield from chunks
        return
    start = b""
    while len(start) < 2 and (chunk := next(chunks, None)) is not None:
        start += chunk
    if start:
        is_bare = coding == "deflate" and (start[0] & 15 != 8 or int.from_bytes(start[:2]) % 31)
        yield from _inflated(chain([start], chunks), -15 if is_bare else 32 + 15, deadline)


def _inflated(chunks: Iterable[bytes], window: int, deadline: float) -> Iterator[bytes]:
    """A piece at a time, so that the reader can stop before a small reply fills the memory."""
    inflater = zlib.decompressobj(window)
    for chunk in chunks:
        while chunk:
            time_left(deadline)  # nested layers can keep this busy with no further reading
            if inflater.eof:
                if not b"\x1f\x8b".startswith(chunk[:2]):  # padding, not a further member
                    return
                inflater = zlib.decompressobj(window)
            yield inflater.decompress(chunk, _PIECE)
            chunk = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
    yield inflater.flush()
    if not inflater.eof:
        raise EOFError


class _Pinned(httpcore.NetworkBackend):
    """Connects to the addresses that were checked, whatever the name would resolve to now."""

    def __init__(self, network: Network, addresses: Sequence[str], deadline: float) -> None:
        self._network, self._addresses, self._deadline = network, addresses, deadline

    def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore.NetworkStream:
        *others, last = _alternating(self._addresses)[:_MOST_ADDRESSES]
        for address in others:
            with suppress(*_FAILURES):
                return self._connect(address, port, share=1 / _MOST_ADDRESSES)
        return self._connect(last, port, share=1)

    def _connect(self, address: str, port: int, *, share: float) -> httpcore.NetworkStream:
        stream = self._network.connect(address, port, timeout=share * time_left(self._deadline))
        return _Timed(stream, self._deadline)


def _alternating(addresses: Sequence[str]) -> list[str]:
    """IPv4 and IPv6 in turn, as this machine may have a route for only one of them."""

    def place_in_family(at: int) -> int:
        return sum((":" in earlier) == (":" in addresses[at]) for earlier in addresses[:at])

    return [addresses[at] for at in sorted(range(len(addresses)), key=place_in_family)]


class _Timed(httpcore.NetworkStream):
    """Every step shares one deadline, so a reply sent a byte at a time ends too."""

    def __init__(self, stream: httpcore.NetworkStream, deadline: float) -> None:
        self._stream, self._deadline = stream, deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, time_left(self._deadline))

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, time_left(self._deadline))

    def close(self) -> None:
        self._stream.close()

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> httpcore.NetworkStream:
        secured = self._stream.start_tls(ssl_context, server_hostname, time_left(self._deadline))
        return _Timed(secured, self._deadline)
