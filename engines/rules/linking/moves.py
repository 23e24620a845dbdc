"""How one promise changed, from one statement of it to the next."""

from dataclasses import dataclass
from decimal import Decimal

from method.periods import Period
from method.timelines import Move


@dataclass(frozen=True)
class Terms:
    """What one statement of a promise commits to. `firm` is None for words that are neither
    plainly firm nor plainly hedged. `is_ceiling` is for an amount that is better when lower."""

    when: Period | None = None
    amount: Decimal | None = None
    is_ceiling: bool = False
    firm: bool | None = None
    is_early_stage: bool = False

    def keeps_date_of(self, other: "Terms") -> bool:
        """One date may be told more or less exactly, as with "in 2031" and "in May 2031"."""
        ours, theirs = self.when, other.when
        if ours is None or theirs is None:
            return False
        return ours.last == theirs.last or ours.holds(theirs) or theirs.holds(ours)

    def offers_less_than(self, other: "Terms") -> bool:
        if self.amount is None or other.amount is None:
            return False
        return self.amount > other.amount if other.is_ceiling else self.amount < other.amount


def move_between(earlier: Terms, later: Terms) -> Move:
    """A change in what is promised outranks one of date, and that outranks one of tone."""
    if later.offers_less_than(earlier) or (later.is_early_stage and not earlier.is_early_stage):
        return Move.WEAKENED
    if earlier.when and later.when and not later.keeps_date_of(earlier):
        return Move.PUT_OFF if later.when.last > earlier.when.last else Move.BROUGHT_FORWARD
    return Move.WEAKENED if earlier.firm and later.firm is False else Move.RESTATED
