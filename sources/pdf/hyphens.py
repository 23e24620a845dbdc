"""Joining a paragraph's lines: a hyphen at a line's end may be the typesetter's or the word's."""

import re
from collections.abc import Iterable

from sources.wordlists import DATA, load

_LISTS = {
    language: {name: set(words.split()) for name, words in lists.items()}
    for language, lists in load(DATA / "documents.toml")["hyphens"].items()
}
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W_]+(?:-[^\W_]+)*)-$")
_LONGEST_WORD = 60


class Hyphens:
    """How the document spells a word elsewhere counts first, and then the language's habits."""

    def __init__(self, lines: Iterable[str], language: str | None) -> None:
        self._language, self._lists = language, _LISTS.get(language or "", {})
        self._words: set[str] = set()
        broken = False
        for line in lines:
            words = _WORD.findall(line.lower())[broken:]
            broken = line.endswith(("-", "\xad"))
            self._words.update(words[: len(words) - broken])

    def ending(self, line: str, following: str) -> str:
        """The line as it stands before the next: with a space, with its hyphen or without."""
        if line.endswith("\xad"):
            return line[:-1]
        if not (broken := _BROKEN.search(line[-_LONGEST_WORD:])):
            return line if re.search(r"\S[–—/]$", line[-2:]) else f"{line} "
        head, rest = broken[1], _WORD.match(following)
        if not rest or not head[-1].isalpha() or (rest[0][0].isupper() and not head.isupper()):
            return line
        head, tail = head.lower(), rest[0].lower()
        if f"{head}-{tail}" in self._words:
            return line
        if head + tail in self._words:
            return line[:-1]
        last, first = head.rpartition("-")[2], tail.partition("-")[0]
        if self._is_word(last + first):
            return line[:-1]
        if self._listed("conjunctions", tail):
            return f"{line} "  # as in "short- and long-term"
        is_acronym = broken[1].isupper() and rest[0].islower()
        return line if is_acronym or self._is_compound(last, first) else line[:-1]

    def _is_compound(self, head: str, tail: str) -> bool:
        if self._listed("before", head) or self._listed("after", tail):
            return True
        return self._language == "en" and all(
            self._listed("small", half) or (len(half) > 2 and self._is_word(half))
            for half in (head, tail)
        )

    def _is_word(self, word: str) -> bool:
        if word in self._words or self._listed("solid", word):
            return True
        if self._language != "en":
            return False
        from lemminflect import getAllLemmas

        return bool(getAllLemmas(word))

    def _listed(self, name: str, word: str) -> bool:
        return word in self._lists.get(name, ())
