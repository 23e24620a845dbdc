"""robots.txt, as RFC 9309 has it: what a file says, and how long a copy is good for."""

import hashlib
import re
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import lru_cache

import httpx
from protego import Protego

from sources.net.guard import origin_of
from sources.net.storage import Storage

PRODUCT = "ReliabilityBot"
LARGEST_FILE = 512 * 2**10

FRESH = 24 * 3600
REMEMBERED = 30 * FRESH
LONGEST_DELAY = 30.0
_RECORD = re.compile(
    r"[ \t]*(user[- ]?agent|allow|diss?all?ow|crawl-delay|sitemap)(?:[ \t]*:|[ \t])(.*)",
    re.IGNORECASE | re.ASCII,
)
_TOKEN = re.compile(r"\*(?!\S)|[a-z0-9_-]*")


@dataclass
class _Group:
    agents: set[str] = field(default_factory=set)
    rules: list[str] = field(default_factory=list)


class Rules:
    """protego matches the paths. The groups are chosen here, because it matches a name by its
    beginning, and lets a line that is no rule end a group.
    """

    def __init__(self, raw: bytes, agent: str = PRODUCT) -> None:
        self.sitemaps: list[str] = []
        groups = [_Group()]
        delays: dict[str, str] = {}
        for name, value in _records(raw):
            if name == "sitemap":
                self.sitemaps.append(value)
            elif name == "crawl-delay":
                if re.fullmatch(r"[0-9]*\.?[0-9]+", value[:20]):
                    delays |= dict.fromkeys(groups[-1].agents & {"*", agent.lower()}, value[:20])
            elif name.startswith("user"):
                if groups[-1].rules:
                    groups.append(_Group())
                groups[-1].agents.update(_TOKEN.findall(value.lower())[:1])
            else:
                groups[-1].rules.append(f"{'allow' if name == 'allow' else 'disallow'}: {value}")
        ours = agent.lower() if any(agent.lower() in group.agents for group in groups) else "*"
        rules = [rule for group in groups if ours in group.agents for rule in group.rules]
        self._paths = Protego.parse("\n".join(["user-agent: *", *rules]))
        self.delay = min(float(delays.get(ours, 0)), LONGEST_DELAY)

    def allow(self, url: str) -> bool:
        return self._paths.can_fetch(url, "*")


def _records(raw: bytes) -> Iterator[tuple[str, str]]:
    lines = raw.removeprefix(b"\xef\xbb\xbf")[:LARGEST_FILE].splitlines()
    if len(raw) > LARGEST_FILE:
        lines.pop()  # cut short, it could allow more than was meant
    for line in lines:
        if record := _RECORD.fullmatch(line.partition(b"#")[0].decode("latin-1")):
            # Escaped, no character can pass for a line's end with protego.
            value = re.sub(r"[^ -~]", lambda odd: f"%{ord(odd[0]):02X}", record[2].strip(" \t"))
            yield record[1].lower(), value


_parsed = lru_cache(maxsize=64)(Rules)


class Robots:
    """Each site's rules. `download` gives the file's bytes, or raises why it can't."""

    def __init__(self, storage: Storage, download: Callable[[httpx.URL], bytes]) -> None:
        self._storage, self._download = storage, download
        self._lock = threading.Lock()
        self._under_way: dict[str, Future[bytes]] = {}

    def current(self, url: httpx.URL) -> Rules:
        """Threads that ask at once share one download, and its failure."""
        key = _key(url)
        if (raw := self._storage.get(key)) is not None:
            return _parsed(raw)
        mine: Future[bytes] = Future()
        with self._lock:
            shared = self._under_way.setdefault(key, mine)
        if shared is mine:
            try:
                mine.set_result(self._refresh(url, key))
            except BaseException as error:
                mine.set_exception(error)
            finally:
                with self._lock:
                    del self._under_way[key]
        return _parsed(shared.result())

    def last_seen(self, url: httpx.URL) -> Rules:
        """With no request. It allows everything if no copy is remembered."""
        return _parsed(self._storage.get(f"last-{_key(url)}") or b"")

    def _refresh(self, url: httpx.URL, key: str) -> bytes:
        if (raw := self._storage.get(key)) is None:  # another thread may just have finished
            raw = self._download(url.copy_with(raw_path=b"/robots.txt"))
            self._storage.put(f"last-{key}", raw, seconds=REMEMBERED)
            self._storage.put(key, raw, seconds=FRESH)
        return raw


def _key(url: httpx.URL) -> str:
    return f"robots:{hashlib.sha256(repr(origin_of(url)).encode()).hexdigest()}"
