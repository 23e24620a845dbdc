import random
from contextlib import suppress
from io import BytesIO

import pytest

from sources.speech.audio import clips_of
from sources.speech.hearing import read_recording
from sources.speech.moments import link_to
from sources.speech.recordings import is_recording
from sources.speech.transcripts import Cue
from sources.web import UnreadablePage
from tests.support.speech import hum, hush, recording

FORMATS = [("wav", "pcm_s16le"), ("mp3", "mp3"), ("mp4", "aac"), ("webm", "libopus")]


def clips(raw):
    return list(clips_of(BytesIO(raw), longest=30))


@pytest.mark.parametrize(("container", "codec"), FORMATS)
def test_sound_keeps_its_time_and_silence_is_left_out(container, codec):
    raw = recording(hush(3), hum(1), hush(4), hum(1), container=container, codec=codec)
    assert is_recording(raw[:64])
    assert [round(clip.start) for clip in clips(raw)] == [3, 8]


def test_a_long_stretch_is_cut_at_a_pause_and_nothing_is_lost():
    first, second = clips(recording(hum(25), hush(0.5), hum(20)))
    assert 25 <= first.seconds <= second.start <= 25.5
    assert second.start + second.seconds == pytest.approx(45.5)


@pytest.mark.parametrize("text", ["Thanks for watching!", "[Music]", "and so " * 40])
def test_what_whisper_invents_is_not_speech(text):
    class Listener:
        longest_clip = 30

        def hear(self, clip):
            return [Cue(0, 1, text)]

    with pytest.raises(UnreadablePage, match="No speech"):
        read_recording(BytesIO(recording(hum(1))), url="", listener=Listener())


def test_one_that_is_too_long_is_refused_before_any_is_heard(monkeypatch):
    monkeypatch.setattr("sources.speech.recordings.LONGEST_RECORDING", 60)
    with pytest.raises(UnreadablePage, match="longer than the limit"):
        next(clips_of(BytesIO(recording(hum(1), hush(60))), longest=30))


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.wav").write_bytes(recording(hum(1)))
    with pytest.raises(UnreadablePage, match="can't be played"):
        clips(b"ffconcat version 1.0\nfile other.wav\n")


@pytest.mark.parametrize(("container", "codec"), FORMATS)
def test_a_damaged_recording_gives_clips_or_a_clear_error(container, codec):
    chance, whole = random.Random(3), recording(hum(0.6), container=container, codec=codec)
    for _ in range(25):
        raw = bytearray(whole[: chance.choice([None, chance.randrange(1, len(whole))])])
        for _ in range(4):
            raw[chance.randrange(min(len(raw), chance.choice([60, 9999])))] = chance.randrange(256)
        with suppress(UnreadablePage):
            assert all(0 < clip.seconds <= 30 for clip in clips(bytes(raw)))


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("https://youtu.be/abcdefghijk?t=3", "https://www.youtube.com/watch?v=abcdefghijk&t=75s"),
        ("https://acme.example/call.mp3#top", "https://acme.example/call.mp3#t=75"),
        ("https://acme.example/call.srt", ""),
        ("file:///call.mp3", ""),
    ],
)
def test_a_moment_has_a_link_where_a_browser_can_play_it(url, link):
    assert link_to(url, 75.8) == link
