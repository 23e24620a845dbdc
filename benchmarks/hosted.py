"""How far the hosted engine's calls overlap, with a stand-in model that takes a second each."""

import argparse
import tempfile
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from benchmarks.commands import measure
from benchmarks.reports import report_command
from tests.support.archives import DOMAIN, NAME, own, paper, write_archive
from tests.support.chat import serve_model
from tests.support.internet import Internet


def run(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive = f"--archive={_small_archive(Path(folder))}"
        print("Small archive:", _hosted_run(["report", NAME, f"--domain={DOMAIN}", archive]))
    if options.archive:
        print("Given archive:", _hosted_run(report_command(options)))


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
    with tempfile.TemporaryDirectory() as home, Internet() as server:
        arguments = [*report, "--depth=standard"]
        model = serve_model(server, delay=1)
        measure("Making the database", ["migrate"], Path(home))
        timed = measure("Hosted report", arguments, Path(home), RELIABILITY_MODEL=model)
    calls = len(server.requests)
    return (
        f"a standard report with a one-second model took {timed.seconds:.1f} s for {calls} calls, "
        f"or 1/{calls / timed.seconds:.1f} of their sum. {timed.claims} claims were checked, at "
        f"{calls / max(timed.claims, 1):.1f} calls each."
    )
