"""How long official files take to import, as whole commands on a fresh database."""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import measure


def add_arguments(parser: argparse._ActionsContainer) -> None:
    pair = ("SOURCE", "FILE")
    parser.add_argument("--records", nargs=2, action="append", metavar=pair, help="(repeatable)")


def run(options: argparse.Namespace) -> None:
    if not options.records:
        print("Not run: it needs --records.")
        return
    print("| File | Companies | Observations | Wall time | Peak memory |\n|---|---|---|---|---|")
    with TemporaryDirectory() as home:
        measure("Making the database", ["migrate"], Path(home))
        for source, path in options.records:
            timed = measure(Path(path).name, ["import_records", source, path, "--json"], Path(home))
            [result] = json.loads(timed.printed)["data_sets"]
            counts = f"{result['companies']:,} | {result['observations']:,}"
            used = f"{timed.seconds:.1f} s | {timed.peak_bytes / 1e9:.2f} GB"
            print(f"| {timed.label} | {counts} | {used} |")
