"""Names and connections: the part of fetching that a stand-in can replace."""

import socket
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Protocol

import httpcore

_NO_SUCH_NAME = {socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME)}


class Network(Protocol):
    def resolve(self, host: str, *, timeout: float) -> Sequence[str]:
        """Its IP addresses, or none if there is no such name. Raises OSError if it can't tell."""

    def connect(self, address: str, port: int, *, timeout: float) -> httpcore.NetworkStream:
        """`address` is an IP address. Raises OSError or one of httpcore's errors."""


class RealNetwork:
    def resolve(self, host: str, *, timeout: float) -> Sequence[str]:
        # The system's resolver takes no time limit, so it runs where it can be left behind.
        answer: Future[list[str]] = Future()
        threading.Thread(target=_look_up, args=(host, answer), daemon=True).start()
        return answer.result(timeout)

    def connect(self, address: str, port: int, *, timeout: float) -> httpcore.NetworkStream:
        return httpcore.SyncBackend().connect_tcp(address, port, timeout)


def _look_up(host: str, answer: Future[list[str]]) -> None:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except OSError as error:
        if error.errno in _NO_SUCH_NAME:
            answer.set_result([])
        else:
            answer.set_exception(error)
    else:
        answer.set_result(list(dict.fromkeys(str(place[0]) for *_, place in found)))
