"""Taking, running and retrying jobs. Workers and commands go through the same functions."""

import logging
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from engines.interface import UnusableReply
from engines.metering import BudgetSpent
from engines.tally import Work, tallied
from reports import holders, resources
from reports.errors import PERMANENT, PagesDown, ReportError
from reports.methodology.keeping import keep_running
from reports.models import Job, LocalWork, Report, Stage
from reports.models.job import MOST_ATTEMPTS_IN_AN_OUTAGE, JobQuerySet
from reports.pipeline import STEPS, advance
from reports.steps import Save
from sources.web import Outage

_LEASE = timedelta(seconds=60)
_HEARTBEAT = timedelta(seconds=10)
_FIRST_BACK_OFF = timedelta(seconds=1)
_OUTAGE_BACK_OFFS = 5  # how many times longer the waits are when a service is down
_LONGEST_WAIT = timedelta(hours=1)
_CHECKING = (Stage.FIX_TEST, Stage.RESEARCH, Stage.JUDGE)
UNUSABLE = "A model gave no answer that could be used."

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
        with _heartbeat(job), tallied() as worked:
            _finish(job, _work(job), worked)
        seconds = round((timezone.now() - now).total_seconds(), 3)
        _log.info("Job done", extra=_logged(job) | {"seconds": seconds})
    except BudgetSpent as spent:
        if job.is_errand:
            _fail(job, f"The report's budget is spent. {spent}", public="")
        else:
            _pause(job)
    except PERMANENT as error:
        # Other messages tell of the operator's set-up.
        public = not job.is_errand and job.report.is_live and isinstance(error, ReportError)
        _fail(job, str(error), public=str(error) if public else "")
    except UnusableReply as error:
        _fail_attempt(job, str(error), public=UNUSABLE, may_set_aside=True)
    except Outage as outage:
        _wait_out(job, outage)
    except Exception as error:
        _log.exception(
            "Job %s (%s) failed on attempt %s", job.pk, job, job.attempts, extra=_logged(job)
        )
        _fail_attempt(job, f"{type(error).__name__}: {error}")
    return True


def reclaim_abandoned(jobs: JobQuerySet) -> None:
    """Take back the jobs whose holder has died, or has let its lease run out."""
    now = timezone.now()
    running = list(jobs.running())
    dead = {name for name in {job.holder for job in running} if holders.is_alive(name) is False}
    for job in running:
        if job.holder in dead or (job.lease_until or now) <= now:
            _fail_attempt(job, "The process that was running it stopped.", back_off=False)


def release_mine() -> None:
    """Hand back this process's jobs when it is told to stop."""
    _hand_back(Job.objects.running().filter(holder=holders.me()))


def restart_steps() -> None:
    """Have the steps in hand done again, as what they read has changed. Their outcome is dropped.

    The attempt stays counted, which is what tells it from the next by the same process.
    """
    running = Job.objects.running().exclude(report=None)
    running.update(state=Job.State.WAITING, holder="", sent_at=None)


@transaction.atomic
def resume_report(*, report: Report, add_budget: bool = False) -> None:
    """Give every job that failed or was abandoned a full set of attempts, starting now."""
    report.lock()
    if report.state == Report.State.FINISHED:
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


def _logged(job: Job) -> dict[str, object]:
    return {"job": job.pk, "stage": job.stage, "report": job.report_id, "attempt": job.attempts}


def _work(job: Job) -> Save:
    keep_running()
    if job.is_errand:
        return import_string(settings.RELIABILITY_ERRANDS[job.stage])(job)
    _make_ready(job.report)
    return STEPS[job.stage].run(job)


def _lock(job: Job) -> None:
    if not job.is_errand:
        job.report.lock()


def _make_ready(report: Report) -> None:
    if not (report.private or Report.objects.public().contains(report)):
        raise ReportError(f"{report.name} is no longer covered.")
    if not report.engine:  # the web process, which loads no engine, began it
        report.note_engine(resources.engine().name, resources.prepare_engine())
        report.save(update_fields=["engine", "model_revisions"])


def _held(job: Job) -> JobQuerySet:
    """The job's row, for as long as this attempt has not been taken back."""
    return Job.objects.running().filter(pk=job.pk, holder=job.holder, attempts=job.attempts)


@transaction.atomic
def _finish(job: Job, save: Save, worked: Mapping[str, Work]) -> None:
    _lock(job)
    # If the job was taken back meanwhile, the outcome is the new holder's to store.
    if _held(job).update(state=Job.State.DONE, error="", finished_at=timezone.now()):
        save()
        LocalWork.objects.bulk_create(
            LocalWork(report_id=job.report_id, stage=job.stage, model=model, **asdict(work))
            for model, work in worked.items()
        )
        if not job.is_errand:
            advance(job.report)


@transaction.atomic
def _pause(job: Job) -> None:
    job.report.lock()
    if _hand_back(_held(job)) and job.report.state == Report.State.WORKING:
        Report.objects.filter(jobs=job).update(state=Report.State.PAUSED)


def _hand_back(running: JobQuerySet) -> int:
    """That is not a failed attempt."""
    return running.update(
        state=Job.State.WAITING, attempts=F("attempts") - 1, holder="", sent_at=None
    )


def _wait_out(job: Job, outage: Outage) -> None:
    wait = None
    if job.attempts < MOST_ATTEMPTS_IN_AN_OUTAGE:
        asked = timedelta(seconds=min(outage.retry_after or 0, _LONGEST_WAIT.total_seconds()))
        wait = max(asked, _OUTAGE_BACK_OFFS * _back_off(job))
    only_pages = isinstance(outage, PagesDown)
    _fail(job, _attempt(job, outage), public=str(outage), wait=wait, may_set_aside=only_pages)


def _fail_attempt(
    job: Job, cause: str, *, public: str = "", back_off: bool = True, may_set_aside: bool = False
) -> None:
    wait = None if job.is_last_attempt else _back_off(job) * back_off
    _fail(job, _attempt(job, cause), public=public, wait=wait, may_set_aside=may_set_aside)


def _back_off(job: Job) -> timedelta:
    return _FIRST_BACK_OFF * 2 ** (job.attempts - 1)


def _attempt(job: Job, cause: object) -> str:
    return f"{job.get_stage_display()} failed on attempt {job.attempts}. {cause}"


@transaction.atomic
def _fail(
    job: Job,
    message: str,
    *,
    public: str,
    wait: timedelta | None = None,
    may_set_aside: bool = False,
) -> None:
    """With no `wait` there is no further attempt."""
    _lock(job)
    state = Job.State.WAITING
    if wait is None:
        state = Job.State.SET_ASIDE if may_set_aside and _can_spare(job) else Job.State.FAILED
    changed = _held(job).update(
        state=state,
        error=_one_line(message),
        public_cause=_one_line(public),
        next_run=timezone.now() + (wait or timedelta()),
        sent_at=None,
    )
    if changed:
        _log.info("Job %s after a failure", state.label.lower(), extra=_logged(job))
    if changed and state == Job.State.FAILED:
        Report.objects.filter(jobs=job).update(state=Report.State.FAILED)
    elif changed and state == Job.State.SET_ASIDE:
        advance(job.report)


def _can_spare(job: Job) -> bool:
    """One stubborn claim does not sink a report, but a report that lacks most would mislead."""
    step = Job.objects.filter(report=job.report_id, stage=job.stage)
    return job.stage in _CHECKING and 2 * (step.set_aside().count() + 1) <= step.count()


def _one_line(message: str) -> str:
    return " ".join(message.replace("\0", "").split())[:1000]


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
