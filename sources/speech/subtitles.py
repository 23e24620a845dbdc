"""SubRip (SRT) and WebVTT files into a Page."""

import hashlib
import re
from collections.abc import Iterator

from sources.decoding import decode_page
from sources.pages import Medium, Page
from sources.speech.captions import spoken_cues
from sources.speech.transcripts import Cue, read_cues
from sources.web import UnreadablePage

MOST_CAPTIONS = 50_000

_TIME = r"(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,:](\d{1,6}))?"
_TIMING = re.compile(rf"[ \t]*{_TIME}[ \t]*[-–—]{{1,3}} ?>[ \t]*{_TIME}")
_OPENING = re.compile(rf"WEBVTT(?!\S)|(?:\d{{1,9}}\s{{1,20}}+)?{_TIMING.pattern}")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?!\S)")
_LANGUAGE = re.compile(r"^Language: *([\w-]+)", re.MULTILINE)
_WORD_TIMES = re.compile(r"<[\d:.]{9,12}><c>")  # as in the captions that YouTube generates


def is_subtitles(text: str) -> bool:
    return bool(_OPENING.match(text[:2000].replace("\ufeff", "").lstrip()))


def read_subtitles(raw: bytes, *, url: str, charset: str | None = None) -> Page:
    """Raises UnreadablePage."""
    text = re.sub(r"\r\r?\n|\r", "\n", decode_page(raw, charset).replace("\ufeff", ""))
    captions = sorted(_captions(text), key=lambda caption: caption.start)
    if not captions:
        raise UnreadablePage("It is a subtitle file with no timed captions in it.")
    declared = _LANGUAGE.search(text[:200])
    return read_cues(
        spoken_cues(captions),
        url=url,
        sha256=hashlib.sha256(raw).hexdigest(),
        medium=Medium.TRANSCRIPT if _WORD_TIMES.search(text) else Medium.SUBTITLES,
        language=declared[1] if declared else "",
    )


def _captions(text: str) -> Iterator[Cue]:
    rows = text.split("\n")
    timings = [(at, found) for at, row in enumerate(rows) if (found := _TIMING.match(row))]
    if len(timings) > MOST_CAPTIONS:
        raise UnreadablePage(f"It has more than the limit of {MOST_CAPTIONS:,} captions.")
    is_vtt = text.lstrip().startswith("WEBVTT")
    ends = [*(at for at, _ in timings[1:]), len(rows)]
    for (at, timing), end in zip(timings, ends, strict=False):
        body = rows[at + 1 : end]
        if end < len(rows):
            body = _without_identifier(body, is_vtt)
        times = timing.groups(default="0")
        yield Cue(_seconds(*times[:4]), _seconds(*times[4:]), "\n".join(_without_notes(body)))


def _without_identifier(body: list[str], is_vtt: bool) -> list[str]:
    """The row above the next caption's times is its number or, in WebVTT, any name."""
    filled = [at for at, row in enumerate(body) if row.strip()]
    if not filled:
        return []
    last = filled[-1]
    is_apart, is_above = last > 0 and not body[last - 1].strip(), last == len(body) - 1
    if is_vtt:
        return body[:last] if is_apart and is_above else body
    is_number = body[last].strip().isdecimal() and len(filled) > 1
    return body[:last] if is_number or (is_above and body[last].strip().isdecimal()) else body


def _without_notes(body: list[str]) -> Iterator[str]:
    for at, row in enumerate(body):
        if at and not body[at - 1].strip() and _NOT_A_CUE.match(row):
            return
        yield row


def _seconds(hours: str, minutes: str, seconds: str, fraction: str) -> float:
    return int(hours) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}")
