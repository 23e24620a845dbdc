"""What a statement can be: its kind, and whether it can be checked."""

from collections.abc import Iterable
from datetime import date
from enum import StrEnum


class Kind(StrEnum):
    FACTUAL = "factual"
    PROMISE = "promise"
    PREDICTION = "prediction"

    @property
    def label(self) -> str:
        return "Fact" if self is Kind.FACTUAL else self.value.capitalize()


LOOKING_AHEAD = frozenset({Kind.PROMISE, Kind.PREDICTION})


class Status(StrEnum):
    PENDING = "pending"
    CHECKED = "checked"
    NOT_YET_DUE = "not_yet_due"
    NOT_SAMPLED = "not_sampled"
    REPEAT = "repeat"
    OPINION = "opinion"
    VAGUE = "vague"
    COUNTERFACTUAL = "counterfactual"
    NO_TIME_LIMIT = "no_time_limit"
    SATIRE = "satire"
    INTERNAL_ONLY = "internal_only"
    POLITICAL = "political"
    UNVERIFIED_QUOTE = "unverified_quote"

    @property
    def label(self) -> str:
        return _WORDS[self][0]

    @property
    def meaning(self) -> str:
        return _WORDS[self][1]


_WORDS = {
    Status.PENDING: ("Not checked yet", "It can be checked, but no check of it has been finished."),
    Status.CHECKED: ("Checked", "It went through research and has an answer."),
    Status.NOT_YET_DUE: ("Not yet due", "Its date lies after the date of the report."),
    Status.NOT_SAMPLED: ("Not sampled", "It could be checked, but the draw picked other claims."),
    Status.REPEAT: ("Repeat", "Another statement of the same claim counts instead."),
    Status.OPINION: ("Opinion", "A view or a feeling, which no record could settle."),
    Status.VAGUE: ("Too vague", "It names nothing definite enough to look for."),
    Status.COUNTERFACTUAL: ("What might have been", "It is about something that never took place."),
    Status.NO_TIME_LIMIT: ("No time limit", "It has no date, so it can never be overdue."),
    Status.SATIRE: ("Satire", "It was meant as a joke."),
    Status.INTERNAL_ONLY: ("Internal only", "No public record could settle it."),
    Status.POLITICAL: ("Party-political", "It is about elections or party policy: out of scope."),
    Status.UNVERIFIED_QUOTE: ("Unverified quote", "These words were not found in the stored page."),
}

CHECKABLE = frozenset(
    {Status.PENDING, Status.CHECKED, Status.NOT_YET_DUE, Status.NOT_SAMPLED, Status.REPEAT}
)
FOLLOWED = CHECKABLE - {Status.NOT_SAMPLED}  # what the draw has left out is never taken up later


def status_by_date(due: date | None, *, as_of: date) -> Status:
    """The status of a promise or prediction. It falls due once its last day has passed."""
    if due is None:
        return Status.NO_TIME_LIMIT
    return Status.PENDING if due < as_of else Status.NOT_YET_DUE


def checkable_share(statuses: Iterable[Status]) -> float | None:
    """The share of statements that a public record could settle; None when there are none."""
    flags = [status in CHECKABLE for status in statuses]
    return sum(flags) / len(flags) if flags else None
