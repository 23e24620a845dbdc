"""Telling at once that the process which took a job has died, without waiting for its lease.

Each process locks a file of its own for as long as it lives. The system frees the lock however
the process ends, and unlike a process id it is never given to another.
"""

import atexit
import hashlib
import os
import secrets
import socket
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

_SPARED_SECONDS = 60
_naming = threading.Lock()


def me() -> str:
    with _naming:  # or two threads that begin together would each give it a name
        return _name_of_process(os.getpid())


def is_alive(holder: str) -> bool | None:
    """None when the holder works from another machine or home, where only its lease can tell."""
    if not (holder.startswith(_place()) and holder.isalnum()):
        return None
    try:
        _give_up(_take(holder))
    except Timeout:
        return True
    return False


@cache
def _name_of_process(pid: int) -> str:
    _sweep()
    name = _place() + secrets.token_hex(10)
    atexit.register(_give_up, _take(name))
    return name


def _sweep() -> None:
    """Remove the files of killed processes. A new file may not be locked yet, so it is spared."""
    for path in (settings.RELIABILITY_HOME / "holders").glob("*"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _SPARED_SECONDS:
                is_alive(path.name)


def _place() -> str:
    home = settings.RELIABILITY_HOME.stat()
    here = f"{socket.gethostname()}:{home.st_dev}:{home.st_ino}"
    return hashlib.sha256(here.encode()).hexdigest()[:12]


def _take(holder: str) -> BaseFileLock:
    lock = FileLock(settings.RELIABILITY_HOME / "holders" / holder, thread_local=False)
    lock.acquire(blocking=False)
    return lock


def _give_up(lock: BaseFileLock) -> None:
    lock.release()
    Path(lock.lock_file).unlink(missing_ok=True)
