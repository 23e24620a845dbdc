"""The sound of a recording, as clips that a model can hear. Silence is left out."""

import io
import wave
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from sources.speech.recordings import CONTAINERS, check_recording_length
from sources.web import UnreadablePage

RATE = 16_000  # samples a second

# FFmpeg would otherwise follow a playlist to other files, or to the network.
_ONLY_THIS_FILE = {"format_whitelist": ",".join(CONTAINERS), "protocol_whitelist": "none"}
_TICKS = 10  # a second
_TICK = RATE // _TICKS
_QUIET = 60  # of 32,768, which is 55 dB below full scale
_FEWEST_LOUD_TICKS = 3
_MARGIN = 2  # ticks kept on either side, as speech begins and ends softly

Samples = NDArray[np.int16]


@dataclass(frozen=True)
class Clip:
    start: float  # seconds into the recording
    samples: Samples

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE

    def as_wav(self) -> bytes:
        file = io.BytesIO()
        with wave.open(file, "wb") as writer:
            writer.setparams((1, 2, RATE, 0, "NONE", ""))
            writer.writeframes(self.samples.tobytes())
        return file.getvalue()


def clips_of(file: BinaryIO, *, longest: int) -> Iterator[Clip]:
    """Each lasts `longest` seconds at most, and ends at a pause. Raises UnreadablePage."""
    try:
        with _open(file) as container:
            _check_length(container)
        with _open(file) as container:
            yield from _cut(_samples(container), longest * _TICKS)
    except (av.FFmpegError, ValueError, OSError):
        raise UnreadablePage(
            "The recording is damaged, or in a format that can't be played. "
            "Save it again as MP3, MP4 or WAV."
        ) from None


def _open(file: BinaryIO) -> InputContainer:
    file.seek(0)
    return av.open(file, "r", container_options=_ONLY_THIS_FILE, metadata_errors="ignore")


def _check_length(container: InputContainer) -> None:
    """By its packets, which takes no decoding. A header may give no length, or a wrong one."""
    if not container.streams.audio:
        raise UnreadablePage("The recording has no sound.")
    seconds = 0.0
    for packet in container.demux(audio=0):
        seconds += float((packet.duration or 0) * (packet.time_base or 0))
        check_recording_length(seconds)


def _samples(container: InputContainer) -> Iterator[Samples]:
    resampler, shape, count, first = None, None, 0, (container.start_time or 0) / av.time_base
    for frame in container.decode(audio=0):
        if shape != (shape := (frame.format.name, frame.layout.name, frame.sample_rate)):
            resampler = av.AudioResampler("s16", "mono", RATE)
        # A video's sound may start late, or have gaps, and the times must stay the picture's.
        due = frame.time - first if frame.time is not None else 0
        check_recording_length(max(due, count / RATE))
        for _ in range(int(due * _TICKS) - count // _TICK if due - count / RATE > 1 else 0):
            count += _TICK
            yield np.zeros(_TICK, np.int16)
        for piece in resampler.resample(frame) if resampler else ():
            count += piece.samples
            yield piece.to_ndarray()[0]


def _cut(pieces: Iterator[Samples], longest: int) -> Iterator[Clip]:
    """`longest` is in ticks."""
    held, size, passed, ended = np.zeros(0, np.int16), longest * _TICK, 0, False
    while not ended or len(held) >= _TICK:
        parts, count = [held], len(held)
        while count <= size and not ended:
            if (piece := next(pieces, None)) is None:
                ended = True
                piece = np.zeros(-count % _TICK, np.int16)
            parts.append(piece)
            count += len(piece)
        held = np.concatenate(parts)
        levels = held[: min(count, size)].reshape(-1, _TICK).std(axis=1)
        end = _end_of_clip(levels, longest, is_last=count <= size)
        loud = np.flatnonzero(levels[:end] > _QUIET)
        if len(loud) >= _FEWEST_LOUD_TICKS:
            first, last = max(loud[0] - _MARGIN, 0), min(loud[-1] + 1 + _MARGIN, end)
            yield Clip(float(passed + first) / _TICKS, held[first * _TICK : last * _TICK])
        held, passed = held[end * _TICK :], passed + end


def _end_of_clip(levels: NDArray[np.float64], longest: int, *, is_last: bool) -> int:
    """At a long silence, over which Whisper loses time, or at the quietest place near the end."""
    loud = np.flatnonzero(levels > _QUIET)
    if len(gaps := np.flatnonzero(np.diff(loud) > longest // 15)):
        return int(loud[gaps[0]]) + 1 + _MARGIN
    if is_last:
        return len(levels)
    if len(loud) and loud[0] > _MARGIN:
        return int(loud[0]) - _MARGIN
    late = longest * 2 // 3
    return late + 1 + int(np.convolve(levels[late:], np.ones(3), "valid").argmin())
