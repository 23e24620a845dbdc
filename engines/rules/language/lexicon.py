"""The words and patterns that the rules use, loaded from a folder of data for each language."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGE = "en"
_REFERENCE = re.compile(r"\{([a-z_]+)\}")


@cache
def _folders() -> dict[str, Path]:
    files = sorted(Path(__file__).parent.glob("*/language.toml"))
    return {tomllib.loads(file.read_text("utf-8"))["code"]: file.parent for file in files}


@cache
def _entries(language: str) -> dict[str, Any]:
    files = sorted(_folders()[language].glob("*.toml"))
    return {k: v for file in files for k, v in tomllib.loads(file.read_text("utf-8")).items()}


def foreign_languages() -> list[str]:
    """The codes of the languages other than English that have a folder."""
    return [code for code in _folders() if code != LANGUAGE]


def is_english(language: str | None) -> bool:
    """A text too short to show its language is read as English."""
    return language in (LANGUAGE, None)


def is_readable(language: str | None) -> bool:
    return language is None or language in _folders()


def table(name: str, language: str = LANGUAGE) -> dict[str, Any]:
    return _entries(language)[name]


def phrase(name: str, language: str = LANGUAGE) -> str:
    return _entries(language)[name]


@cache
def words(name: str, language: str = LANGUAGE) -> frozenset[str]:
    """An entry that is a plain list of words, written with spaces between them."""
    return frozenset(_entries(language)[name].split())


@cache
def pattern(name: str, language: str = LANGUAGE) -> re.Pattern[str]:
    """An entry as an expression that matches whole words, in any letter case.

    A list, or a table's keys, are alternatives, and `{name}` stands for another entry.
    An apostrophe matches the curly one too.
    """
    return expression(f"{{{name}}}", language)


@cache
def expression(source: str, language: str) -> re.Pattern[str]:
    """The same, for a pattern that is a key or a value in a table."""
    source = _expanded(source, language).replace("'", "['’]")
    return re.compile(rf"(?:(?<!\w)|(?!\w))(?:{source})(?:(?!\w)|(?<!\w))", re.IGNORECASE)


def has(name: str, text: str, language: str = LANGUAGE) -> bool:
    return pattern(name, language).search(text) is not None


def _expanded(source: str, language: str) -> str:
    def entry(found: re.Match[str]) -> str:
        value = _entries(language)[found[1]]
        return f"(?:{_expanded('|'.join([value] if isinstance(value, str) else value), language)})"

    return _REFERENCE.sub(entry, source)
