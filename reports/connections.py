"""Database connections for threads that only fetch pages or wait for models."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# There can be dozens of such threads in a worker, and PostgreSQL allows 100 connections in all.
_SPARE = threading.BoundedSemaphore(4)


@contextmanager
def brief_connection() -> Iterator[None]:
    """The thread's own connection if it has one open, or else one that is closed afterwards."""
    if connection.connection is not None:
        yield
        return
    with _SPARE:
        try:
            yield
        finally:
            connection.close()
