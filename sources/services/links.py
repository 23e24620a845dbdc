"""What an address says about the page behind it, by the lists in links.toml."""

from sources.wordlists import DATA, load, patterns

LINKS = patterns(load(DATA / "links.toml"))
