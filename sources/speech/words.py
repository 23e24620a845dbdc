"""The word lists in words.toml."""

from pathlib import Path

from sources.wordlists import load, patterns

_DATA = load(Path(__file__).with_name("words.toml"))

COMMON = frozenset(_DATA["common"].split())
RULES = patterns(_DATA["patterns"])
