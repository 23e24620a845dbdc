"""How the time and memory that a PDF takes grow with its pages.

Each PDF has about that many pages, of two full columns. It is read in a fresh process, after a
single page has loaded the libraries. The seconds are CPU time, with that of the child for pdfium.
"""

import argparse
import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.commands import MAXRSS_UNIT
from sources.files import read_document

_URL = "https://orrery.example/plan"


def add_arguments(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--pages", nargs="+", type=int, default=[30, 300], metavar="N")


def run(options: argparse.Namespace) -> None:
    from tests.support.documents import long_pdf  # not in the process that is measured

    print("| Pages | Characters | CPU time | Peak memory, both processes |\n|---|---|---|---|")
    for pages in options.pages:
        raw = long_pdf(pages)
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            print(pool.submit(_measure, raw, long_pdf(1)).result())


def _measure(raw: bytes, warm_up: bytes) -> str:
    read_document(warm_up, url=_URL)
    before, _ = _used()
    page = read_document(raw, url=_URL)
    after, peak = _used()
    figures = f"{len(page.text):,} | {after - before:.1f} s | {peak / 1e9:.2f} GB"
    return f"| {page.marks[-1][1]} | {figures} |"


def _used() -> tuple[float, int]:
    both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    seconds = sum(usage.ru_utime + usage.ru_stime for usage in both)
    return seconds, sum(usage.ru_maxrss for usage in both) * MAXRSS_UNIT
