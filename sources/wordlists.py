"""Loading the word lists and patterns that are kept in TOML files."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent / "data"

_REFERENCE = re.compile(r"\{([a-z_]+)\}")


def load(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8-sig"))


def patterns(table: Mapping[str, str | list[str]]) -> dict[str, re.Pattern[str]]:
    """Compile each entry of a table. Letter case is ignored, except inside `(?-i:...)`."""
    return {name: re.compile(source, re.IGNORECASE) for name, source in expand(table).items()}


def expand(table: Mapping[str, str | list[str]]) -> dict[str, str]:
    """Each entry as one regular expression.

    A list is a choice among its members, and `{name}` stands for an earlier entry.
    """
    sources: dict[str, str] = {}
    for name, entry in table.items():
        source = entry if isinstance(entry, str) else "|".join(entry)
        sources[name] = "(?:" + _REFERENCE.sub(lambda found: sources[found[1]], source) + ")"
    return sources
