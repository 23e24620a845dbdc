"""Cutting a page into parts that a model can read well, with the subject's sentences numbered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from engines.hosted.pointing import Line
from engines.rules.language.sentences import block_dates
from engines.speakers import Speech, speech_of
from method.quotes import LONGEST_QUOTE
from method.subjects import Profile
from sources.pages import Block, Page, Role
from sources.sentences import sentence_spans

_MOST_SENTENCES = 50
_MOST_CHARACTERS = 9000
_OPENING, _BEFORE, _AFTER = 4, 6, 2  # sentences of context
_LONGEST_LABEL = 300


@dataclass(frozen=True)
class Piece(Line):
    speaker: str | None  # None for what may not be quoted as the subject's


@dataclass(frozen=True)
class Part:
    """`numbered` may be pointed at. `shown` has those and their context, in the page's order."""

    numbered: Sequence[Piece]
    shown: Sequence[Piece]

    def blocks(self) -> list[dict[str, object]]:
        numbers = {piece.start: n for n, piece in enumerate(self.numbered, start=1)}
        return [
            {
                "role": block.role,
                **surroundings(block),
                "sentences": [
                    {"n": numbers.get(piece.start), "text": piece.text[:LONGEST_QUOTE]}
                    for piece in pieces
                ],
            }
            for block, pieces in groupby(self.shown, key=lambda piece: piece.block)
        ]

    def text(self) -> str:
        """All of the page that the model is shown."""
        blocks = dict.fromkeys(piece.block for piece in self.shown)
        above = dict.fromkeys(text for block in blocks for text in (*block.headings, block.lead_in))
        return "\n".join((self.shown[0].page.title, *above, *(p.text for p in self.shown)))


def surroundings(block: Block) -> dict[str, object]:
    return {
        "under": [heading[:_LONGEST_LABEL] for heading in block.headings],
        "lead_in": block.lead_in[-_LONGEST_LABEL:],
        "attribution": block.attribution[:_LONGEST_LABEL],
    }


def parts_of(page: Page, subject: Profile) -> list[Part]:
    """Later notices are read apart, so that no restatement of the first text can draw on them."""
    pieces = list(_pieces(page, subject))
    first = [piece for piece in pieces if not page.published or piece.dated == page.published]
    later = [piece for piece in pieces if page.published and piece.dated != page.published]
    return [*_cut(first), *_cut(later)]


def _cut(pieces: Sequence[Piece]) -> Iterator[Part]:
    numbered: list[int] = []
    shown: set[int] = set()
    size = 0
    for at in (at for at, piece in enumerate(pieces) if piece.speaker is not None):
        if len(numbered) == _MOST_SENTENCES or size > _MOST_CHARACTERS:
            yield Part([pieces[i] for i in numbered], [pieces[i] for i in sorted(shown)])
            numbered, shown, size = [], set(), 0
        near = {*range(_OPENING), *range(max(at - _BEFORE, 0), at + _AFTER + 1)}
        new = {i for i in near - shown if i < len(pieces)}
        size += sum(min(len(pieces[i].text), LONGEST_QUOTE) for i in new)
        shown |= new
        numbered.append(at)
    if numbered:
        yield Part([pieces[i] for i in numbered], [pieces[i] for i in sorted(shown)])


def _pieces(page: Page, subject: Profile) -> Iterator[Piece]:
    spoken: dict[Block, list[Speech]] = {}
    for speech in speech_of(page, subject):
        spoken.setdefault(speech.block, []).append(speech)
    for block, dated in block_dates(page).items():
        if block.role is Role.CODE:
            continue
        for start, end, speaker in _stretches(block, spoken.get(block, [])):
            for span in sentence_spans(page.text[start:end]):
                whose = speaker if span.end - span.start <= LONGEST_QUOTE else None
                yield Piece(page, block, start + span.start, start + span.end, dated, whose)


def _stretches(block: Block, spoken: Sequence[Speech]) -> Iterator[tuple[int, int, str | None]]:
    at = block.start
    for speech in spoken:
        yield at, speech.start, None
        yield speech.start, speech.end, speech.speaker
        at = speech.end
    yield at, block.end, None
