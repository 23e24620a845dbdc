"""The outside world: archives of pages, and their reading into clean text."""
