"""What is known of the labelled sets: the bundled one, and public ones."""

import tomllib
from collections.abc import Iterable
from pathlib import Path

from quality.evaluating.rows import Case, Labeller

DATA = Path(__file__).with_name("data")
BUNDLED = DATA / "fictional-suite.jsonl"
PUBLIC: dict[str, dict[str, str]] = tomllib.loads((DATA / "suites.toml").read_text("utf-8"))


def labeller_of(cases: Iterable[Case]) -> Labeller | None:
    """A set is people's only if every label is. One label by a model makes it model-labelled."""
    found = {
        case.labelled_by or (Labeller.PEOPLE if case.suite in PUBLIC else None)
        for case in cases
        if case.label
    }
    if Labeller.MODEL in found:
        return Labeller.MODEL
    return Labeller.PEOPLE if found == {Labeller.PEOPLE} else None
