"""The examples, as they are written in their files."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from engines.local.readers import Text

FOLDER = Path(__file__).parent / "examples"
_MARKED = re.compile(r"([<\[]|\{[=>+-]?)([^<>\[\]{}]*)[>\]}]")
_MARKS = {"<": "thing", "[": "when", "{": "figure", "{+": "floor", "{-": "ceiling"}
_MARKS |= {"{=": "recorded", "{>": "forecast"}
_HELD_OUT = 12  # one claim or statement in so many


@dataclass(frozen=True)
class Example:
    label: str
    text: Text
    marks: tuple[tuple[int, int, str], ...]

    def words(self, *marks: str) -> str:
        """The first span that has one of these marks."""
        return next((self.text.sentence[a:b] for a, b, mark in self.marks if mark in marks), "")

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.text.sentence.encode()) % _HELD_OUT == 0


@dataclass(frozen=True)
class Case:
    file: str
    claim: Example
    passages: list[Example]

    @property
    def figure(self) -> str:
        return self.claim.words("figure", "floor", "ceiling")


def parse(line: str) -> Example:
    label, _, rest = line.removeprefix("@ ").partition(" | ")
    context, _, marked = rest.rpartition(" || ")
    sentence, marks, at = "", [], 0
    for found in _MARKED.finditer(marked):
        sentence += marked[at : found.start()]
        marks.append((len(sentence), len(sentence) + len(found[2]), _MARKS[found[1]]))
        sentence, at = sentence + found[2], found.end()
    text = Text(sentence + marked[at:], _MARKED.sub(r"\2", context))
    return Example(label, text, tuple(marks))


def statements(kind: str = "statements") -> list[Example]:
    return [parse(line) for _, line in _lines(kind)]


def cases(kind: str) -> list[Case]:
    found: list[Case] = []
    for file, line in _lines(kind):
        if line.startswith("@ "):
            found.append(Case(file, parse(line), []))
        else:
            found[-1].passages.append(parse(line))
    return found


def _lines(kind: str) -> Iterator[tuple[str, str]]:
    for file in sorted(FOLDER.glob(f"{kind}-*.txt")):
        for line in file.read_text("utf-8").splitlines():
            if line.strip() and not line.startswith("#"):
                yield file.name, line
