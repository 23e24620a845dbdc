"""The staff's screens."""

from reports.admin import records, reports, web, work

__all__ = ["records", "reports", "web", "work"]
