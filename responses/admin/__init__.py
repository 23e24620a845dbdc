"""The staff's screens."""

from responses.admin import cases, removals, replies

__all__ = ["cases", "removals", "replies"]
