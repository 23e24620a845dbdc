"""Cleaned pages on disk. The original bytes, which may tell of private life, are never kept."""

import hashlib
import json
import tempfile
import zlib
from contextlib import suppress
from datetime import date
from functools import cache
from importlib.metadata import version
from pathlib import Path

from sources.files import read_document
from sources.pages import Block, Medium, Page, Role

_LIBRARIES = ("trafilatura", "lxml", "htmldate", "py3langid", "charset-normalizer", "pypdfium2")
DAMAGED = (ValueError, TypeError, KeyError, zlib.error)  # what `unpack` may raise


def read_cached(raw: bytes, *, url: str, charset: str | None, folder: Path) -> Page:
    """As `read_document`. A cache that is damaged or can't be written costs only time."""
    key = json.dumps([hashlib.sha256(raw).hexdigest(), url, charset, reader_version()])
    path = folder / f"{hashlib.sha256(key.encode()).hexdigest()}.page"
    with suppress(OSError, *DAMAGED):
        return unpack(path.read_bytes())
    page = read_document(raw, url=url, charset=charset)
    with suppress(OSError):
        _write(path, pack(page))
    return page


@cache
def reader_version() -> str:
    package = Path(__file__).parent
    files = {
        path.relative_to(package).as_posix(): path.read_text(encoding="utf-8")
        for pattern in ("*.py", "*.toml")
        for path in package.rglob(pattern)
    }
    used = [files, list(map(version, _LIBRARIES))]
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


def _write(path: Path, packed: bytes) -> None:
    """Several workers may share the cache, so a file appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch) / path.name
        draft.write_bytes(packed)
        draft.replace(path)
