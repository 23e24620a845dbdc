from collections.abc import Iterable
from dataclasses import dataclass

from method.answers import GRADED, Verdict

Vote = tuple[str, Verdict, float]  # the judge, the answer and the confidence


@dataclass(frozen=True)
class Outcome:
    """The machine's verdict on one claim, beside its label."""

    id: str
    label: Verdict
    verdict: Verdict
    confidence: float = 0
    suite: str = ""
    theme: str = ""
    votes: tuple[Vote, ...] = ()

    @property
    def is_committed(self) -> bool:
        return self.verdict is not Verdict.UNRESOLVABLE

    @property
    def is_right(self) -> bool:
        """Whether it is on the label's side, which is what a panel's confidence is about."""
        return self.verdict.side == self.label.side

    @property
    def credit(self) -> float:
        """1 for the very label, and a half for one step from it."""
        if self.label not in GRADED or self.verdict not in GRADED:
            return float(self.label is self.verdict)
        return max(1 - abs(GRADED.index(self.label) - GRADED.index(self.verdict)) / 2, 0)

    @property
    def squared_error(self) -> float:
        return (self.confidence - self.is_right) ** 2


def mean(values: Iterable[float]) -> float | None:
    """None of nothing, which is not the same as nought."""
    listed = list(values)
    return sum(listed) / len(listed) if listed else None
