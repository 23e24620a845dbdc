"""What becomes of a job that did not finish: it waits, is set aside, or stops its report."""

import logging
import random
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from engines.interface import UnusableReply
from engines.metering import BudgetSpent
from reports.errors import PERMANENT, PagesDown, ReportError
from reports.leases import held
from reports.models import Job, Report, Stage
from reports.models.job import MOST_ATTEMPTS_IN_AN_OUTAGE, MOST_INTERRUPTIONS
from reports.pipeline import advance
from reports.reconnecting import DATABASE_DOWN
from sources.web import Outage

FORESEEN = (BudgetSpent, *PERMANENT, UnusableReply, Outage)
UNUSABLE = "A model gave no answer that could be used."

_FIRST_BACK_OFF = timedelta(seconds=1)
_OUTAGE_BACK_OFFS = 5  # how many times longer the waits are when a service is down
_LONGEST_WAIT = timedelta(hours=1)
_INTERRUPTIONS_WITH_NO_WAIT = 3
_CHECKING = (Stage.FIX_TEST, Stage.RESEARCH, Stage.JUDGE)
_LOGGED = {
    Job.State.WAITING: (logging.INFO, "Job to be tried again"),
    Job.State.SET_ASIDE: (logging.WARNING, "Job set aside"),
    Job.State.FAILED: (logging.ERROR, "Job given up"),
}

_log = logging.getLogger(__name__)


def record(job: Job, error: Exception) -> None:
    """Safe to call twice: it changes nothing once the job has left its holder's hands."""
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, BudgetSpent):
        if job.is_errand:
            _fail(job, f"The report's budget is spent. {error}")
        else:
            _pause(job)
    elif isinstance(error, PERMANENT):
        # Other messages tell of the operator's set-up.
        public = not job.is_errand and job.report.is_live and isinstance(error, ReportError)
        _fail(job, str(error), public=str(error) if public else "")
    elif isinstance(error, UnusableReply):
        _fail_attempt(job, str(error), public=UNUSABLE, may_set_aside=True)
    elif isinstance(error, Outage):
        _wait_out(job, error)
    elif isinstance(error, DATABASE_DOWN):
        interrupt(job, cause)
    else:
        _fail_attempt(job, cause)


@transaction.atomic
def interrupt(job: Job, cause: str) -> None:
    """Its process or the database went away. That is no attempt, as a step settles for less on
    its last. But the job may be what kills the process, so these have a limit of their own.
    """
    count = job.interruptions + 1
    message = f"{job.get_stage_display()} was interrupted ({count} in all). {cause}"
    # By chance, so that jobs that die together with such a one don't start with it again.
    wait = _FIRST_BACK_OFF * random.uniform(0, max(count - _INTERRUPTIONS_WITH_NO_WAIT, 0))
    if _fail(job, message, wait=wait if count < MOST_INTERRUPTIONS else None):
        Job.objects.filter(pk=job.pk).update(attempts=job.attempts - 1, interruptions=count)


@transaction.atomic
def _pause(job: Job) -> None:
    job.report.lock()
    if held(job).hand_back() and job.report.state == Report.State.WORKING:
        Report.objects.filter(jobs=job).update(state=Report.State.PAUSED)


def _wait_out(job: Job, outage: Outage) -> None:
    wait = None
    if job.attempts < MOST_ATTEMPTS_IN_AN_OUTAGE:
        asked = timedelta(seconds=min(outage.retry_after or 0, _LONGEST_WAIT.total_seconds()))
        wait = max(asked, _OUTAGE_BACK_OFFS * _back_off(job))
    only_pages = isinstance(outage, PagesDown)
    _fail(job, _attempt(job, outage), public=str(outage), wait=wait, may_set_aside=only_pages)


def _fail_attempt(job: Job, cause: str, *, public: str = "", may_set_aside: bool = False) -> None:
    wait = None if job.is_last_attempt else _back_off(job)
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
    public: str = "",
    wait: timedelta | None = None,
    may_set_aside: bool = False,
) -> bool:
    """With no `wait` there is no further attempt. Says whether the job was still held."""
    job.lock_report()
    state = Job.State.WAITING
    if wait is None:
        state = Job.State.SET_ASIDE if may_set_aside and _can_spare(job) else Job.State.FAILED
    changed = held(job).update(
        state=state,
        error=_one_line(message),
        public_cause=_one_line(public),
        next_run=timezone.now() + (wait or timedelta()),
        sent_at=None,
    )
    if not changed:
        return False
    _log.log(*_LOGGED[state], extra=job.log_fields)
    if state == Job.State.FAILED:
        Report.objects.filter(jobs=job).update(state=Report.State.FAILED)
    elif state == Job.State.SET_ASIDE:
        advance(job.report)
    return True


def _can_spare(job: Job) -> bool:
    """One stubborn claim does not sink a report, but a report that lacks most would mislead."""
    step = Job.objects.filter(report=job.report_id, stage=job.stage)
    return job.stage in _CHECKING and 2 * (step.set_aside().count() + 1) <= step.count()


def _one_line(message: str) -> str:
    return " ".join(message.replace("\0", "").split())[:1000]
