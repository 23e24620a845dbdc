"""A company's name, taken apart into the words that identify it and its legal forms."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from subjects.names import name_key

_RULES = tomllib.loads((Path(__file__).parent / "data" / "company_names.toml").read_text("utf-8"))
_FORMS = {each: form for form, others in _RULES["forms"].items() for each in (form, *others)}
_MOST_PARTS = 6  # of one form, as in "S.A.B. de C.V."
_INITIALS = re.compile(r"\b([^\W_]{1,2}) ?& ?([^\W_])\b")

GROUPS: tuple[str, ...] = tuple(_RULES["groups"])
DESCRIPTORS = frozenset(_RULES["descriptors"]) | frozenset(GROUPS)


@dataclass(frozen=True)
class CompanyName:
    words: tuple[str, ...]
    forms: frozenset[str]

    @property
    def key(self) -> str:
        return "".join(self.words)


def company_key(name: str) -> str:
    """What spellings of one name share: no accents, punctuation, spaces, case or legal form."""
    return read_name(name).key


def read_name(name: str) -> CompanyName:
    """What follows a legal form and a comma, such as an address, is no part of the name."""
    words: list[str] = []
    forms: set[str] = set()
    for part in _INITIALS.sub(r"\1and\2", name_key(name)).split(","):
        more = [word for word in re.findall(r"[^\W_]+", part) if word not in _RULES["fillers"]]
        longer, found = _without_forms(words + more)
        if forms and longer != words and not _names_a_part(part, more):
            break
        words, forms = longer, found | (forms if longer == words else set())
    if len(words) > 1 and words[0] in _RULES["leading"]:
        forms.add(_FORMS[words.pop(0)])
    return CompanyName(tuple(words or name_key(name).split()), frozenset(forms))


def _names_a_part(text: str, words: list[str]) -> bool:
    """As "Ltd. Leeds Branch" and "(Asia) Ltd" do. A part must not pass for the whole company."""
    is_form = bool(words) and (words[0] in _FORMS or words[-1] in _FORMS)
    return is_form or "(" in text or any(word in _RULES["parts"] for word in words)


def _without_forms(words: list[str]) -> tuple[list[str], set[str]]:
    for size in range(min(_MOST_PARTS, len(words) - 1), 0, -1):
        if form := _FORMS.get("".join(words[-size:])):
            rest, forms = _without_forms(words[:-size])
            return rest, forms | {form}
    return words, set()
