"""A recording into a Page, by way of a model that hears it."""

import hashlib
import zlib
from collections.abc import Iterator, Sequence
from typing import BinaryIO, Protocol

from sources.decoding import tidy
from sources.pages import Medium, Page
from sources.speech.audio import Clip, clips_of
from sources.speech.captions import without_sounds
from sources.speech.recordings import check_recording_size
from sources.speech.transcripts import Cue, read_cues
from sources.speech.words import RULES
from sources.web import UnreadablePage

NO_SPEECH = 0.6  # Whisper's own threshold, above which a listener takes a sound for noise
# Whisper's own limit: text that packs smaller than this is a phrase stuck in a loop.
_MOST_COMPRESSION = 2.4


class Listener(Protocol):
    longest_clip: int  # seconds

    def hear(self, clip: Clip) -> Sequence[Cue]:
        """What is said, timed from the clip's start. Nothing, if it holds no speech."""


def read_recording(file: BinaryIO, *, url: str, listener: Listener) -> Page:
    """Raises UnreadablePage, and whatever the listener does."""
    check_recording_size(file.seek(0, 2))
    cues = list(_heard(file, listener))
    if not cues:
        raise UnreadablePage("No speech could be heard in the recording.")
    file.seek(0)
    digest = hashlib.sha256()
    while part := file.read(2**20):
        digest.update(part)
    return read_cues(cues, url=url, sha256=digest.hexdigest(), medium=Medium.TRANSCRIPT)


def _heard(file: BinaryIO, listener: Listener) -> Iterator[Cue]:
    last = ""
    for clip in clips_of(file, longest=listener.longest_clip):
        for cue in listener.hear(clip):
            text = without_sounds(tidy(cue.text))
            if text != last and 0 <= cue.start < clip.seconds and _is_speech(text):
                yield Cue(clip.start + cue.start, clip.start + min(cue.end, clip.seconds), text)
            last = text


def _is_speech(text: str) -> bool:
    raw = text.encode()
    is_stuck = len(raw) > _MOST_COMPRESSION * len(zlib.compress(raw))
    return any(map(str.isalnum, text)) and not is_stuck and not RULES["invented"].match(text)
