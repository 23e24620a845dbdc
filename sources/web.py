"""What the pipeline asks of the web, whether that is an archive or the real one."""

from collections.abc import Callable, Sequence
from typing import Protocol

from sources.pages import Page

Progress = Callable[[int, int], None]  # done, out of


class SourceError(Exception):
    """The web can't be used at all. The message names the cause, for the user."""


class UnreadablePage(Exception):
    """One page can't be read, and trying again won't help. The message says why."""


class Blocked(UnreadablePage):
    """We may not read it: robots.txt, a login, a paywall or an address that isn't public."""


class Outage(Exception):
    """A site, service or model failed in a way that may pass. It never means "nothing found"."""

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after  # seconds


class Web(Protocol):
    @property
    def identity(self) -> str:
        """Changes when the contents do, and not when they are only moved."""

    def read(self, url: str) -> Page:
        """Raises UnreadablePage."""

    def addresses(self) -> Sequence[str]:
        """Every address on offer, readable or not."""

    def pages(self, progress: Progress | None = None) -> Sequence[Page]:
        """Every readable page, always in the same order."""
