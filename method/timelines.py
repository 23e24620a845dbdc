"""How one promise changed, from one statement of it to the next."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

from method.periods import Period


class Move(StrEnum):
    MADE = "made"
    RESTATED = "restated"
    BROUGHT_FORWARD = "brought_forward"
    PUT_OFF = "put_off"
    WEAKENED = "weakened"
    DELIVERED = "delivered"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Terms:
    """What one statement of a promise commits to. `firm` is None for words that are neither
    plainly firm nor plainly hedged. `is_ceiling` is for an amount that is better when lower."""

    when: Period | None = None
    amount: Decimal | None = None
    is_ceiling: bool = False
    firm: bool | None = None
    is_early_stage: bool = False

    def after(self, earlier: "Terms") -> "Terms":
        """A date or an amount that is not said again still stands."""
        amount = earlier.amount if self.amount is None else self.amount
        return replace(self, when=self.when or earlier.when, amount=amount)

    def offers_less_than(self, other: "Terms") -> bool:
        if self.amount is None or other.amount is None:
            return False
        return self.amount > other.amount if other.is_ceiling else self.amount < other.amount


def move_between(earlier: Terms, later: Terms) -> Move:
    """A change in what is promised outranks one of date, and that outranks one of tone.

    Dates that overlap are one date told more or less exactly, as with "in 2031" and "in May 2031".
    """
    if later.offers_less_than(earlier) or (later.is_early_stage and not earlier.is_early_stage):
        return Move.WEAKENED
    if earlier.when and later.when and not earlier.when.overlaps(later.when):
        return Move.PUT_OFF if later.when.last > earlier.when.last else Move.BROUGHT_FORWARD
    return Move.WEAKENED if earlier.firm and later.firm is False else Move.RESTATED
