"""Telling audio and video by their first bytes, and how much of them is read."""

import re

from sources.web import UnreadablePage

LARGEST_RECORDING = 200 * 2**20  # bytes
LONGEST_RECORDING = 2 * 3600  # seconds

# By FFmpeg's name for each container. All of them hold their own sound, and name no other file.
_CONTAINERS = {
    "wav": rb"(?:RIFF|RF64).{4}WAVE",
    "avi": rb"RIFF.{4}AVI ",
    "aiff": rb"FORM.{4}AIF[FC]",
    "flac": rb"fLaC[\x00\x80]",
    "ogg": rb"OggS\x00",
    "matroska": rb"\x1a\x45\xdf\xa3",
    "mov": rb"\x00.{3}(?:ftyp(?!avi[fs]|hei[cmsx]|m[is]f1)|moov|mdat|wide)",
    "asf": rb"\x30\x26\xb2\x75\x8e\x66\xcf\x11",
    "aac": rb"\xff[\xf0\xf1\xf8\xf9]",
    "mp3": rb"ID3[\x02-\x04]\x00|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
}
CONTAINERS = tuple(_CONTAINERS)
_SIGNATURE = re.compile(b"|".join(_CONTAINERS.values()), re.DOTALL)


def is_recording(head: bytes) -> bool:
    return bool(_SIGNATURE.match(head))


def check_recording_size(size: int) -> None:
    if size > LARGEST_RECORDING:
        limit = LARGEST_RECORDING // 2**20
        raise UnreadablePage(f"It is larger than the limit of {limit} MB for a recording.")


def check_recording_length(seconds: float) -> None:
    if seconds > LONGEST_RECORDING:
        limit = LONGEST_RECORDING // 60
        raise UnreadablePage(f"It is longer than the limit of {limit} minutes for a recording.")
