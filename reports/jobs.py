"""Taking, running and retrying jobs. Workers and commands go through the same functions."""

import logging
import time
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import asdict

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from engines.tally import Work, tallied
from reports import holders, leases, resources, setbacks
from reports.errors import ReportError
from reports.methodology.keeping import keep_running
from reports.models import Job, LocalWork, Report, Stage
from reports.models.job import JobQuerySet
from reports.pipeline import STEPS, advance
from reports.reconnecting import patiently
from reports.steps import Save

_log = logging.getLogger(__name__)


def run_job(job_id: int) -> bool:
    """Run the job if it is due and no one else has taken it. Says whether it was run.

    It raises only if the database stays away. The job then comes back when its lease runs out.
    """
    began = time.monotonic()
    if (job := leases.take(job_id)) is None:
        return False
    try:
        with leases.heartbeat(job), tallied() as worked:
            is_stored = _finish(job, _work(job), worked)
    except Exception as error:
        _set_back(job, error)
    else:
        outcome = "Job done" if is_stored else "Job taken back"
        _log.info(outcome, extra=job.log_fields | {"seconds": round(time.monotonic() - began, 3)})
    return True


def reclaim_abandoned(jobs: JobQuerySet) -> None:
    for job in leases.abandoned(jobs):
        setbacks.interrupt(job, "The process that was running it stopped.")


def release_mine() -> None:
    """Hand back this process's jobs when it is told to stop."""
    Job.objects.running().filter(holder=holders.me()).hand_back()


def restart_steps() -> None:
    """Have the steps in hand done again, as what they read has changed. Their outcome is dropped.

    It counts as an interruption, which is what tells this run from the next by the same process.
    """
    Job.objects.running().exclude(report=None).hand_back(interruptions=F("interruptions") + 1)


@transaction.atomic
def resume_report(*, report: Report, add_budget: bool = False) -> None:
    """Give every job that failed or was abandoned a full set of attempts, starting now."""
    report.lock()
    if report.state in (Report.State.FINISHED, Report.State.REPLACED):
        return
    reclaim_abandoned(report.jobs.all())
    failed = set(report.jobs.failed().values_list("stage", flat=True))
    if Stage.SAMPLE in failed and report.is_live and not report.editions.exists():
        # Nothing that was found could be read, so the search begins again.
        for rows in (report.jobs, report.candidates, report.visits, report.leads):
            rows.all().delete()
    again = report.jobs.unfinished() | report.jobs.set_aside().filter(stage__in=failed)
    again.exclude(state=Job.State.RUNNING).start_again()
    report.budgets += add_budget and report.state == Report.State.PAUSED
    report.state = Report.State.WORKING
    report.save(update_fields=["state", "budgets"])
    advance(report)


def retry_errands(jobs: JobQuerySet) -> int:
    """Give those that have failed a full set of attempts. Says how many."""
    return jobs.failed().filter(report=None).start_again()


def _work(job: Job) -> Save:
    keep_running()
    if job.is_errand:
        return import_string(settings.RELIABILITY_ERRANDS[job.stage])(job)
    if job.stage not in STEPS:  # an upgrade has done away with it
        return lambda: None
    _make_ready(job.report)
    return STEPS[job.stage].run(job)


def _make_ready(report: Report) -> None:
    if not (report.private or Report.objects.public().contains(report)):
        raise ReportError(f"{report.name} is no longer covered.")
    if not report.engine:  # the web process, which loads no engine, began it
        report.note_engine(resources.engine().name, resources.prepare_engine())
        report.save(update_fields=["engine", "model_revisions"])


def _finish(job: Job, save: Save, worked: Mapping[str, Work]) -> bool:
    """Work that is done waits for the database, but `save` changes its objects and can't be
    called twice. So only the start of the transaction is tried again.
    """

    def begin() -> tuple[ExitStack, int]:
        with ExitStack() as begun:
            begun.enter_context(transaction.atomic())
            job.lock_report()
            ended = {"state": Job.State.DONE, "error": "", "finished_at": timezone.now()}
            is_mine = leases.held(job).update(**ended)
            return begun.pop_all(), is_mine

    begun, is_mine = patiently(begin)
    with begun:
        if not is_mine:  # it was taken back meanwhile, so the outcome is the new holder's to store
            return False
        save()
        LocalWork.objects.bulk_create(
            LocalWork(report_id=job.report_id, stage=job.stage, model=model, **asdict(work))
            for model, work in worked.items()
        )
        if not job.is_errand:
            advance(job.report)
    return True


def _set_back(job: Job, error: Exception) -> None:
    if not patiently(leases.held(job).exists):  # what it read may have been erased or deleted
        _log.info("Job taken back", extra=job.log_fields)
        return
    if not isinstance(error, setbacks.FORESEEN):
        message = "Job %s (%s) failed on attempt %s"
        _log.error(message, job.pk, job, job.attempts, exc_info=error, extra=job.log_fields)
    patiently(lambda: setbacks.record(job, error))
