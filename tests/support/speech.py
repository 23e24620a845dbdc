"""Subtitles and recordings, written by the test that needs them."""

import io

import av
import numpy as np

from sources.speech.audio import RATE
from sources.speech.subtitles import read_subtitles


def srt(*captions):
    """Each lasts four seconds, the first from 0."""

    def clock(second):
        return f"00:{second // 60:02}:{second % 60:02},000"

    return "".join(
        f"{at + 1}\n{clock(4 * at)} --> {clock(4 * at + 4)}\n{text}\n\n"
        for at, text in enumerate(captions)
    )


def subtitled(*captions, url="file:///talk.srt"):
    return read_subtitles(srt(*captions).encode(), url=url)


def hum(seconds):
    return (8000 * np.sin(np.arange(int(seconds * RATE)) / 9)).astype(np.int16)


def hush(seconds):
    return np.zeros(int(seconds * RATE), np.int16)


def recording(*parts, container="wav", codec="pcm_s16le", rate=RATE):
    file = io.BytesIO()
    with av.open(file, "w", format=container) as output:
        stream = output.add_stream(codec, rate=rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.concatenate(parts)[None], format="s16", layout="mono")
        frame.sample_rate, frame.pts = rate, 0
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()
