"""Timed pieces of speech into a Page: turns, sentences, paragraphs, and the second of each."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from sources.lines import Line, join_lines, language_of
from sources.pages import Block, Medium, Page, Role
from sources.sentences import sentence_spans
from sources.speech.topics import topic_starts
from sources.web import UnreadablePage

MOST_SPEAKERS = 200

_STOP = re.compile(r"[.!?…](?!\w)|[。！？]")
_FULL_STOP_PAUSE = 0.7  # seconds
_LONGEST_SENTENCE = 40  # words, where the captions have no punctuation


@dataclass(frozen=True)
class Cue:
    """`speaker` is None if the last speaker carries on, and "" for a new one who isn't named."""

    start: float
    end: float
    text: str
    speaker: str | None = None


def read_cues(
    cues: Sequence[Cue], *, url: str, sha256: str, medium: Medium, language: str = ""
) -> Page:
    """Raises UnreadablePage. Captions with no punctuation are taken to be a machine's."""
    if len({cue.speaker for cue in cues if cue.speaker}) > MOST_SPEAKERS:
        raise UnreadablePage(f"It names more than the limit of {MOST_SPEAKERS} speakers.")
    said = " ".join(cue.text for cue in cues)
    is_bare = len(_STOP.findall(said)) < said.count(" ") / 100
    is_bare = is_bare and not _STOP.search(said[-2:])
    lines: list[Line] = []
    spoken: list[Cue] = []
    for speaker, turn in _turns(cues):
        heard = list(_punctuated(turn)) if is_bare else turn
        lines += [Line(text, Role.PARAGRAPH, attribution=speaker) for text in _paragraphs(heard)]
        spoken += heard
    text, blocks = join_lines(lines)
    return Page(
        url=url,
        sha256=sha256,
        title="",
        text=text,
        blocks=blocks,
        language=language_of(lines, language),
        medium=Medium.TRANSCRIPT if is_bare else medium,
        marks=tuple(_marks(spoken, text, blocks)),
    )


def _turns(cues: Sequence[Cue]) -> list[tuple[str, list[Cue]]]:
    turns: list[tuple[str, list[Cue]]] = []
    for cue in cues:
        if not turns or cue.speaker == "" or cue.speaker not in (None, turns[-1][0]):
            turns.append((cue.speaker or "", []))
        if cue.text:
            turns[-1][1].append(cue)
    return [(speaker, turn) for speaker, turn in turns if turn]


def _punctuated(turn: Sequence[Cue]) -> Iterator[Cue]:
    """A full stop at each pause, and wherever a sentence has run on too long."""
    words = 0
    for cue, following in zip(turn, [*turn[1:], None], strict=True):
        text = cue.text if words else cue.text[0].upper() + cue.text[1:]
        words += len(text.split())
        is_last = following is None or following.start - cue.end >= _FULL_STOP_PAUSE
        if is_last or words >= _LONGEST_SENTENCE:
            text, words = text if _STOP.match(text[-1]) else f"{text}.", 0
        yield replace(cue, text=text)


def _paragraphs(turn: Sequence[Cue]) -> list[str]:
    text = " ".join(cue.text for cue in turn)
    quiet = [0.0, *(max(cue.start - last.end, 0) for last, cue in pairwise(turn))]
    pauses = dict(zip(_offsets(turn), quiet, strict=True))
    spans = sentence_spans(text)
    starts = topic_starts(
        [text[span.start : span.end] for span in spans], [pauses.get(s.start, 0) for s in spans]
    )
    return [text[spans[a].start : spans[b - 1].end] for a, b in pairwise([*starts, len(spans)])]


def _marks(cues: Sequence[Cue], text: str, blocks: Sequence[Block]) -> Iterator[tuple[int, float]]:
    """Each block is an unbroken run of what was said, though private sentences may have gone."""
    said, offsets, at = " ".join(cue.text for cue in cues), _offsets(cues), 0
    for block in blocks:
        at = said.index(text[block.start : block.end], at)
        end = at + block.end - block.start
        for index in range(bisect_right(offsets, at) - 1, bisect_left(offsets, end)):
            yield block.start + max(offsets[index] - at, 0), round(cues[index].start, 3)
        at = end


def _offsets(cues: Sequence[Cue]) -> list[int]:
    """Where each begins once they are joined by spaces."""
    return [0, *accumulate(len(cue.text) + 1 for cue in cues[:-1])]
