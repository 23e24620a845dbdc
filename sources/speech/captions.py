"""The rows of captions into plain speech: no markup, sounds or repeats, and who says what."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sources.decoding import tidy
from sources.speech.transcripts import Cue
from sources.speech.words import RULES

_VOICE = re.compile(r"<v(?:\.[\w.-]{1,60})?\s([^<>\n]{1,120})>")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>\n]{0,200}>|<[\d:.]{5,14}>|\{\\[^{}\n]{0,200}\}")
_ASIDE = re.compile(r"\[[^\[\]]{0,120}\]|\([^()]{0,60}\)|[♪♫][^♪♫]{0,200}[♪♫]|[♪♫]")
_ARROWS = re.compile(r">>+ ?")
_DASH = re.compile(r"[-–—](?: |(?=[^\W\d]))")
_WORD = r"[^\W\d_a-zß-ÿ][\w.'’&-]{0,30}"
_NAME = rf"{_WORD}(?: (?:{_WORD}|\d\d?|d[aeiu]|v[ao]n|der|of|at|from)){{0,5}}"
_POST = r"(?:(?:,| [-–—]+) [^:.!?\[\]]{1,80}| \([^():]{1,80}\))?"
_LABEL = re.compile(rf"(?:({_NAME})({_POST}) ?:(?: |$)|\[({_NAME})({_POST})\]:? )")
_ENDED = re.compile(r"""[.!?…\])]["'”’» ]{0,2}$""")
_ROLLING = 0.1  # seconds within which a caption follows on from the one that it repeats


def spoken_cues(captions: Sequence[Cue]) -> list[Cue]:
    """Each caption's text is as it was written, in rows."""
    rows = list(_rows(captions))
    names = _speakers(rows)
    cues = []
    for row in rows:
        speaker, text = row.speaker, row.text
        if (label := _LABEL.match(text)) and _name(label) in names:
            post = label[2] or label[4] or ""
            name = _name(label)
            speaker = (name.title() if name.isupper() and " " in name else name) + post
            text = text[label.end() :]
        cues.append(replace(row, text=without_sounds(text), speaker=speaker))
    return cues


def without_sounds(text: str) -> str:
    return tidy(_ASIDE.sub(_if_spoken, text))


def _rows(captions: Sequence[Cue]) -> Iterator[Cue]:
    shown: list[tuple[str | None, str]] = []
    until = 0.0
    for caption in captions:
        rows = list(_split(caption.text))
        repeated = _overlap(shown, rows) if caption.start - until < _ROLLING else 0
        for speaker, text in rows[repeated:]:
            yield Cue(caption.start, caption.end, text, speaker)
        shown, until = rows, caption.end


def _overlap(shown: Sequence[object], rows: Sequence[object]) -> int:
    """Rolling captions open with the last rows of the caption before."""
    sizes = range(min(len(shown), len(rows), 4), 0, -1)
    return next((size for size in sizes if shown[-size:] == rows[:size]), 0)


def _split(caption: str) -> Iterator[tuple[str | None, str]]:
    """Each row, with its speaker if it opens a turn."""
    parts = _VOICE.split(caption)
    for voice, part in zip([None, *parts[1::2]], parts[::2], strict=True):
        speaker = voice and _plain(voice)
        for row in map(_plain, part.splitlines()):
            if (dash := _DASH.match(row)) and not row[dash.end()].islower():
                row, speaker = row[dash.end() :], speaker or ""
            for index, text in enumerate(_ARROWS.split(row)):
                speaker = speaker or ("" if index else speaker)
                if text := text.strip():
                    yield speaker, text
                    speaker = None


def _plain(row: str) -> str:
    # Python refuses to read a number of thousands of digits.
    return tidy(html.unescape(re.sub(r"&#\d{9,}", "", _MARKUP.sub("", row))))


def _speakers(rows: Sequence[Cue]) -> set[str]:
    """The labels that name speakers. A row may also open with "Note:", or in mid-sentence."""
    counts: Counter[str] = Counter()
    sure, likely, before = set[str](), set[str](), "."
    for row in rows:
        label = _LABEL.match(row.text)
        name = _name(label) if label else ""
        if name and not (RULES["not_a_speaker"].match(name) or RULES["sound"].search(name)):
            counts[name] += 1
            if row.speaker == "" or counts[name] > 1 or RULES["part"].match(name):
                sure.add(name)
            elif _ENDED.search(before):
                is_plain = label and label[1] and (" " in name or name.isupper() or label[2])
                (sure if is_plain else likely).add(name)
        before = row.text
    return sure | likely if sure or len(likely) > 1 else set()


def _name(label: re.Match[str]) -> str:
    return label[1] or label[3]


def _if_spoken(aside: re.Match[str]) -> str:
    """Round brackets may hold speech. A gap is left in sight, as the lost word may be "not"."""
    if RULES["unheard"].search(aside[0]):
        return aside[0]
    return aside[0] if aside[0][0] == "(" and not RULES["sound"].search(aside[0]) else " "
