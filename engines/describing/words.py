"""The word lists, one file a language."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from method.quotes import fold
from method.topics import ClaimType, Theme
from sources.wordlists import load

_FOLDER = Path(__file__).parent
_FALLBACK = "en"


@dataclass(frozen=True)
class Words:
    types: Mapping[ClaimType, re.Pattern[str]]
    themes: Mapping[Theme, re.Pattern[str]]
    searches: Mapping[ClaimType, str]
    method: re.Pattern[str]


@cache
def words_of(language: str | None) -> Words:
    files = {path.stem: path for path in _FOLDER.glob("*.toml")}
    data = load(files.get(language or "", files[_FALLBACK]))
    return Words(
        types={ClaimType[name.upper()]: _any_of(text) for name, text in data["types"].items()},
        themes={Theme[name.upper()]: _any_of(text) for name, text in data["themes"].items()},
        searches={ClaimType[name.upper()]: text for name, text in data["searches"].items()},
        method=_any_of(data["method"]),
    )


def plain(text: str) -> str:
    """As the lists expect it."""
    return fold(text).lower()


def _any_of(listed: str) -> re.Pattern[str]:
    """Entries are parted by commas. A star stands for the rest of a word, at either end."""
    entries = (re.escape(plain(entry).strip()) for entry in listed.split(","))
    choice = "|".join(entry.replace(r"\*", r"\w{0,30}") for entry in entries if entry)
    return re.compile(rf"(?<!\w)(?:{choice})(?!\w)")
