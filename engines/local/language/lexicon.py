"""The words and patterns that the rules use, loaded from the data files beside this module."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGE = "en"
_REFERENCE = re.compile(r"\{([a-z_]+)\}")


@cache
def _entries() -> dict[str, Any]:
    files = sorted(Path(__file__).with_name("english").glob("*.toml"))
    return {k: v for file in files for k, v in tomllib.loads(file.read_text("utf-8")).items()}


def table(name: str) -> dict[str, Any]:
    return _entries()[name]


@cache
def words(name: str) -> frozenset[str]:
    """An entry that is a plain list of words, written with spaces between them."""
    return frozenset(_entries()[name].split())


@cache
def pattern(name: str) -> re.Pattern[str]:
    """An entry as an expression that matches whole words, in any letter case.

    A list, or a table's keys, are alternatives, and `{name}` stands for another entry.
    An apostrophe matches the curly one too.
    """
    source = _source(name).replace("'", "['’]")
    return re.compile(rf"(?:(?<!\w)|(?!\w)){source}(?:(?!\w)|(?<!\w))", re.IGNORECASE)


def has(name: str, text: str) -> bool:
    return pattern(name).search(text) is not None


def _source(name: str) -> str:
    entry = _entries()[name]
    source = "|".join([entry] if isinstance(entry, str) else entry)
    return "(?:" + _REFERENCE.sub(lambda found: _source(found[1]), source) + ")"
