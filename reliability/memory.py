"""Keeping a web process small."""

import ctypes
import gc
import multiprocessing
import platform
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

from django.conf import settings
from django.db import connection

_M_ARENA_MAX, _M_MMAP_THRESHOLD = -8, -3  # from glibc's malloc.h


def run_apart(function: Callable[[], None]) -> None:
    """In a process that then ends, so that what it imports does not stay. Its error is raised."""
    if sys.platform != "linux":  # where forking is not safe
        function()
        return
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        pool.submit(function).result()


def settle() -> None:
    """Call it before any thread serves."""
    # django-ninja imports Django's test tools, and those import Jinja, which came with torch.
    sys.modules.setdefault("jinja2", None)  # type: ignore[arg-type]
    import_module(settings.ROOT_URLCONF)
    connection.close()  # this thread has no more use for it
    if connection.vendor == "sqlite":  # each thread would keep its own pages and long statements
        options = connection.settings_dict["OPTIONS"]
        options["init_command"] += ";PRAGMA cache_size=-256"
        options["cached_statements"] = 0
    # Rows refer to each other in rings, so only the collector frees a page's. With the modules
    # out of its sight, it can look often.
    gc.collect()
    gc.freeze()
    gc.set_threshold(1000, 3, 2)
    if platform.libc_ver()[0] == "glibc":  # which would keep each thread's largest page for it
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)
        libc.mallopt(_M_MMAP_THRESHOLD, 2**17)
        libc.malloc_trim(0)
