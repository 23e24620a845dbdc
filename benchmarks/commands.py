"""Time the demo and a hosted report and, given an archive, reports on that with both engines.

    uv run python -m benchmarks.run [--archive PATH --name N --domain D --as-of DATE]

Each first run has a fresh home, so it pays for the database and every cache. Have the models on
disk beforehand, or their download is timed too. It runs on Linux and macOS.
"""

import argparse
import os
import platform
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from engines.open_models import RERANKER
from tests.support.archives import DOMAIN, NAME, own, paper, write_archive
from tests.support.chat import serve_model
from tests.support.internet import Internet

_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
_SETTINGS = ("RELIABILITY_", "DATABASE_URL", "CELERY_")


@dataclass(frozen=True)
class _Measurement:
    label: str
    seconds: float
    peak_bytes: int
    claims: int  # checked by this run
    pairs: int  # put to an inference model by this run

    def row(self) -> str:
        per_claim = f"{self.pairs / self.claims:.1f}" if self.claims else "-"
        figures = f"{self.seconds:.1f} s | {self.peak_bytes / 1e9:.2f} GB | {self.claims}"
        return f"| {self.label} | {figures} | {per_claim} |"


def _main() -> None:
    options = _options()
    print(_hardware(), end="\n\n")
    if options.only != "hosted":
        rows = [measurement.row() for measurement in _local_runs(options)]
        print("| Run | Wall time | Peak memory | Claims checked | Inference pairs a claim |")
        print("|---|---|---|---|---|", *rows, "", sep="\n")
    if options.only != "local":
        with tempfile.TemporaryDirectory() as folder:
            archive = f"--archive={_small_archive(Path(folder))}"
            print("Small archive:", _hosted_run(["report", NAME, f"--domain={DOMAIN}", archive]))
        if options.archive:
            print("Given archive:", _hosted_run(_report(options)))


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--archive", metavar="PATH", type=Path, help="also time a report on this")
    parser.add_argument("--name", help="the report's subject")
    parser.add_argument("--domain", action="append", default=[], help="(repeatable)")
    parser.add_argument("--alias", action="append", default=[], help="(repeatable)")
    parser.add_argument("--as-of", metavar="DATE")
    parser.add_argument("--seed", metavar="N", type=int, default=1, help="(default: %(default)s)")
    parser.add_argument("--only", choices=("local", "hosted"), help="time just this engine")
    options = parser.parse_args()
    needed = (options.archive, options.name, options.domain, options.as_of)
    if any((*needed, options.alias)) and not all(needed):
        parser.error("a report needs all of --archive, --name, --domain and --as-of")
    if options.archive and not options.archive.exists():
        parser.error(f"there is no archive at {options.archive}")
    return options


def _local_runs(options: argparse.Namespace) -> Iterator[_Measurement]:
    with tempfile.TemporaryDirectory() as home:
        yield _measure("Demo", ["demo", "--no-serve"], Path(home))
    if options.archive:
        with tempfile.TemporaryDirectory() as home:
            yield _measure("First quick report", _report(options), Path(home))
            yield _measure("Stored report", _report(options), Path(home))


def _small_archive(folder: Path) -> Path:
    """Fifteen fictional pages of five promises, and a newspaper's report of each."""
    things = ("weaving shed", "dye house", "visitor centre", "wool store", "sample room")
    starts, ends = ("Ald", "Brin", "Caw", "Dun", "Elm"), ("ford", "wick", "thorpe")
    leaves = []
    for place in map("".join, product(starts, ends)):
        promises = (f"We will open the {place} {thing} by June 2015." for thing in things)
        news = (f"{NAME} opened the {place} {thing} on 4 May 2015." for thing in things)
        leaves += [own(place, "2014-03-01", *promises), paper(place, "2015-05-20", *news)]
    return write_archive(folder, leaves)


def _hosted_run(report: Sequence[str]) -> str:
    """How far calls overlap, with a stand-in model that takes one second over each."""
    with tempfile.TemporaryDirectory() as home, Internet() as server:
        arguments = [*report, "--depth=standard"]
        model = serve_model(server, delay=1)
        _measure("Making the database", ["migrate"], Path(home))
        run = _measure("Hosted report", arguments, Path(home), RELIABILITY_MODEL=model)
    calls = len(server.requests)
    return (
        f"a standard report with a one-second model took {run.seconds:.1f} s for {calls} calls, or "
        f"1/{calls / run.seconds:.1f} of their sum. {run.claims} claims were checked, at "
        f"{calls / max(run.claims, 1):.1f} calls each."
    )


def _report(options: argparse.Namespace) -> list[str]:
    return [
        "report",
        options.name,
        f"--archive={options.archive}",
        f"--as-of={options.as_of}",
        f"--seed={options.seed}",
        *(f"--domain={domain}" for domain in options.domain),
        *(f"--alias={alias}" for alias in options.alias),
    ]


def _measure(label: str, arguments: Sequence[str], home: Path, **settings: str) -> _Measurement:
    print(f"== {label}", file=sys.stderr)
    # Without the caller's settings, nothing reaches anyone's real database or paid model.
    plain = {
        name: value
        for name, value in os.environ.items()
        if name == "RELIABILITY_MODELS_DIR" or not name.startswith(_SETTINGS)
        if not name.endswith("_API_KEY")
    }
    claims, pairs = _claims(home), _pairs(home)
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "reliability", *arguments],
        env=plain | settings | {"RELIABILITY_HOME": str(home)},
        stdout=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)  # unlike Popen.wait, it gives the peak memory
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"Error: {label} ended with status {process.returncode}.")
    peak = usage.ru_maxrss * _MAXRSS_UNIT
    return _Measurement(label, seconds, peak, _claims(home) - claims, _pairs(home) - pairs)


def _claims(home: Path) -> int:
    return _count(home / "reliability.sqlite3", "claims_claim WHERE status = ?", "checked")


def _pairs(home: Path) -> int:
    """The engine caches one row for each pair that it has put to a model."""
    return _count(home / "cache" / "engine" / "scores.sqlite3", "scores WHERE model != ?", RERANKER)


def _count(database: Path, rows: str, value: str) -> int:
    if not database.exists():
        return 0
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"SELECT COUNT(*) FROM {rows}", (value,)).fetchone()[0]


def _hardware() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (
        f"{named[1] if named else platform.machine()}, {cores} cores, {memory / 1e9:.0f} GB; "
        f"{platform.system()}, Python {platform.python_version()}"
    )


if __name__ == "__main__":
    _main()
