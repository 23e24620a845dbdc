"""Running a report's jobs in this process, as the commands do."""

import time
from collections.abc import Callable

from django.conf import settings
from django.utils import timezone

from reports import holders, jobs
from reports.errors import ReportError
from reports.models import Job, Report, Stage

ShowProgress = Callable[[str, int, int], None]  # what, done, out of

_POLL_SECONDS = 0.1


def attend(report: Report, show: ShowProgress) -> None:
    """Work until the report is finished, sharing the jobs with any process that does the same."""
    row = Report.objects.filter(pk=report.pk)
    row.update(attendant=holders.me())
    try:
        jobs.resume_report(report=report)
        while report.state == Report.State.WORKING:
            _run_next(report, show)
            report.refresh_from_db(fields=["state"])
    finally:
        jobs.release_mine()
        row.filter(attendant=holders.me()).update(attendant="")
    if report.state == Report.State.FAILED:
        raise ReportError(_failure(report))


def _run_next(report: Report, show: ShowProgress) -> None:
    jobs.reclaim_abandoned(report.jobs.all())
    job = report.jobs.due(timezone.now()).first() or report.jobs.unfinished().first()
    if job is None:
        return
    _show_stage(job, show)
    if not jobs.run_job(job.pk):
        time.sleep(_POLL_SECONDS)
    _show_stage(job, show)


def _show_stage(job: Job, show: ShowProgress) -> None:
    stage = Job.objects.filter(report=job.report_id, stage=job.stage)
    show(Stage(job.stage).label, stage.filter(state=Job.State.DONE).count(), stage.count())


def _failure(report: Report) -> str:
    job = report.jobs.failed().first()
    cause = job.error.rstrip(".") if job else "A step failed"
    log = settings.RELIABILITY_HOME / "steps.log"
    details = f" Details are in {log}." if job and job.is_last_attempt and log.exists() else ""
    return f"{cause}.{details} What is done is kept: run the same command to try again."
