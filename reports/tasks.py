"""Waking Celery workers. A lost or doubled message does no harm: the job's row decides."""

import secrets
import time
from datetime import timedelta

from celery import shared_task
from django.db.models import Q
from django.utils import timezone

from reports import holders, jobs, outside
from reports.models import Job, Report
from reports.models.job import JobQuerySet
from reports.version import current_version

_SEND_AGAIN_AFTER = timedelta(seconds=60)
_ANSWER_KEPT = 600  # seconds


@shared_task(name="reports.run_job")
def _run_job(job_id: int) -> None:
    if _for_workers().filter(pk=job_id).exists() and jobs.run_job(job_id):
        send_due()


@shared_task(name="reports.answer")
def _answer(key: str) -> None:
    outside.storage().put(key, current_version().encode(), seconds=_ANSWER_KEPT)


def version_of_a_worker(*, seconds: float) -> str | None:
    """Asks through the broker and hears through the database, as a job does."""
    key, deadline = f"worker:{secrets.token_hex()}", time.monotonic() + seconds
    _answer.delay(key)
    while not (answer := outside.storage().get(key)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return answer.decode() if answer else None


def send_due(*, afresh: bool = False) -> None:
    """The timer's work. With `afresh`, earlier messages are taken to be lost."""
    work = _for_workers()
    jobs.reclaim_abandoned(work)
    now = timezone.now()
    due = work.due(now)
    if not afresh:
        due = due.filter(Q(sent_at=None) | Q(sent_at__lt=now - _SEND_AGAIN_AFTER))
    for job_id in list(due.values_list("pk", flat=True)):
        # Marked first: a worker may fail the job, and clear the mark, before the send returns.
        if due.filter(pk=job_id).update(sent_at=now):
            _run_job.delay(job_id)


def _for_workers() -> JobQuerySet:
    """Errands, and the jobs of reports that were begun under our rules and that no command has."""
    working = Report.objects.for_workers().filter(state=Report.State.WORKING)
    ours = working.filter(method_version=current_version()).values_list("pk", "attendant")
    free = [pk for pk, attendant in ours if not holders.is_alive(attendant)]
    return Job.objects.filter(Q(report=None) | Q(report__in=free))
