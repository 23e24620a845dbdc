"""A point: what one reader's finding means for a claim, and the reason in words."""

from dataclasses import dataclass

from engines.local.judging.readers import Finding
from engines.rules.language.lexicon import table
from method.answers import Side
from method.grading import Grade

MASS_OF_A_MENTION = 1.5  # key terms that weigh less than this are met with everywhere


@dataclass(frozen=True)
class Point:
    """What one finding means for the claim, and why. `reason` has `{cite}` for the passage."""

    finding: Finding
    grade: Grade
    reason: str

    @property
    def side(self) -> Side | None:
        return self.grade.verdict.side


def say(name: str, **fields: object) -> str:
    """A reason's wording, with `{cite}` left to be filled in."""
    return table("reasons")[name].format(cite="{cite}", **fields)
