"""Dropping sentences about a person's family, health, home or whereabouts."""

import re
import threading
from dataclasses import dataclass
from functools import cache

from sources.sentences import sentence_spans
from sources.wordlists import DATA, expand, load

_REACH = 200  # characters on either side of a cue that a rule may look at
_compiling = threading.Lock()


@dataclass(frozen=True)
class _Language:
    """`cue` is a quick look, which spares most text the full rules."""

    cue: re.Pattern[str]
    private: re.Pattern[str]
    harmless: re.Pattern[str]

    def tells_of_private_life(self, sentence: str) -> bool:
        seen_to = -1
        for cue in self.cue.finditer(sentence.lower()):
            if cue.start() > seen_to:
                seen_to = cue.start() + _REACH
                nearby = sentence[max(cue.start() - _REACH, 0) : seen_to + _REACH]
                if self.private.search(self.harmless.sub("…", nearby)):
                    return True
        return False


def drop_private(text: str) -> str:
    """The text without its private-life sentences. Other text is returned as it came."""
    return " ".join(public_parts(text))


def public_parts(text: str) -> list[str]:
    """The unbroken stretches that are left between private-life sentences.

    Every language's rules apply to all text, since a page may quote another language.
    """
    lower = text.lower()
    languages = [language for language in _languages() if language.cue.search(lower)]
    parts, start = [], 0
    for span in sentence_spans(text) if languages else ():
        sentence = text[span.start : span.end]
        if any(language.tells_of_private_life(sentence) for language in languages):
            parts.append(text[start : span.start])
            start = span.end
    if not parts:
        return [text] if text else []
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]


def _languages() -> list[_Language]:
    with _compiling:  # or each of many threads would compile them all
        return _compiled()


@cache
def _compiled() -> list[_Language]:
    languages = []
    for path in sorted(DATA.glob("private_*.toml")):
        data = load(path)
        rules = expand(data["patterns"])
        languages.append(
            _Language(
                cue=re.compile(rf"\b{_any_of(data['cues'].split())}"),
                private=re.compile(rules["private"], re.IGNORECASE),
                harmless=re.compile(rules["harmless"], re.IGNORECASE),
            )
        )
    return languages


def _any_of(words: list[str]) -> str:
    """Grouped by first letter, which is several times quicker to search than a flat choice."""
    initials = sorted({word[0] for word in words})
    groups = (f"{a}(?:{'|'.join(w[1:] for w in words if w[0] == a)})" for a in initials)
    return f"(?:{'|'.join(groups)})"
