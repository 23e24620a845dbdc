from reports.storage import DatabaseStorage


class Unpaced(DatabaseStorage):
    """The real storage, but with no pause between requests, and none kept after a 429."""

    def book(self, host, *, gap, most_wait):
        return 0

    def hold_off(self, host, *, seconds):
        pass
