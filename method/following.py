"""When a promise or prediction is checked, and what a promise score leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from method.answers import Verdict
from method.grading import GRACE_DAYS
from method.scores import Scoring, score_of

SOURCE_DAYS = 30  # between two fetches of a claim's own page


def next_look(due: date, *, after: date) -> date:
    """The day after it is due, the day after its grace, and then at twice the distance each time.

    The first of those that is later than `after`.
    """
    days, passed = 1, (after - due).days
    while days <= passed:
        days = max(2 * days, GRACE_DAYS + 1)
    return due + timedelta(days=min(days, (date.max - due).days))


@dataclass(frozen=True)
class Silence:
    """Promises that are due with no outcome on record, and the scores that they could lead to."""

    count: int
    if_all_kept: int | None
    if_none_kept: int | None


def silence_of(promises: Sequence[Verdict], by: Scoring | None = None) -> Silence:
    silent = sum(verdict is Verdict.UNRESOLVABLE for verdict in promises)
    best, worst = (score_of([*promises, *[v] * silent], by) for v in (Verdict.TRUE, Verdict.FALSE))
    return Silence(silent, best.score, worst.score)
