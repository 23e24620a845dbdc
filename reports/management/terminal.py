"""Progress on standard error: bars on a terminal, and plain lines in a log."""

import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TaskID,
    TextColumn,
    TimeElapsedColumn,
)

from reports.attend import ShowProgress

_LINES_PER_STEP = 5


def printable(text: str) -> str:
    """Text from a page or a user, without the characters that a terminal would obey."""
    return "".join(
        " " if char != "\n" and unicodedata.category(char) == "Cc" else char for char in text
    )


@contextmanager
def progress_display() -> Iterator[ShowProgress]:
    # Standard output is kept for the result, whatever a library prints.
    with redirect_stdout(sys.stderr), _bars() if sys.stderr.isatty() else _lines() as show:
        yield show


@contextmanager
def _bars() -> Iterator[ShowProgress]:
    label = TextColumn("{task.description:<22}", markup=False)
    columns = (label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    bars: dict[str, TaskID] = {}
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as progress:

        def show(what: str, done: int, total: int) -> None:
            if what not in bars:
                bars[what] = progress.add_task(what, total=total)
            progress.update(bars[what], completed=done, total=total)

        yield show


@contextmanager
def _lines() -> Iterator[ShowProgress]:
    shown: dict[str, int] = {}

    def show(what: str, done: int, total: int) -> None:
        part = _LINES_PER_STEP * done // max(total, 1)
        if shown.get(what) != part and (done or total > 1):
            shown[what] = part
            print(f"{what}: {done} of {total}", file=sys.stderr, flush=True)

    yield show
