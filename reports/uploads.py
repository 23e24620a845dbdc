"""What visitors send, kept as a file only until it is read.

It has not been through the private-life filter, so it never enters the database or a backup.
"""

import os
import re
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings

_PREFIX = "file:upload/"
LONGEST_WAIT = 24 * 3600  # seconds


def spool(chunks: Iterable[bytes]) -> str:
    """Gives the address by which an analysis knows it."""
    folder, name = _folder(), secrets.token_hex(16)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(folder / name, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.writelines(chunks)
    return _PREFIX + name


def path_of(address: str) -> Path | None:
    """None if it is no upload's address."""
    found = re.fullmatch(f"{_PREFIX}([0-9a-f]{{32}})", address)
    return _folder() / found[1] if found else None


def discard(address: str) -> None:
    if path := path_of(address):
        path.unlink(missing_ok=True)


def discard_unread() -> None:
    for path in _folder().glob("*"):
        with suppress(FileNotFoundError):  # another worker's timer has just done so
            if path.stat().st_mtime < time.time() - LONGEST_WAIT:
                path.unlink()


def _folder() -> Path:
    return settings.RELIABILITY_HOME / "uploads"
