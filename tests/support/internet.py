"""One server on loopback that plays every site and service, told apart by the Host header."""

import json
import threading
import time
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit


@dataclass
class Reply:
    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=lambda: {"Content-Type": "text/html; charset=utf-8"})
    delay: float = 0


def json_reply(data, status=200, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Reply(json.dumps(data), status, {"Content-Type": "application/json", **named})


@dataclass
class Request:
    method: str
    host: str
    path: str
    query: dict  # each name's list of values
    headers: dict  # with names in lower case
    body: bytes
    at: float

    def param(self, name, default=None):
        return self.query.get(name, [default])[0]


class Internet(AbstractContextManager):
    """`serve(address, ...)` takes replies or functions of a Request. The last one is repeated.

    An address with no host, such as "/search", is this server's own: `base` + "/search". One that
    ends in "*" covers every path that begins so. Anything else is a 404.
    """

    def __init__(self):
        self.requests, self._routes, self._lock = [], {}, threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.internet = self
        self.port = self._server.server_port
        self.base = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *details):
        self._server.shutdown()
        self._server.server_close()

    def serve(self, address, *replies):
        parts = urlsplit(address)
        self._routes[parts.hostname or "127.0.0.1", parts.path or "/"] = list(replies)

    def asked(self, address):
        parts = urlsplit(address)
        wanted = (parts.hostname or "127.0.0.1", parts.path or "/")
        return [request for request in self.requests if (request.host, request.path) == wanted]

    def answer(self, request):
        path = request.path
        paths = [path, *(path[:length] + "*" for length in range(len(path), 0, -1))]
        with self._lock:
            self.requests.append(request)
            found = (self._routes.get((request.host, path)) for path in paths)
            replies = next(filter(None, found), [Reply("Not found", 404)])
            reply = replies.pop(0) if len(replies) > 1 else replies[0]
        return reply(request) if callable(reply) else reply


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        reply = self.server.internet.answer(
            Request(
                self.command,
                urlsplit(f"//{self.headers['Host']}").hostname,
                address.path,
                parse_qs(address.query, keep_blank_values=True),
                {name.lower(): value for name, value in self.headers.items()},
                self.rfile.read(int(self.headers.get("Content-Length", 0))),
                time.monotonic(),
            )
        )
        time.sleep(reply.delay)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        with suppress(ConnectionError):  # the client has given up
            self.send_response(reply.status)
            for name, value in ({"Content-Length": len(body)} | reply.headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(b"" if self.command == "HEAD" else body)

    do_HEAD = do_POST = do_GET

    def log_message(self, *details):
        pass
