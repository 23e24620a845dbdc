"""The evidence bundle: one report's whole chain, with the records that it holds the hashes of."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from proof.chain import Kind, Record

FORMAT = "reliability-bundle/1"
NOTICE = (
    "Each verdict and score here is machine-generated and unreviewed, unless a review names it. "
    "A later verdict or edition supersedes an earlier one."
)
LARGEST_BUNDLE = 100 * 2**20


class NotABundle(Exception):
    """The message names the cause, for the user."""


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Entry(_Strict):
    """An erased text is empty, and has lost its salt. With no `facts`, the row was not found."""

    position: int
    kind: Kind = Field(strict=False)
    row: str
    facts: dict[str, Any] | None
    texts: dict[str, str]
    salts: dict[str, str]
    seals: dict[str, str]
    digest: str
    previous: str
    hash: str

    def __str__(self) -> str:
        return f"{self.kind} {self.row} (entry {self.position})"

    @property
    def record(self) -> Record:
        return Record(self.kind, self.row, self.facts or {}, self.texts)

    @property
    def erased(self) -> set[str]:
        return self.seals.keys() - self.salts.keys()


class Bundle(_Strict):
    format: Literal["reliability-bundle/1"]
    notice: str
    head: str
    entries: list[Entry]

    def as_text(self) -> str:
        return json.dumps(self.model_dump(), indent=1, ensure_ascii=False)


def read_bundle(path: Path) -> Bundle:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_BUNDLE + 1)
    except OSError as error:
        raise NotABundle(f"Can't read {path}: {error.strerror}.") from error
    if len(raw) > LARGEST_BUNDLE:
        raise NotABundle(f"{path} is over {LARGEST_BUNDLE >> 20} MiB, which no bundle is.")
    try:
        # Given bytes, json finds a byte-order mark or UTF-16 by itself.
        return parse_bundle(json.loads(raw, object_pairs_hook=_once))
    except (ValueError, RecursionError) as error:
        raise NotABundle(f"{path} is not a whole JSON file in Unicode: {error}.") from error


def parse_bundle(data: object) -> Bundle:
    if not isinstance(data, dict) or "format" not in data:
        raise NotABundle("This is not an evidence bundle. Download one from a report's page.")
    if data["format"] != FORMAT:
        raise NotABundle(f"Its format is not {FORMAT}. A later release may be able to read it.")
    try:
        return Bundle.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise NotABundle(f"The bundle is damaged at {place}: {first['msg']}.") from None


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A person would read the first of two values, while the second was checked."""
    if len(fields := dict(pairs)) < len(pairs):
        raise NotABundle("The bundle is damaged: an object has the same field twice.")
    return fields
