"""Finding the subject's names in a text, and the patterns that tell of speakers."""

import re
from functools import cache, lru_cache
from pathlib import Path

from method.subjects import Profile
from sources.wordlists import expand, load

FIRM, ONE_WORD = "\ue000", "\ue001"

_SOURCES = expand(load(Path(__file__).with_name("speakers.toml")))


@cache
def rule(name: str) -> re.Pattern[str]:
    """An entry of speakers.toml. Most are only parts of others, so each compiles on first use."""
    return re.compile(_SOURCES[name], re.IGNORECASE)


def mask(text: str, subject: Profile) -> str:
    """The text, at the same length, with each mention of the subject filled in by one mark.

    A one-word name gets a mark of its own, as it may also be a product or an ordinary word.
    """

    def fill(found: re.Match[str]) -> str:
        if _is_part_of_longer_name(text, found):
            return found[0]
        return (FIRM if " " in found[0] else ONE_WORD) * len(found[0])

    return mentions(subject).sub(fill, re.sub(f"[{FIRM}{ONE_WORD}]", "?", text))


@lru_cache(maxsize=32)
def mentions(subject: Profile) -> re.Pattern[str]:
    names = {" ".join(name.split()) for name in subject.names if name.strip()}
    forms = [_form(name) for name in sorted(names, key=lambda name: (-len(name), name))]
    any_name = "|".join(forms) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{any_name})(?!\w)(?i:,? {_SOURCES['legal_form']})?")


def _form(name: str) -> str:
    def escaped(spelling: str) -> str:
        return re.sub("['’]", "['’]", re.escape(spelling))

    if " " in name:
        return f"(?i:{escaped(name)})"
    return "|".join(map(escaped, sorted({name, name.upper(), name[0].upper() + name[1:]})))


def _is_part_of_longer_name(text: str, found: re.Match[str]) -> bool:
    """As in "Acme Users Group" or "the New Acme", but not "Acme Chief Executive"."""
    after = text[found.end() : found.end() + 40]
    if after[:1] == " " and after[1:2].isupper():
        return not (rule("title").match(after, 1) or rule("opener").match(after, 1))
    before = text[max(found.start() - 40, 0) : found.start()]
    earlier = re.search(r"[a-z] ([A-Z][a-z]+) $", before)
    return bool(earlier and not rule("opener").match(earlier[1]))
