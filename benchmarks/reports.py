"""The demo and, given an archive, a first report on it, against plain transformers.

Each first run has a fresh home, so it pays for the database, the imports and every cache.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import measure, print_runs
from engines.open_models import INFERENCE

_PAIRS = 600
_BATCH = 16
_PREMISE = (
    "The mill opened its weaving shed number {n} to the public on 4 May 2015, after two years of "
    "building work that twice had to stop for floods."
)
_HYPOTHESIS = "The mill has opened weaving shed number {n}."


def add_arguments(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--archive", metavar="PATH", type=Path, help="pages to report on")
    parser.add_argument("--name", help="the report's subject")
    parser.add_argument("--domain", action="append", default=[], help="(repeatable)")
    parser.add_argument("--alias", action="append", default=[], help="(repeatable)")
    parser.add_argument("--as-of", metavar="DATE")
    parser.add_argument("--seed", metavar="N", type=int, default=1, help="(default: %(default)s)")


def fault_in(options: argparse.Namespace) -> str:
    needed = (options.archive, options.name, options.domain, options.as_of)
    if any((*needed, options.alias)) and not all(needed):
        return "a report needs all of --archive, --name, --domain and --as-of"
    if options.archive and not options.archive.exists():
        return f"there is no archive at {options.archive}"
    return ""


def run(options: argparse.Namespace) -> None:
    with TemporaryDirectory() as home:
        runs = [
            measure("`--help`", ["--help"], Path(home)),
            measure("The demo", ["demo", "--no-serve"], Path(home)),
        ]
    if not options.archive:
        return print_runs(runs)
    with TemporaryDirectory() as home:
        first = measure("A first quick report", report_command(options), Path(home))
        stored = measure("The same report, stored", report_command(options), Path(home))
        full = measure("Extending it to full", report_command(options, depth="full"), Path(home))
    print_runs([*runs, first, stored, full])
    for manner, batch in (("one at a time", 1), (f"in batches of {_BATCH}", _BATCH)):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            seconds, tokens = pool.submit(_plain_transformers, batch).result()
        print(
            f"Plain transformers needs {seconds:.1f} s for {_PAIRS} pairs of {tokens} tokens, "
            f"{manner}. The first report takes {first.seconds / seconds:.2f} of that."
        )
    return None


def report_command(options: argparse.Namespace, **instead: object) -> list[str]:
    given = vars(options) | instead
    return [
        "report",
        options.name,
        f"--archive={given['archive']}",
        f"--as-of={options.as_of}",
        f"--depth={given.get('depth', 'quick')}",
        f"--seed={given['seed']}",
        *(f"--domain={domain}" for domain in options.domain),
        *(f"--alias={alias}" for alias in options.alias),
    ]


def _plain_transformers(size: int) -> tuple[float, int]:
    """With its imports and the model's loading, as the report has."""
    started = time.perf_counter()
    import torch
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(INFERENCE)
    kind = transformers.AutoModelForSequenceClassification
    model = kind.from_pretrained(INFERENCE, dtype=torch.float32).eval()
    for first in range(0, _PAIRS, size):
        numbers = range(first, min(first + size, _PAIRS))
        texts = ([text.format(n=n) for n in numbers] for text in (_PREMISE, _HYPOTHESIS))
        batch = tokenizer(*texts, padding=True, return_tensors="pt")
        with torch.inference_mode():
            model(**batch)
    return time.perf_counter() - started, batch["input_ids"].shape[1]
