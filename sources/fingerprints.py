"""The code and data files that a result depends on, as texts that can be hashed and compared."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

# What interpreters, editors and file managers leave lying about.
_LITTER = (".*", "*~", "#*", "*.pyc", "*.pyc.*", "*.orig", "*.rej", "*.bak", "Thumbs.db")
_OPENING = 8192  # bytes; as git does, take a file for binary if these hold a zero


def files_in(root: Path, folders: Iterable[str]) -> dict[str, str]:
    """Each file's text, by its path from `root`. A binary file has its SHA-256 in place of one."""
    paths = (path for folder in folders for path in (root / folder).rglob("*"))
    return {
        path.relative_to(root).as_posix(): _text_of(path)
        for path in paths
        if path.is_file() and not any(map(path.match, _LITTER))
    }


def code_version(root: Path, folders: Iterable[str], libraries: Sequence[str]) -> str:
    used = [files_in(root, folders), list(map(version, libraries))]
    return hashlib.sha256(json.dumps(used, sort_keys=True).encode()).hexdigest()


def _text_of(path: Path) -> str:
    with path.open("rb") as file:
        if b"\0" not in file.read(_OPENING):
            with suppress(UnicodeDecodeError):
                return path.read_text("utf-8")
        file.seek(0)
        return f"A binary file. SHA-256: {hashlib.file_digest(file, 'sha256').hexdigest()}\n"
