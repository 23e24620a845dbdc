"""How records are hashed and linked. docs/ledger.md gives the same recipe in words.

Published chains rest on every detail here, so none may change.
"""

import hashlib
import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

NOTHING_BEFORE = "0" * 64


class Kind(StrEnum):
    CONSTANTS = "constants"
    SAMPLE = "sample"
    CLAIM = "claim"
    ROUND = "round"
    TEST = "test"
    STAMP = "stamp"
    EVIDENCE = "evidence"
    VERDICT = "verdict"
    VOTE = "vote"
    REVIEW = "review"
    EDITION = "edition"
    ERASURE = "erasure"


@dataclass(frozen=True)
class Record:
    """A row as the ledger sees it. `texts` can be erased one by one, and `facts` never.

    `facts` holds only JSON values, and no fractions: languages print those differently.
    """

    kind: Kind
    row: str
    facts: Mapping[str, Any]
    texts: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.kind} {self.row}"


def new_salt() -> str:
    return secrets.token_hex(16)


def seal(salt: str, text: str) -> str:
    """Once the salt is gone too, an erased text can't be guessed from this."""
    return _hash([salt, text])


def digest(record: Record, seals: Mapping[str, str]) -> str:
    return _hash([record.kind, record.row, dict(record.facts), dict(seals)])


def link(previous: str, position: int, digest: str) -> str:
    return _hash([previous, position, digest])


def _hash(value: object) -> str:
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode("ascii")).hexdigest()
