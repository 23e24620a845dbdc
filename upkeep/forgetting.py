"""Deleting what has been kept for as long as the privacy page says."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from filelock import FileLock

from intake.models import ReportRequest
from reports import holders
from reports.models import Job, Report
from reports.requests import discard_report
from responses.models import Reply

EMAILS = timedelta(days=30)
MAIL_FILES = timedelta(days=30)
ERRORS = timedelta(days=30)
REQUESTS = timedelta(days=180)

_ENTRY = re.compile(rb"^(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d),\d{3} ", re.MULTILINE)


def forget_overdue() -> None:
    """The timer's work. A step that fails keeps none of the others from running."""
    now, failures = timezone.now(), []
    for step in (_emails, _sessions, _requests, _job_errors, _analyses, _mail_files, _log):
        try:
            step(now)
        except Exception as error:
            failures.append(error)
    if failures:
        raise failures[0]


def _emails(now: datetime) -> None:
    replies = Reply.objects.exclude(email="").alias(ended=Coalesce("decided_at", "received_at"))
    decided = ~Q(state=Reply.State.OPEN) & Q(ended__lte=now - EMAILS)
    unconfirmed = Q(confirmed_at=None, received_at__lte=now - EMAILS)
    for reply in replies.filter(decided | unconfirmed).select_related("claim__subject"):
        domain = reply.email.rpartition("@")[2] if reply.is_from_representative else ""
        Reply.objects.filter(pk=reply.pk, email=reply.email).update(email="", mail_domain=domain)


def _sessions(now: datetime) -> None:
    Session.objects.filter(expire_date__lte=now).delete()


@transaction.atomic
def _requests(now: datetime) -> None:
    """Those who ask for the same subject share a request, so a new report keeps it in use."""
    old = ReportRequest.objects.filter(created_at__lte=now - REQUESTS)
    old.exclude(subject__reports__created_at__gt=now - REQUESTS).delete()
    history = ReportRequest.history.filter(created_at__lte=now - REQUESTS)
    history.exclude(id__in=ReportRequest.objects.values("pk")).delete()


def _job_errors(now: datetime) -> None:
    """A job's last failure set its `next_run`. What visitors were told of the cause stays."""
    over = Job.objects.filter(state__in=[Job.State.FAILED, Job.State.SET_ASIDE])
    over.filter(next_run__lte=now - ERRORS).exclude(error="").update(error="")


def _analyses(now: datetime) -> None:
    """Those made by the command. `analyses.keeping` deletes those of visitors."""
    kept = timedelta(days=settings.RELIABILITY_COMMAND_ANALYSIS_DAYS)
    old = Report.objects.filter(private=True, for_visitor=False, created_at__lte=now - kept)
    for pk in list(old.values_list("pk", flat=True)):
        with transaction.atomic():
            report = old.select_for_update(no_key=True).filter(pk=pk).first()
            if report and not holders.is_alive(report.attendant):
                discard_report(report=report)


def _mail_files(now: datetime) -> None:
    for path in settings.RELIABILITY_HOME.glob("mail/*.log"):
        with suppress(FileNotFoundError):  # another worker's timer has just deleted it
            if path.stat().st_mtime <= (now - MAIL_FILES).timestamp():
                path.unlink()


def _log(now: datetime) -> None:
    """In place, since other processes hold the file open to append to it."""
    home = settings.RELIABILITY_HOME
    oldest = f"{timezone.localtime(now - ERRORS):%Y-%m-%d %H:%M:%S}".encode()
    if not (home / "steps.log").exists():
        return
    with FileLock(home / "steps.lock"), (home / "steps.log").open("r+b") as file:
        text = file.read()
        recent = (entry.start() for entry in _ENTRY.finditer(text) if entry[1] > oldest)
        if start := next(recent, len(text)):
            kept = text[start:] + file.read()
            file.seek(0)
            file.write(kept)
            file.truncate()
