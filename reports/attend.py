"""Running a report's jobs in this process, as the commands do."""

import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from django.conf import settings
from django.db import connection
from django.utils import timezone

from reports import holders, jobs
from reports.budget import limit_reached
from reports.errors import ReportError
from reports.models import Job, Report
from reports.models.job import MOST_ATTEMPTS, MOST_ATTEMPTS_IN_AN_OUTAGE, JobQuerySet
from reports.reconnecting import patiently
from reports.setbacks import UNUSABLE

ShowProgress = Callable[[str, int, int], None]  # what, done, out of

_POLL_SECONDS = 0.1


def attend(report: Report, show: ShowProgress, *, up_to: int | None = None) -> None:
    """Work until the report is finished, sharing the jobs with any process that does the same.

    If it goes on by itself to more documents than `up_to`, those are left to others.
    """
    row = Report.objects.filter(pk=report.pk)
    row.update(attendant=holders.me())
    crew = _Crew(settings.RELIABILITY_JOBS_AT_ONCE)
    try:
        jobs.resume_report(report=report)
        while report.state == Report.State.WORKING and report.size <= (up_to or report.size):
            patiently(lambda: _run_due(report, crew, show))
        crew.finish()  # what has been paid for is stored
    finally:
        jobs.release_mine()
        row.filter(attendant=holders.me()).update(attendant="")
    if report.state == Report.State.PAUSED:
        raise ReportError(
            f"The report is paused at its budget. {limit_reached(report)} What is done is kept: "
            "raise that setting and run the same command, or resume the report in the admin."
        )
    if report.state == Report.State.REPLACED:
        raise ReportError("A worker with another version of the method has taken the report over.")
    if report.state == Report.State.FAILED:
        raise ReportError(_failure(report))


class _Crew:
    """Runs up to `size` jobs at once: in threads or, if that is one, in the caller's own."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._threads = ThreadPoolExecutor(size)
        self._running: dict[Future[None], int] = {}

    def take(self, due: JobQuerySet) -> None:
        """Start what there is room for, and return once a job has ended or a moment has passed."""
        fresh = due.exclude(pk__in=self._running.values())[: self._size - len(self._running)]
        for job_id in fresh.values_list("pk", flat=True):
            if self._size > 1:
                self._running[self._threads.submit(_run_in_thread, job_id)] = job_id
            elif jobs.run_job(job_id):
                return
        if not self._running:
            time.sleep(_POLL_SECONDS)
        for ended in wait(self._running, _POLL_SECONDS, FIRST_COMPLETED).done:
            del self._running[ended]
            ended.result()

    def finish(self) -> None:
        self._threads.shutdown()


def _run_in_thread(job_id: int) -> None:
    try:
        jobs.run_job(job_id)
    finally:
        connection.close()


def _run_due(report: Report, crew: _Crew, show: ShowProgress) -> None:
    jobs.reclaim_abandoned(report.jobs.all())
    if job := report.jobs.unfinished().first():
        _show_stage(job, show)
        if job.public_cause and job.state == Job.State.WAITING and job.attempts:
            most = MOST_ATTEMPTS if job.public_cause == UNUSABLE else MOST_ATTEMPTS_IN_AN_OUTAGE
            show(f"{job.public_cause} Attempts", job.attempts, most)
        crew.take(report.jobs.due(timezone.now()))
        if not report.jobs.unfinished().filter(stage=job.stage).exists():
            _show_stage(job, show)
    report.refresh_from_db(fields=["state", "size"])


def _show_stage(job: Job, show: ShowProgress) -> None:
    stage = Job.objects.filter(report=job.report_id, stage=job.stage)
    total = stage.count()
    show(job.get_stage_display(), total - stage.unfinished().count(), total)


def _failure(report: Report) -> str:
    job = report.jobs.failed().first()
    cause = job.error.rstrip(".") if job else "A step failed"
    log = settings.RELIABILITY_HOME / "steps.log"
    details = f" Details are in {log}." if job and _crashed(job) and log.exists() else ""
    return f"{cause}.{details} What is done is kept: run the same command to try again."


def _crashed(job: Job) -> bool:
    return job.is_last_attempt and not job.public_cause
