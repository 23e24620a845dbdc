"""The names of countries, by their ISO 3166 alpha-3 codes."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from babel import Locale
from babel.core import get_global

from sources.wordlists import load

LANGUAGES = ("en", "fr", "de")
_DATA = load(Path(__file__).with_name("names.toml"))
INITIALS: Mapping[str, str] = _DATA["initials"]
SHARED: dict[str, str] = _DATA["shared"]
CLEARING = frozenset(_DATA["clearing"].split())
TRADING = frozenset(_DATA["trading"].split())


def plain(text: str) -> str:
    """With CO₂ as CO2, and one kind of apostrophe, hyphen and space."""
    folded = unicodedata.normalize("NFKC", text).replace("\N{SOFT HYPHEN}", "")
    return " ".join(folded.replace("’", "'").replace("‐", "-").replace("–", "-").split())


def name_of(code: str) -> str:
    """In English. Empty for a code that is no country's."""
    return Locale("en").territories.get(_regions().get(code, ""), "")


@cache
def codes_by_name() -> Mapping[str, str]:
    """The names are in lower case."""
    named = {
        name: code
        for language in LANGUAGES
        for code, region in _regions().items()
        if (name := Locale(language).territories.get(region))
    }
    named |= {name: code for code, names in _DATA["other"].items() for name in names.split(", ")}
    return {plain(name).lower().replace("&", "and"): code for name, code in named.items()} | SHARED


@cache
def _regions() -> dict[str, str]:
    aliases = get_global("territory_aliases")
    return {
        code: regions[0]
        for code, regions in aliases.items()
        if len(code) == 3 and code.isalpha() and len(regions) == 1 and code not in _DATA["former"]
    } | _DATA["codes"]
