"""Running the `reliability` command in a fresh process, and measuring it. For Linux and macOS."""

import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from engines.open_models import INFERENCE

MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
SCORES = Path("cache", "engine", "scores.sqlite3")  # a row for each pair that a model has read
_SETTINGS = ("RELIABILITY_", "DATABASE_URL", "CELERY_")


@dataclass(frozen=True)
class Measurement:
    label: str
    seconds: float
    peak_bytes: int
    claims: int  # checked by this run
    pairs: int  # put to the inference model by this run
    printed: bytes


def measure(label: str, arguments: Sequence[str], home: Path, **settings: str) -> Measurement:
    print(f"== {label}", file=sys.stderr)
    claims, pairs = _claims(home), _pairs(home)
    command = [sys.executable, "-m", "reliability", *arguments]
    env = plain_environment() | settings | {"RELIABILITY_HOME": str(home)}
    started = time.perf_counter()
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)  # unlike Popen.wait, it gives the peak memory
    seconds = time.perf_counter() - started
    if code := os.waitstatus_to_exitcode(status):
        sys.exit(f"Error: {label} ended with status {code}.")
    peak = usage.ru_maxrss * MAXRSS_UNIT
    return Measurement(label, seconds, peak, _claims(home) - claims, _pairs(home) - pairs, printed)


def plain_environment() -> dict[str, str]:
    """Without the caller's settings, nothing reaches anyone's real database or paid model."""
    return {
        name: value
        for name, value in os.environ.items()
        if name == "RELIABILITY_MODELS_DIR" or not name.startswith(_SETTINGS)
        if not name.endswith("_API_KEY")
    }


def print_runs(runs: Sequence[Measurement]) -> None:
    print("| Run | Wall time | Peak memory | Claims checked | Inference pairs |")
    print("|---|---|---|---|---|")
    for run in runs:
        figures = f"{run.seconds:.2f} s | {run.peak_bytes / 1e9:.2f} GB | {run.claims}"
        print(f"| {run.label} | {figures} | {run.pairs} |")
    print()


def _claims(home: Path) -> int:
    return _count(home / "reliability.sqlite3", "claims_claim WHERE status = ?", "checked")


def _pairs(home: Path) -> int:
    return _count(home / SCORES, "scores WHERE model = ?", INFERENCE)


def _count(database: Path, rows: str, value: str) -> int:
    if not database.exists():
        return 0
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"SELECT COUNT(*) FROM {rows}", (value,)).fetchone()[0]
