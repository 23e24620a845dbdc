"""Asking for a report: the home page, look-ups, limits, outcomes and progress."""
