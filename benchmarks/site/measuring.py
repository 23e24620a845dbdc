"""The three measurements: the cache's rates, each page's growth, and the peak of memory."""

import json
import re
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from benchmarks.site.server import Server, Site, Visitor

_SIZES = (100, 1000)
_SUBJECT = "/subjects/aldwick-energy/"
_CONNECTIONS = 4  # as many as the server has threads
_ROUNDS, _REQUESTS = 5, 400
_FEWEST_TRIES, _MOST_TRIES, _SETTLED = 3, 15, 1.2
_OVERFILL = 8 * 2**20  # twice what the cache holds


def measure(*, postgres: str | None, keep: Path | None, matching: str) -> None:
    servers = {"SQLite": ""} | ({"PostgreSQL": postgres} if postgres else {})
    with ExitStack() as stack:
        folder = (keep or Path(stack.enter_context(TemporaryDirectory()))).resolve()
        sites = {
            name: [Site(size, folder / f"{name}-{size}".lower(), url) for size in _SIZES]
            for name, url in servers.items()
        }
        every = [site for pair in sites.values() for site in pair]
        for site in () if keep else every:
            stack.callback(site.drop)
        print("== Filling the databases", file=sys.stderr)
        with ThreadPoolExecutor() as pool:
            list(pool.map(Site.fill, every))
        for name, (small, large) in sites.items():
            print(f"### {name}\n")
            with small.served() as few, large.served() as many:
                _print_rates(many)
                _print_growth(few, many, matching)
                _print_memory(many)


def _pages(server: Server, subjects: int) -> dict[str, str]:
    """Addresses, by how `pages.txt` writes them."""
    with closing(Visitor(server)) as visitor:
        claim = json.loads(visitor.get("/api/v1/claims?limit=1"))["results"][0]["id"]
    names = {"subject": _SUBJECT, "edition": f"{_SUBJECT}editions/3/", "claim": claim}
    lines = Path(__file__).with_name("pages.txt").read_text("utf-8").splitlines()
    return {line: line.format(halfway=subjects * 50, **names) for line in lines if line[0] != "#"}


def _print_rates(server: Server) -> None:
    pages = _pages(server, _SIZES[1])
    paths = {"A trivial view": "/trivial/", "A report": _SUBJECT}
    paths["A claim"] = pages["/claims/{claim}/"]
    rates: dict[str, list[float]] = {name: [] for name in paths}
    with ExitStack() as stack:
        visitors = [stack.enter_context(closing(Visitor(server))) for _ in range(_CONNECTIONS)]
        sizes = {name: len(visitors[0].get(path)) for name, path in paths.items()}
        for _ in range(_ROUNDS):
            for name, path in paths.items():
                rates[name].append(_rate(visitors, path))
    print("| Page | Size | Requests a second | Of the trivial view's rate |\n|---|---|---|---|")
    for name, measured in rates.items():
        share = median(a / b for a, b in zip(measured, rates["A trivial view"], strict=True))
        print(f"| {name} | {sizes[name]:,} bytes | {median(measured):,.0f} | {share:.2f} |")
    print(flush=True)


def _rate(visitors: Sequence[Visitor], path: str) -> float:
    started = time.perf_counter()
    for _ in range(_REQUESTS // len(visitors)):
        for visitor in visitors:
            visitor.ask(path)
        for visitor in visitors:
            visitor.read()
    return _REQUESTS / (time.perf_counter() - started)


def _print_growth(few: Server, many: Server, matching: str) -> None:
    small, large = _pages(few, _SIZES[0]), _pages(many, _SIZES[1])
    print("| Uncached | 10,000 claims | 100,000 claims | Ratio |\n|---|---|---|---|")
    ratios = {}
    with closing(Visitor(few)) as one, closing(Visitor(many)) as other:
        for page in (page for page in small if re.search(matching, page)):
            less, more = _quickest([(one, small[page]), (other, large[page])])
            ratios[page] = more / less
            times = f"{1000 * less:.1f} ms | {1000 * more:.1f} ms"
            print(f"| `{page}` | {times} | {ratios[page]:.2f} |", flush=True)
    if ratios:
        over = sum(ratio > 1.5 for ratio in ratios.values())
        spread = f"median {median(ratios.values()):.2f}, greatest {max(ratios.values()):.2f}"
        print(f"\nRatios of {len(ratios)} addresses: {spread}, and {over} over 1.5.\n")


def _quickest(sides: Sequence[tuple[Visitor, str]]) -> list[float]:
    """The sides take turns. Other work on the machine only ever adds time, so the least counts.

    While they are far apart, both get more tries, in case that was noise.
    """
    times: list[list[float]] = [[] for _ in sides]
    for tries in range(1, _MOST_TRIES + 1):
        for (visitor, path), taken in zip(sides, times, strict=True):
            started = time.perf_counter()
            visitor.get(path, uncached=True)
            taken.append(time.perf_counter() - started)
        least = list(map(min, times))
        if tries >= _FEWEST_TRIES and max(least) < _SETTLED * min(least):
            break
    return least


def _print_memory(server: Server) -> None:
    claim = _pages(server, _SIZES[1])["/claims/{claim}/reply/"]
    reply = {"ground": "new_evidence", "text": "It opened on time.", "writer": "A reader"}
    forms = {
        "/requests/": {"name": "Skerry Ferries"},
        "/subjects/bramwick-rail/progress/": {},
        "/analyse/": {"subject": "Aldwick Group", "text": "We will open a depot in 2020. " * 5000},
        claim: reply,
    }
    with httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False) as browser:
        token = {"csrfmiddlewaretoken": browser.get("/requests/").cookies["csrftoken"]}
        for path, fields in forms.items():
            # A database that is kept and reused comes to the daily limits.
            if (status := browser.post(path, data=fields | token).status_code) not in (302, 429):
                sys.exit(f"Error: the form at {path} answered {status}.")
    with ThreadPoolExecutor(_CONNECTIONS) as pool:
        list(pool.map(lambda number: _fill_cache(server, number), range(_CONNECTIONS)))
    peak = server.peak_megabytes()
    print(f"Peak memory of the web process, after forms and with a full cache: {peak:.0f} MB.\n")


def _fill_cache(server: Server, number: int) -> None:
    """It begins with the largest answers, which the threads then make at the same time."""
    with closing(Visitor(server)) as visitor:
        paths = ["/coming-due.ics", f"/api/v1/claims?limit=100&offset={100 * number}"]
        read, turn = sum(len(visitor.get(path)) for path in paths), 0
        while read < _OVERFILL / _CONNECTIONS:
            read += len(visitor.get(f"/sitemap-claims-{number + 1}.xml?{(turn := turn + 1)}"))
