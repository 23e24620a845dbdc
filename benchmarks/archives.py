"""A report on the archive that is given, and on one ten times as large, once each is indexed.

The larger has nine more copies of every page, on other hosts and with their longer words swapped
about. So they must be searched like any others, but are no reprints, and the draw is the same.
A report with another seed does the indexing. The models' answers are then forgotten.
"""

import argparse
import json
import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from benchmarks.commands import SCORES, Measurement, measure, print_runs
from benchmarks.reports import report_command
from sources.folder import INDEX, read_index

_TIMES = 10
_TEXT = re.compile(rb"(?<=>)[^<>{}]+(?=<)")
_LONG_WORD = re.compile(rb"\b[a-z]{6,}\b")


def run(options: argparse.Namespace) -> None:
    if not (options.archive and (options.archive / INDEX).is_file()):
        print("Not run: it needs an --archive that is a folder.")
        return
    with TemporaryDirectory() as scratch:
        larger = Path(scratch)
        pages = enlarge(options.archive, larger, names=[options.name, *options.alias])
        small = _indexed(f"{pages:,} pages", options, options.archive)
        large = _indexed(f"{pages * _TIMES:,} pages", options, larger)
    print_runs([*small, *large])
    print(
        f"Once indexed, the larger takes {large[1].seconds / small[1].seconds:.2f} times as long."
    )


def _indexed(label: str, options: argparse.Namespace, archive: Path) -> list[Measurement]:
    with TemporaryDirectory() as folder:
        home, other = Path(folder), report_command(options, archive=archive, seed=options.seed + 1)
        first = measure(f"{label}, first report", other, home)
        (home / SCORES).unlink(missing_ok=True)
        return [first, measure(f"{label}, indexed", report_command(options, archive=archive), home)]


def enlarge(archive: Path, folder: Path, *, names: list[str]) -> int:
    """Says how many pages there were."""
    pages = {url: capture.load() for url, capture in read_index(archive / INDEX).items()}
    texts = (text for raw in pages.values() for text in _TEXT.findall(raw))
    words = sorted({word for text in texts for word in _LONG_WORD.findall(text)})
    # By its longest word, since a name may be spelt with markup or another apostrophe.
    marks = [max(re.findall(r"\w+", name), key=len) for name in names]
    subject = re.compile("|".join(marks).encode(), re.IGNORECASE)
    with (folder / INDEX).open("w", encoding="utf-8") as index:
        for copy in range(_TIMES):
            swaps = dict(zip(words, random.Random(copy).sample(words, len(words)), strict=True))
            for number, (url, raw) in enumerate(pages.items()):
                if copy:
                    url = f"https://site{copy}-{len(urlsplit(url).netloc)}.example/{number}"
                    raw = _swapped(subject.sub(b"Orrery", raw), swaps)
                (folder / f"{copy}-{number}").write_bytes(raw)
                print(json.dumps({"url": url, "file": f"{copy}-{number}"}), file=index)
    return len(pages)


def _swapped(raw: bytes, swaps: dict[bytes, bytes]) -> bytes:
    return _TEXT.sub(lambda text: _LONG_WORD.sub(lambda w: swaps.get(w[0], w[0]), text[0]), raw)
