"""Spotting names in a sentence: the subject's, and other people's and things'."""

import re
from functools import lru_cache

from engines.rules.language import verbs
from engines.rules.language.lexicon import has, words
from method.subjects import Profile

_WORD = re.compile(r"[^\W\d_][\w+]*")


@lru_cache(maxsize=64)
def subject_pattern(subject: Profile) -> re.Pattern[str]:
    """Any of the subject's names, longest first. A one-word name must keep its capital."""
    names = {re.sub(r"^[Tt]he ", "", name) for name in subject.names}
    forms = [
        ("(?i:{})" if " " in name else "{}").format(re.sub("['’]", "['’]", re.escape(name)))
        for name in sorted(names, key=lambda name: (-len(name), name))
    ]
    return re.compile(rf"(?<!\w)(?:[Tt]he (?=[A-Z]\w+ [A-Z]))?(?:{'|'.join(forms)})(?!\w)")


def mentions_subject(text: str, subject: Profile) -> bool:
    return subject_pattern(subject).search(text) is not None


def proper_names(text: str) -> list[str]:
    """Capitalised words that are not just an ordinary word opening a sentence, or a month."""
    names = []
    for found in _WORD.finditer(text):
        word = found.group()
        if word.islower() or word.lower() in words("stop_words") or has("calendar_word", word):
            continue
        before = text[: found.start()].rstrip(" \"“'‘(")
        opens = not before or before[-1] in ".!?:|–—"
        if not (opens and word.istitle() and verbs.is_known(word)):
            names.append(word)
    return names
