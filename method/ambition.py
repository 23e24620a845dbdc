"""Whose emissions target is the more ambitious, whatever the companies' size."""

from dataclasses import dataclass
from enum import StrEnum

# Percentage points a year. Sources round their figures, so a smaller gap shows nothing.
SMALLEST_GAP = 0.1


@dataclass(frozen=True)
class Cut:
    """`reduction` is in per cent of the base year's emissions. `measure` is blank if unknown."""

    scopes: str
    measure: str
    base_year: int | None
    target_year: int | None
    reduction: float | None

    @property
    def yearly(self) -> float | None:
        """Per cent of the base year's, on a straight line."""
        if self.reduction is None or self.base_year is None or self.target_year is None:
            return None
        years = self.target_year - self.base_year
        return self.reduction / years if years > 0 else None


class Outcome(StrEnum):
    FIRST = "first"
    SECOND = "second"
    LEVEL = "level"
    MISSING_FIGURES = "missing_figures"
    INTENSITY = "intensity"
    OTHER_SCOPES = "other_scopes"


def compare(first: Cut, second: Cut) -> Outcome:
    if "intensity" in (first.measure, second.measure):
        return Outcome.INTENSITY
    stated = all(cut.scopes and cut.measure for cut in (first, second))
    if not stated or first.yearly is None or second.yearly is None:
        return Outcome.MISSING_FIGURES
    if first.scopes != second.scopes:
        return Outcome.OTHER_SCOPES
    if abs(first.yearly - second.yearly) < SMALLEST_GAP:
        return Outcome.LEVEL
    return Outcome.FIRST if first.yearly > second.yearly else Outcome.SECOND
