"""How the time and memory that a PDF takes grow with its pages. It runs on Linux and macOS.

    uv run python -m benchmarks.documents [--pages 30 300] [--keep FOLDER]

Each PDF has about that many pages, of two full columns. It is read in a fresh process, after a
single page has loaded the libraries. The seconds are CPU time, with that of the child for pdfium.
"""

import argparse
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from sources.files import read_document

_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
_URL = "https://orrery.example/plan"


def _main() -> None:
    from tests.support.documents import long_pdf  # not in the process that is measured

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--pages", nargs="+", type=int, default=[30, 300], metavar="N")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save the PDFs here")
    options = parser.parse_args()
    print("| Pages | Characters | CPU time | Peak memory, both processes |\n|---|---|---|---|")
    for pages in options.pages:
        raw = long_pdf(pages)
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
            (options.keep / f"{pages}.pdf").write_bytes(raw)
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
    return seconds, sum(usage.ru_maxrss for usage in both) * _MAXRSS_UNIT


if __name__ == "__main__":
    _main()
