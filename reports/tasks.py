"""Waking Celery workers. A lost or doubled message does no harm: the job's row decides."""

import logging
import secrets
import time
from contextlib import nullcontext
from datetime import timedelta

from celery import current_app, shared_task
from django.db.models import Q
from django.utils import timezone

from method.sampling import DEPTHS
from reports import holders, jobs, outside
from reports.models import Job, Report
from reports.models.job import JobQuerySet
from reports.reconnecting import DATABASE_DOWN
from reports.version import current_version

# How long a job waits after its message was sent, before that is taken to be lost.
_LOST_IF_NONE_WAIT = timedelta(seconds=3)
_LOST_ANYWAY = timedelta(minutes=5)
_ANSWER_KEPT = 600  # seconds
_FULL_JOBS_QUEUED = 8

_log = logging.getLogger(__name__)


@shared_task(name="reports.run_job")
def _run_job(job_id: int) -> None:
    try:
        if _for_workers().filter(pk=job_id).exists() and jobs.run_job(job_id):
            send_due()
    except DATABASE_DOWN as error:
        _log.warning("Job %s is left to the timer, as the database is away: %s", job_id, error)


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


def send_due() -> None:
    work = _for_workers()
    jobs.reclaim_abandoned(work)
    now = timezone.now()
    due = work.due(now).filter(Q(sent_at=None) | Q(sent_at__lt=now - _LOST_ANYWAY))
    # Full reports have hundreds of jobs, and must not fill the queue ahead of a first edition.
    is_full = Q(report__private=False, report__size=DEPTHS["full"])
    queued = work.due(now).filter(is_full, sent_at__gte=now - _LOST_ANYWAY).count()
    ids = due.values_list("pk", flat=True)
    for job_id in [
        *ids.exclude(is_full),
        *ids.filter(is_full)[: max(_FULL_JOBS_QUEUED - queued, 0)],
    ]:
        # Marked first: a worker may fail the job, and clear the mark, before the send returns.
        if due.filter(pk=job_id).update(sent_at=now):
            _run_job.delay(job_id)


def notice_lost() -> None:
    """A job that still waits when the queue is empty has lost its message, and is to be sent again.

    It may only be in the hands of a busy worker, and then an idle one can take it.
    """
    now = timezone.now()
    unanswered = _for_workers().due(now).filter(sent_at__lt=now - _LOST_IF_NONE_WAIT)
    if unanswered.exists() and not declare_queue():
        unanswered.update(sent_at=None)


def declare_queue() -> int:
    """Says how many messages wait in it."""
    queue = current_app.amqp.queues[current_app.conf.task_default_queue]
    with current_app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)
        channel = broker.default_channel
        # The SQLite broker's channel never gives back its session's connection.
        with getattr(channel, "session", nullcontext()):
            return queue(channel).queue_declare().message_count


def _for_workers() -> JobQuerySet:
    """Errands, and the jobs of reports that were begun under our rules and that no command has."""
    working = Report.objects.for_workers().filter(state=Report.State.WORKING)
    ours = working.filter(method_version=current_version()).values_list("pk", "attendant")
    free = [pk for pk, attendant in ours if not holders.is_alive(attendant)]
    return Job.objects.filter(Q(report=None) | Q(report__in=free))
