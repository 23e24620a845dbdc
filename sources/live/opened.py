"""What came of trying to read a page."""

from dataclasses import dataclass
from enum import StrEnum

from sources.live.leads import Lead
from sources.pages import Page


class Outcome(StrEnum):
    READ = "read"
    BLOCKED = "blocked"
    UNREADABLE = "unreadable"
    FAILED = "failed"  # it may load another time


@dataclass(frozen=True)
class Opened:
    lead: Lead
    outcome: Outcome
    reason: str = ""
    page: Page | None = None
    retry_after: float = 0  # seconds until its host may be asked again
    archive_failed: bool = False
