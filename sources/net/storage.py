"""What all workers share about the web. The caller supplies it."""

from typing import Protocol

PAGE_KEPT = LOOK_UP_KEPT = 7 * 24 * 3600  # seconds, at most


class Storage(Protocol):
    """Safe to use from any thread."""

    def book(self, host: str, *, gap: float, most_wait: float) -> float:
        """The seconds until the host's next free turn. The turn after that comes `gap` later.

        A turn that is more than `most_wait` away is not booked, and the caller must not use it.
        """

    def hold_off(self, host: str, *, seconds: float) -> None:
        """Give out no turn at the host for this long."""

    def held_off(self, host: str) -> float:
        """The seconds left of a `hold_off`, or 0. It also binds turns that were booked before."""

    def get(self, key: str) -> bytes | None:
        """None once it has expired."""

    def put(self, key: str, value: bytes, *, seconds: float) -> None: ...
