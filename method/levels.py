"""The eight-level scale, for exchange with other fact-checkers. No score uses it."""

from collections.abc import Sequence
from enum import StrEnum

from method.answers import Side, Verdict
from method.statements import CHECKABLE, Status


class Level(StrEnum):
    TRUE = "true"
    MOSTLY_TRUE = "mostly_true"
    MIXED = "mixed"
    MISSING_CONTEXT = "missing_context"
    FALSE = "false"
    UNVERIFIABLE = "unverifiable"
    OPINION = "opinion"
    SATIRE = "satire"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").capitalize()

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_MEANINGS = {
    Level.TRUE: "Resolved true, and corroborated.",
    Level.MOSTLY_TRUE: "Mostly true, or resolved true without corroboration.",
    Level.MIXED: "Mixed.",
    Level.MISSING_CONTEXT: "It held, but most judges or a reviewer found decisive context absent.",
    Level.FALSE: "Mostly false, or resolved false.",
    Level.UNVERIFIABLE: "Unresolvable, or of a sort that we can never settle.",
    Level.OPINION: "An opinion.",
    Level.SATIRE: "A joke. It is never checked.",
}
_OF_VERDICTS = {
    Verdict.TRUE: Level.MOSTLY_TRUE,
    Verdict.MOSTLY_TRUE: Level.MOSTLY_TRUE,
    Verdict.MIXED: Level.MIXED,
    Verdict.MOSTLY_FALSE: Level.FALSE,
    Verdict.FALSE: Level.FALSE,
    Verdict.UNRESOLVABLE: Level.UNVERIFIABLE,
}
_OF_STATUSES = {Status.OPINION: Level.OPINION, Status.SATIRE: Level.SATIRE}


def level_of_verdict(verdict: Verdict, *, corroborated: bool, missing_context: bool) -> Level:
    if missing_context and verdict.side is Side.HELD:
        return Level.MISSING_CONTEXT
    return Level.TRUE if corroborated and verdict is Verdict.TRUE else _OF_VERDICTS[verdict]


def level_of_status(status: Status) -> Level | None:
    """None for a claim that may yet be checked, and for words that may never have been said."""
    if status in CHECKABLE or status is Status.UNVERIFIED_QUOTE:
        return None
    return _OF_STATUSES.get(status, Level.UNVERIFIABLE)


def lacks_context(judges: Sequence[bool], *, reviewer: bool) -> bool:
    """From whether each of them noted that decisive context was left out."""
    return reviewer or 2 * sum(judges) > len(judges)
