"""The site's speed with 1,000 subjects and with 100, its page cache, and its memory.

It fills databases with fictional rows, and asks `reliability serve` for pages over loopback.
"""

import argparse
from pathlib import Path


def add_arguments(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--postgres", metavar="URL", help="measure there too, as a role that may create databases"
    )
    parser.add_argument("--keep", metavar="FOLDER", type=Path, help="keep and reuse the databases")
    parser.add_argument("--matching", metavar="PATTERN", default="", help="only these addresses")


def run(options: argparse.Namespace) -> None:
    # The server loads this package for its settings, and the clients would count in its memory.
    from benchmarks.site.measuring import measure

    measure(postgres=options.postgres, keep=options.keep, matching=options.matching)
