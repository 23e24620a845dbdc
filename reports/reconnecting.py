"""Waiting for a database that is restarting, or that another process has locked."""

import logging
import math
import time
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection

DATABASE_DOWN = (OperationalError, InterfaceError)

_PATIENCE_SECONDS = 60
_SECONDS_BETWEEN_TRIES = 0.5

_Result = TypeVar("_Result")
_log = logging.getLogger(__name__)


def patiently(action: Callable[[], _Result]) -> _Result:
    """Do what is safe to do twice, on a new connection if need be. It gives up after a minute."""
    deadline = math.inf
    while True:
        try:
            return action()
        except DATABASE_DOWN as error:
            # A transaction that the caller began is lost with its connection.
            if connection.in_atomic_block or time.monotonic() > deadline:
                raise
            if deadline == math.inf:
                deadline = time.monotonic() + _PATIENCE_SECONDS
                _log.warning("Waiting for the database: %s", error)
        connection.close()
        time.sleep(_SECONDS_BETWEEN_TRIES)
