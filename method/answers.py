"""The six answers that a checked claim can get."""

from dataclasses import dataclass
from enum import StrEnum


class Side(StrEnum):
    HELD = "held"
    MIXED = "mixed"
    FAILED = "failed"


class Verdict(StrEnum):
    TRUE = "true"
    MOSTLY_TRUE = "mostly_true"
    MIXED = "mixed"
    MOSTLY_FALSE = "mostly_false"
    FALSE = "false"
    UNRESOLVABLE = "unresolvable"

    @property
    def label(self) -> str:
        return _ANSWERS[self].label

    @property
    def worth(self) -> float | None:
        """What the answer adds to a score, and how much of its circle is filled."""
        return _ANSWERS[self].worth

    @property
    def side(self) -> Side | None:
        return _ANSWERS[self].side

    @property
    def meaning(self) -> str:
        return _ANSWERS[self].meaning


@dataclass(frozen=True)
class _Answer:
    label: str
    worth: float | None
    side: Side | None
    meaning: str


_ANSWERS = {
    Verdict.TRUE: _Answer(
        "Resolved true", 1, Side.HELD, "The record supports all of it. A promise met its date."
    ),
    Verdict.MOSTLY_TRUE: _Answer(
        "Mostly true", 0.75, Side.HELD, "It held, with a small gap on record, like a brief delay."
    ),
    Verdict.MIXED: _Answer("Mixed", 0.5, Side.MIXED, "Part of it held and part of it did not."),
    Verdict.MOSTLY_FALSE: _Answer(
        "Mostly false", 0.25, Side.FAILED, "What happened was smaller than, or not, what was said."
    ),
    Verdict.FALSE: _Answer(
        "Resolved false",
        0,
        Side.FAILED,
        "The record says otherwise, or it was dropped or long late.",
    ),
    Verdict.UNRESOLVABLE: _Answer(
        "Unresolvable",
        None,
        None,
        "The record is too thin to say. It counts for nothing either way.",
    ),
}

GRADED = tuple(verdict for verdict in Verdict if verdict.worth is not None)
