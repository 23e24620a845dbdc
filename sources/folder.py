"""An archive that is a folder of files with an index."""

import json
from functools import partial
from pathlib import Path

from sources.addresses import is_web_address
from sources.captures import Capture
from sources.decoding import decode
from sources.files import file_bytes
from sources.web import SourceError

INDEX = "index.jsonl"


def read_index(index: Path) -> dict[str, Capture]:
    """The captures by address. Of rows with the same address, the first counts."""
    folder = index.parent.resolve()
    captures: dict[str, Capture] = {}
    # Not splitlines(), which also breaks at separators that JSON allows inside a string.
    lines = decode(index.read_bytes()).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if line := line.strip().strip("\ufeff\x1a"):
            try:
                url, path = _read_row(line, folder)
            except ValueError as error:
                raise SourceError(f"{index}, line {number}: {error}") from None
            captures.setdefault(url, Capture(partial(file_bytes, path)))
    return captures


def _read_row(line: str, folder: Path) -> tuple[str, Path]:
    try:
        row = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"this is not valid JSON ({error.msg}, column {error.colno}).") from None
    except RecursionError:
        row = None
    if not isinstance(row, dict):
        raise ValueError('each line must be one JSON object, with "url" and "file".')
    fields = {name.strip().lower(): value for name, value in row.items()}
    for name in ("url", "file"):
        if not isinstance(fields.get(name), str) or not fields[name].strip():
            raise ValueError(f'"{name}" is missing, empty or not text.')
    url, file = fields["url"].strip(), fields["file"].strip()
    if not is_web_address(url):
        raise ValueError(f'"url" must be an http or https address, not {url[:80]!r}.')
    if not file.isprintable():
        raise ValueError(f'"file" has a control character; write each backslash twice: {file!r}.')
    try:
        path = (folder / file.replace("\\", "/")).resolve()
    except (OSError, RuntimeError):
        raise ValueError(f'"file" is not a usable path: {file[:80]!r}.') from None
    if not path.is_relative_to(folder):
        raise ValueError(f'"file" lies outside the archive\'s folder: {file[:80]!r}.')
    return url, path
