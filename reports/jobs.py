"""Taking, running and retrying jobs. Workers and commands go through the same functions."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone

from reports import holders
from reports.errors import PERMANENT, ReportError
from reports.models import Job, Report
from reports.models.job import JobQuerySet
from reports.pipeline import STEPS, advance
from reports.steps import Save

_LEASE = timedelta(seconds=60)
_HEARTBEAT = timedelta(seconds=10)
_FIRST_BACK_OFF = timedelta(seconds=1)

_log = logging.getLogger(__name__)


def run_job(job_id: int) -> bool:
    """Run the job if it is due and no one else has taken it. Says whether it was run."""
    now = timezone.now()
    row = Job.objects.filter(pk=job_id)
    taken = row.due(now).update(
        state=Job.State.RUNNING,
        holder=holders.me(),
        lease_until=now + _LEASE,
        attempts=F("attempts") + 1,
    )
    if not taken:
        return False
    job = row.select_related("report__subject").get()
    job.holder = holders.me()  # even if the lease has already passed to another
    try:
        with _heartbeat(job):
            if not (job.report.private or Report.objects.public().contains(job.report)):
                raise ReportError(f"{job.report.name} is no longer covered.")
            _finish(job, STEPS[job.stage].run(job))
    except PERMANENT as error:
        _fail(job, str(error), for_good=True)
    except Exception as error:
        _log.exception("Job %s (%s) failed on attempt %s", job.pk, job, job.attempts)
        _fail_attempt(job, f"{type(error).__name__}: {error}")
    return True


def reclaim_abandoned(jobs: JobQuerySet) -> None:
    """Take back the jobs whose holder has died, or has let its lease run out."""
    now = timezone.now()
    for job in jobs.running().select_related("report"):
        if holders.is_alive(job.holder) is False or (job.lease_until or now) <= now:
            _fail_attempt(job, "The process that was running it stopped.", back_off=False)


def release_mine() -> None:
    """Hand back this process's jobs when it is told to stop. That is not a failed attempt."""
    Job.objects.running().filter(holder=holders.me()).update(
        state=Job.State.WAITING, attempts=F("attempts") - 1, holder="", sent_at=None
    )


@transaction.atomic
def resume_report(*, report: Report) -> None:
    """Give every job that failed or was abandoned a full set of attempts, starting now."""
    report.lock()
    reclaim_abandoned(report.jobs.all())
    report.jobs.unfinished().exclude(state=Job.State.RUNNING).update(
        state=Job.State.WAITING, attempts=0, next_run=timezone.now(), sent_at=None
    )
    report.state = Report.State.WORKING
    report.save(update_fields=["state"])
    advance(report)


def _held(job: Job) -> JobQuerySet:
    """The job's row, for as long as this attempt has not been taken back."""
    return Job.objects.running().filter(pk=job.pk, holder=job.holder, attempts=job.attempts)


@transaction.atomic
def _finish(job: Job, save: Save) -> None:
    job.report.lock()
    # If the job was taken back meanwhile, the outcome is the new holder's to store.
    if _held(job).update(state=Job.State.DONE, error="", finished_at=timezone.now()):
        save()
        advance(job.report)


def _fail_attempt(job: Job, cause: str, *, back_off: bool = True) -> None:
    wait = _FIRST_BACK_OFF * 2 ** (job.attempts - 1) if back_off else timedelta()
    message = f"{job.get_stage_display()} failed on attempt {job.attempts}. {cause}"
    _fail(job, message, for_good=job.is_last_attempt, wait=wait)


@transaction.atomic
def _fail(job: Job, message: str, *, for_good: bool, wait: timedelta = timedelta()) -> None:
    job.report.lock()
    changed = _held(job).update(
        state=Job.State.FAILED if for_good else Job.State.WAITING,
        error=" ".join(message.replace("\0", "").split())[:1000],
        next_run=timezone.now() + wait,
        sent_at=None,
    )
    if changed and for_good:
        Report.objects.filter(pk=job.report_id).update(state=Report.State.FAILED)


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    """Renew the lease while the step works, however long that takes."""
    over = threading.Event()

    def beat() -> None:
        while not over.wait(_HEARTBEAT.total_seconds()):
            try:
                _held(job).update(lease_until=timezone.now() + _LEASE)
            except DatabaseError:
                _log.exception("Could not renew the lease of job %s", job.pk)
            finally:
                connection.close()  # this thread's own

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        over.set()
