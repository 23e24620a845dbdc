"""Stand-ins for what the fetcher is handed. Nothing here connects beyond loopback."""

import os
import threading
import time

import httpcore

PUBLIC = "93.184.215.14"  # passes the guard, and is never connected to


class MemoryStorage:
    def __init__(self):
        self._lock = threading.Lock()
        self._turns, self._holds, self._values, self._skipped = {}, {}, {}, 0

    def skip(self, seconds):
        """Move this storage's clock on."""
        self._skipped += seconds

    def _now(self):
        return time.monotonic() + self._skipped

    def book(self, host, *, gap, most_wait):
        with self._lock:
            now = self._now()
            turn = max(now, self._turns.get(host, now), self._holds.get(host, now))
            if turn - now <= most_wait:
                self._turns[host] = turn + gap
            return turn - now

    def hold_off(self, host, *, seconds):
        with self._lock:
            self._holds[host] = max(self._now() + seconds, self._holds.get(host, 0))

    def held_off(self, host):
        return max(self._holds.get(host, 0) - self._now(), 0)

    def get(self, key):
        value, expires = self._values.get(key, (None, 0))
        return value if self._now() < expires else None

    def put(self, key, value, *, seconds):
        self._values[key] = (value, self._now() + seconds)

    def values(self):
        return [value for value, _ in self._values.values()]


class LoopbackNetwork:
    """Every name is public, and every connection leads to the `internet` stand-in, without TLS.

    `names` overrides what a name resolves to: a list of addresses, or an error to raise.
    `connections` has each (address, port) that the fetcher asked for.
    """

    def __init__(self, port):
        self.port, self.names, self.connections = port, {}, []

    def resolve(self, host, *, timeout):
        answer = self.names.get(host, [PUBLIC])
        if isinstance(answer, Exception):
            raise answer
        return answer

    def connect(self, address, port, *, timeout):
        self.connections.append((address, port))
        stream = httpcore.SyncBackend().connect_tcp("127.0.0.1", self.port, timeout)
        stream.start_tls = lambda *details: stream
        return stream


def from_environment():
    return LoopbackNetwork(int(os.environ["STAND_IN_PORT"]))
