"""Cleaned pages on disk, and what has been worked out from them.

The original bytes, which may tell of private life, are never kept.
"""

import hashlib
import json
import tempfile
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from importlib.metadata import version
from pathlib import Path
from weakref import WeakKeyDictionary

from sources.pages import Block, Medium, Page, Role

_LIBRARIES = ("trafilatura", "lxml", "htmldate", "py3langid", "charset-normalizer", "pypdfium2")
DAMAGED = (ValueError, TypeError, KeyError, zlib.error)  # what `unpack` may raise
_SEAL = 8  # bytes

_places: WeakKeyDictionary[Page, Path] = WeakKeyDictionary()


def read_cached(raw: bytes, *, url: str, charset: str | None, folder: Path) -> Page:
    """As `read_document`. A cache that is damaged or can't be written costs only time."""
    key = json.dumps([hashlib.sha256(raw).hexdigest(), url, charset, reader_version()])
    path = folder / f"{hashlib.sha256(key.encode()).hexdigest()}.page"
    try:
        page = unpack(path.read_bytes())
    except (OSError, *DAMAGED):
        from sources.files import read_document  # the web process imports this module

        page = read_document(raw, url=url, charset=charset)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            _write(path, pack(page))
    _places.pop(page, None)  # or the entry would go when an older, equal page does
    _places[page] = path
    return page


def beside(page: Page, name: str, work_out: Callable[[], bytes], *, by: str) -> bytes:
    """What `work_out` gives. For a page of the cache it is kept there, until `by` changes."""
    if page not in _places:
        return work_out()
    path = _places[page].with_suffix(f".{name}")
    with suppress(OSError):
        kept = path.read_bytes()
        if kept[:_SEAL] == _seal(kept[_SEAL:], by):
            return kept[_SEAL:]
    found = work_out()
    with suppress(OSError):
        _write(path, _seal(found, by) + found)
    return found


@cache
def reader_version() -> str:
    return code_version([Path(__file__).parent], _LIBRARIES)


def code_version(packages: Sequence[Path], libraries: Sequence[str]) -> str:
    files = {
        path.relative_to(package.parent).as_posix(): path.read_text(encoding="utf-8")
        for package in packages
        for pattern in ("*.py", "*.toml")
        for path in package.rglob(pattern)
    }
    used = [files, list(map(version, libraries))]
    return hashlib.sha256(json.dumps(used, sort_keys=True).encode()).hexdigest()


def pack(page: Page) -> bytes:
    """Compressed, which also gives the file a checksum."""
    blocks = [list(vars(block).values()) for block in page.blocks]
    return zlib.compress(json.dumps(vars(page) | {"blocks": blocks}, default=str).encode(), 1)


def unpack(packed: bytes) -> Page:
    fields = json.loads(zlib.decompress(packed))
    fields["blocks"] = tuple(
        Block(start, end, Role(role), tuple(headings), *rest)
        for start, end, role, headings, *rest in fields["blocks"]
    )
    for name in ("published", "modified"):
        fields[name] = fields[name] and date.fromisoformat(fields[name])
    fields |= {"medium": Medium(fields["medium"]), "marks": tuple(map(tuple, fields["marks"]))}
    return Page(**fields)


def _seal(content: bytes, by: str) -> bytes:
    return zlib.crc32(content).to_bytes(4) + hashlib.sha256(by.encode()).digest()[:4]


def _write(path: Path, packed: bytes) -> None:
    """Several workers may share the cache, so a file appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch) / path.name
        draft.write_bytes(packed)
        draft.replace(path)
