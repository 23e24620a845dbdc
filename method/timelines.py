"""How one promise changed, from one statement of it to the next."""

from enum import StrEnum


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
