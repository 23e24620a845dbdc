"""What an address says about the page behind it, by the lists in data/links.toml."""

from pathlib import Path

from sources.wordlists import load, patterns

LINKS = patterns(load(Path(__file__).parent / "data" / "links.toml"))
