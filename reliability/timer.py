"""The timer. Every worker runs one, so there is no scheduler to start or to lose."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import count
from urllib.parse import unquote

from celery.signals import worker_ready
from django.conf import settings
from django.db import connection
from django.utils import timezone

from analyses.keeping import delete_expired
from intake.limits import forget_addresses
from quality.figures import ask_ahead
from reports.errands import ask_daily
from reports.following.watching import start_due
from reports.importing.refreshing import start_stale
from reports.models import Errand
from reports.storage import forget_expired
from reports.tasks import send_due
from upkeep.daily import start_probes
from upkeep.forgetting import forget_overdue

_TICK_SECONDS = 1
_TICKS_BETWEEN_WATCHES = 15
_TICKS_BETWEEN_SWEEPS = 600
_SQLITE_BROKER = "sqla+sqlite:///"

_log = logging.getLogger(__name__)


@worker_ready.connect
def _start(**details: object) -> None:
    threading.Thread(target=keep_time, daemon=True).start()


def keep_time() -> None:
    afresh = True
    for tick in count():
        try:
            keep_up(tick, afresh=afresh)
            afresh = False
        except Exception as error:  # the database or the broker may be back by the next tick
            _log.warning("The timer could not do its work: %s", error)
            connection.close()
        time.sleep(_TICK_SECONDS)


def keep_up(tick: int, *, afresh: bool = False) -> None:
    """A task that fails keeps none of the others from running."""
    tasks: list[Callable[[], object]] = []
    if tick % _TICKS_BETWEEN_WATCHES == 0:
        tasks += [partial(start_due, timezone.localdate()), start_probes]
    tasks += [partial(send_due, afresh=afresh), _prune_broker]
    if tick % _TICKS_BETWEEN_SWEEPS == 0:
        tasks += [forget_expired, delete_expired, start_stale, partial(ask_daily, Errand.DRIFT)]
        tasks += [forget_addresses, forget_overdue, ask_ahead]
    failures = []
    for task in tasks:
        try:
            task()
        except Exception as error:
            failures.append(error)
    if failures:
        raise ExceptionGroup("; ".join(dict.fromkeys(map(str, failures))), failures)


def _prune_broker() -> None:
    """The SQLite broker keeps every message that it has delivered."""
    url = settings.CELERY_BROKER_URL
    if url.startswith(_SQLITE_BROKER):
        path = unquote(url.removeprefix(_SQLITE_BROKER).partition("?")[0])
        with closing(sqlite3.connect(path, timeout=30)) as db, db:
            db.execute("DELETE FROM kombu_message WHERE NOT visible")
