"""Keeping what has been worked out from a cached page in a file beside it."""

import hashlib
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from sources.pages import Page

_SEAL = 8  # bytes

_places: WeakKeyDictionary[Page, Path] = WeakKeyDictionary()


def note_place(page: Page, path: Path) -> None:
    _places.pop(page, None)  # or the entry would go when an older, equal page does
    _places[page] = path


def beside(page: Page, name: str, work_out: Callable[[], bytes], *, by: str) -> bytes:
    """What `work_out` gives. For a page of the cache it is kept there, until `by` changes."""
    if page not in _places:
        return work_out()
    path = _places[page].with_suffix(f".{name}")
    with suppress(OSError), path.open("rb", buffering=0) as file:
        seal, kept = file.read(_SEAL), file.readall()
        if seal == _seal(kept, by):
            return kept
    found = work_out()
    with suppress(OSError):
        write_whole(path, _seal(found, by) + found)
    return found


def write_whole(path: Path, packed: bytes) -> None:
    """Several workers may share the cache, so a file appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch) / path.name
        draft.write_bytes(packed)
        draft.replace(path)


def _seal(content: bytes, by: str) -> bytes:
    return zlib.crc32(content).to_bytes(4) + hashlib.sha256(by.encode()).digest()[:4]
