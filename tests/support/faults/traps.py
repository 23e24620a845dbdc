"""What is added to a process under test: places where it stops, to have a fault befall it there.

A trap is a file in the home's `traps/`. The first process to reach the place that it names moves it
to `sprung/`, and waits until the test takes it away. The engine and the jobs are otherwise as ever.
"""

import json
import os
import signal
import time
from contextlib import contextmanager, suppress
from itertools import count

from celery import Task
from celery.signals import task_postrun
from django.conf import settings
from django.db import connection, transaction

from reports import jobs

HOME = settings.RELIABILITY_HOME


def install():
    work, send = jobs._work, Task.delay
    jobs._work = lambda job: _trapped(job, work)
    task_postrun.connect(_note_delivery)
    if os.environ.get("FAULTS_DELIVER_TWICE"):
        Task.delay = lambda *message: (send(*message), send(*message))
    if connection.vendor == "sqlite" and (seconds := os.environ.get("FAULTS_LOCK_TIMEOUT")):
        connection.settings_dict["OPTIONS"]["timeout"] = float(seconds)


def _trapped(job, work):
    if (HOME / f"broken-{job.stage}").exists():
        raise RuntimeError("The test broke this step.")
    if (HOME / f"deadly-{job.stage}").exists():
        os.kill(os.getpid(), signal.SIGKILL)
    trap = _Trap(job)
    with trap.during("working"):
        save = work(job)

    def trapped_save():
        with trap.during("storing"):
            save()
        if trap.place["phase"] == "stored":
            transaction.on_commit(trap.spring)

    return trapped_save


class _Trap:
    """The next that is set for the job's stage, if there is one."""

    def __init__(self, job):
        self.job, self.place = job, {"phase": None}
        for self.path in sorted(HOME.glob(f"traps/*-{job.stage}")):
            with suppress(FileNotFoundError):
                self.place = json.loads(self.path.read_text())
                break

    @contextmanager
    def during(self, phase):
        """Springs after so many SQL statements or, if there are fewer, at the phase's end."""
        if self.place["phase"] != phase:
            yield
            return
        statements = count(1)

        def counted(execute, *statement):
            result = execute(*statement)
            if next(statements) == self.place["after"]:
                self.spring()
            return result

        with connection.execute_wrapper(counted):
            yield
        self.spring()

    def spring(self):
        where = "transaction" if connection.in_atomic_block else "open"
        sprung = HOME / "sprung" / f"{self.path.name} {os.getpid()} {self.job.pk} {where}"
        with suppress(FileNotFoundError):  # another was first, or this one has been here already
            self.path.rename(sprung)
        while sprung.exists():
            time.sleep(0.02)


def _note_delivery(args, **details):
    with (HOME / "deliveries").open("a") as deliveries:
        deliveries.write(f"{args[0]}\n")
