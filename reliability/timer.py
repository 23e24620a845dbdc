"""The timer. Every worker runs one, so there is no scheduler to start or to lose."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from functools import partial
from itertools import count

from celery.exceptions import OperationalError as BrokerDown
from celery.signals import worker_ready
from django.db import connection
from django.utils import timezone

from analyses.keeping import delete_expired
from intake.limits import forget_addresses
from quality.figures import ask_ahead
from reliability.broker import tend_broker
from reports.errands import ask_daily
from reports.following.watching import start_due
from reports.importing.refreshing import start_stale
from reports.models import Errand
from reports.reconnecting import DATABASE_DOWN
from reports.storage import forget_expired
from reports.tasks import notice_lost, send_due
from reports.upgrades import remake_interrupted
from upkeep.daily import start_probes
from upkeep.forgetting import forget_overdue

_TICK_SECONDS = 1
_TICKS_BETWEEN_WATCHES = 15
_TICKS_BETWEEN_SWEEPS = 600
_OUTAGES = (*DATABASE_DOWN, BrokerDown, sqlite3.OperationalError)

_log = logging.getLogger(__name__)


@worker_ready.connect
def _start(**details: object) -> None:
    threading.Thread(target=keep_time, daemon=True).start()


def keep_time() -> None:
    trouble = ""
    for tick in count():
        try:
            keep_up(tick)
            trouble = ""
        except ExceptionGroup as error:  # the database or the broker may be back by the next tick
            if trouble != str(error):
                _tell_of(error)
            trouble = str(error)
            connection.close()
        time.sleep(_TICK_SECONDS)


def keep_up(tick: int) -> None:
    """A task that fails keeps none of the others from running."""
    tasks: list[Callable[[], object]] = []
    if tick % _TICKS_BETWEEN_WATCHES == 0:
        tasks += [remake_interrupted, partial(start_due, timezone.localdate()), start_probes]
    tasks += [tend_broker, notice_lost, send_due]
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


def _tell_of(failures: ExceptionGroup) -> None:
    """An outage takes one line. Anything else is for someone to mend, so it has its traceback."""
    faults = failures.split(_OUTAGES)[1]
    level = logging.ERROR if faults else logging.WARNING
    _log.log(level, "The timer could not do its work: %s", failures.message, exc_info=faults)
