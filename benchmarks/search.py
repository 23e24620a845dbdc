"""How often the passage that settles a claim is among those that the local engine reads.

A key is JSON with the subject's `name`, `aliases`, `domains` and `as_of`, and `claims` that each
have a `url`, a `quote`, a `due` date and `evidence`, a list of `url` and `quote`.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from engines.interface import Question
from engines.local import research
from engines.local.engine import LocalEngine
from engines.search.index import SentenceIndex
from engines.search.passages import find_passages
from method.subjects import Profile
from sources.archive import open_archive


def add_arguments(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--key", nargs=2, action="append", default=[], type=Path, metavar=("KEY.json", "ARCHIVE")
    )


def run(options: argparse.Namespace) -> None:
    if not options.key:
        print("Not run: it needs --key.")
        return
    engine = LocalEngine()
    print(f"| Subject | Claims | In the first 8 | In the first {research.SIFTED} | Read closely |")
    print("|---|---|---|---|---|")
    for path, archive in options.key:
        key = json.loads(path.read_bytes())
        counts = Counter(_stages(engine, key, archive))
        shares = (counts[stage] / counts["all"] for stage in ("first", "sifted", "read"))
        print(f"| {key['name']} | {counts['all']} | {' | '.join(f'{s:.0%}' for s in shares)} |")


def _stages(engine: LocalEngine, key: dict[str, Any], archive: Path) -> Iterator[str]:
    """For each claim that has evidence and is found, each stage that its evidence reaches."""
    as_of = date.fromisoformat(key["as_of"])
    subject = Profile(key["name"], aliases=tuple(key["aliases"]), domains=tuple(key["domains"]))
    pages = {p.url: p for p in open_archive(archive).pages(None) if p.is_out_by(as_of)}
    index = SentenceIndex(tuple(pages.values()))
    for row in (row for row in key["claims"] if row.get("evidence")):
        page = pages[row["url"]]
        said = engine.read_statements(page, subject, as_of=as_of)
        said = [each for each in said if each.terms and _overlap(each.quote, row["quote"])]
        best = max(said, key=lambda each: str(each.due) == str(row["due"]), default=None)
        if not (best and best.terms and best.kind):
            continue
        asked = (best.quote, best.restatement, best.kind, best.due, as_of)
        question = Question(subject, page.url, page.title, page.published, *asked)
        hits = find_passages(question, best.terms, page, index, limit=research.SIFTED)
        found = [(hit.page.url, hit.sentence.text) for hit in hits]
        read, _ = research.shortlist(engine.judges, question, best.terms, page, index)
        stages = {"first": found[:8], "sifted": found, "read": [(p.url, p.quote) for p in read]}
        yield "all"
        for stage, passages in stages.items():
            pairs = ((e, url, text) for e in row["evidence"] for url, text in passages)
            if any(e["url"] == url and _overlap(e["quote"], text) for e, url, text in pairs):
                yield stage


def _overlap(one: str, other: str) -> bool:
    shorter, longer = sorted((re.sub(r"\W", "", text).lower() for text in (one, other)), key=len)
    return len(shorter) > 12 and shorter in longer
