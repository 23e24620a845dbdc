"""Cleaned pages on disk. The original bytes, which may tell of private life, are never kept."""

import hashlib
import json
import zlib
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path

from sources.beside import note_place, write_whole
from sources.files import read_document
from sources.fingerprints import code_version
from sources.pages import Block, Medium, Page, Role

_LIBRARIES = (
    "trafilatura",
    "lxml",
    "htmldate",
    "py3langid",
    "charset-normalizer",
    "pypdfium2",
    "lemminflect",
)
DAMAGED = (ValueError, TypeError, LookupError, AttributeError, zlib.error)  # from `unpack`


def read_cached(raw: bytes, *, url: str, charset: str | None, folder: Path) -> Page:
    """As `read_document`. A cache that is damaged or can't be written costs only time."""
    key = json.dumps([hashlib.sha256(raw).hexdigest(), url, charset, reader_version()])
    path = folder / f"{hashlib.sha256(key.encode()).hexdigest()}.page"
    try:
        page = unpack(path.read_bytes())
    except (OSError, *DAMAGED):
        page = read_document(raw, url=url, charset=charset)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            write_whole(path, pack(page))
    note_place(page, path)
    return page


@cache
def reader_version() -> str:
    return code_version(Path(__file__).parent.parent, ["sources"], _LIBRARIES)


def pack(page: Page) -> bytes:
    """Compressed, which also gives the file a checksum. Blocks share what is not their span."""
    settings: dict[tuple[object, ...], int] = {}
    blocks = [
        (start, end, settings.setdefault(tuple(rest), len(settings)))
        for start, end, *rest in (vars(block).values() for block in page.blocks)
    ]
    fields = vars(page) | {"blocks": blocks, "settings": list(settings)}
    return zlib.compress(json.dumps(fields, default=str).encode(), 1)


def unpack(packed: bytes) -> Page:
    fields = json.loads(zlib.decompress(packed))
    settings = [(Role(role), tuple(above), *rest) for role, above, *rest in fields.pop("settings")]
    fields["blocks"] = tuple(Block(start, end, *settings[n]) for start, end, n in fields["blocks"])
    for name in ("published", "modified"):
        fields[name] = fields[name] and date.fromisoformat(fields[name])
    fields |= {"medium": Medium(fields["medium"]), "marks": tuple(map(tuple, fields["marks"]))}
    return Page(**fields)
