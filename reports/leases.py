"""Taking a job, and holding it for as long as the work lasts."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import Error, connection
from django.db.models import F
from django.utils import timezone

from reports import holders
from reports.models import Job
from reports.models.job import JobQuerySet
from reports.reconnecting import patiently

_LEASE = timedelta(seconds=60)
_HEARTBEAT = timedelta(seconds=10)

_log = logging.getLogger(__name__)


def take(job_id: int) -> Job | None:
    """The job, if it is due and no one else has taken it."""
    now, row = timezone.now(), Job.objects.filter(pk=job_id)
    taken = row.due(now).update(
        state=Job.State.RUNNING,
        holder=holders.me(),
        lease_until=now + _LEASE,
        attempts=F("attempts") + 1,
    )
    mine = row.running().filter(holder=holders.me()).select_related("report__subject")
    return patiently(mine.first) if taken else None


def held(job: Job) -> JobQuerySet:
    """The job's row, for as long as this run of it has not been taken back."""
    run = {"holder": job.holder, "attempts": job.attempts, "interruptions": job.interruptions}
    return Job.objects.running().filter(pk=job.pk, **run)


def abandoned(jobs: JobQuerySet) -> list[Job]:
    """Those whose holder has died, or has let its lease run out."""
    now, running = timezone.now(), list(jobs.running())
    dead = {name for name in {job.holder for job in running} if holders.is_alive(name) is False}
    return [job for job in running if job.holder in dead or (job.lease_until or now) <= now]


@contextmanager
def heartbeat(job: Job) -> Iterator[None]:
    """Renew the lease while the step works, however long that takes."""
    over = threading.Event()

    def beat() -> None:
        while not over.wait(_HEARTBEAT.total_seconds()):
            try:
                held(job).update(lease_until=timezone.now() + _LEASE)
            except Error as error:
                _log.warning("Could not renew the lease of job %s: %s", job.pk, error)
            finally:
                connection.close()  # this thread's own

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        over.set()
