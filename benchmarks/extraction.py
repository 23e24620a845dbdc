"""How well the local engine picks out statements, against a file of labelled sentences.

Each row has a `text` and a `label`, and is read as a page of its own by the subject. It counts as
picked if it gives a checkable statement or, with --plans, a dated promise or prediction.
"""

import argparse
import json
import os
from collections import Counter
from datetime import date
from pathlib import Path

from engines.local.engine import LocalEngine
from method.statements import CHECKABLE
from method.subjects import Profile
from sources.pages import Block, Page, Role

_SUBJECT = Profile("The speaker", domains=("speaker.example",))
_SAID_ON = date(2020, 1, 1)  # the rows have no dates


def add_arguments(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--sentences", type=Path, metavar="FILE.jsonl")
    parser.add_argument("--wanted", nargs="+", metavar="LABEL", help="what should be picked")
    parser.add_argument("--plans", action="store_true", help="pick only dated plans")


def run(options: argparse.Namespace) -> None:
    if not (options.sentences and options.wanted):
        print("Not run: it needs --sentences and --wanted.")
        return
    lines = options.sentences.read_bytes().splitlines()
    rows = [json.loads(line) for line in lines if line.strip()]
    if unknown := set(options.wanted) - {row["label"] for row in rows}:
        raise SystemExit(f"Error: no row has the label {min(unknown)}.")
    folder = os.environ.get("RELIABILITY_MODELS_DIR")
    engine = LocalEngine(models_dir=Path(folder) if folder else None)
    counts = Counter(
        (row["label"] in options.wanted, _is_picked(engine, row["text"], plans=options.plans))
        for row in rows
    )
    hits, missed, extra = counts[True, True], counts[True, False], counts[False, True]
    print(
        f"rows={len(rows)} precision={hits / max(hits + extra, 1):.3f} "
        f"recall={hits / (hits + missed):.3f} accuracy={1 - (missed + extra) / len(rows):.3f}"
    )


def _is_picked(engine: LocalEngine, sentence: str, *, plans: bool) -> bool:
    text = " ".join(sentence.split())
    block = Block(0, len(text), Role.PARAGRAPH)
    page = Page("https://speaker.example/", "", "", text, (block,), _SAID_ON, language="en")
    said = engine.read_statements(page, _SUBJECT, as_of=_SAID_ON)
    return any(each.status in CHECKABLE and (each.due or not plans) for each in said)
