"""Starting a visitor's analysis, and deleting it when its time is up."""

import logging
from collections.abc import Iterable
from datetime import date, timedelta

from django.conf import settings
from django.db import DatabaseError, transaction
from django.utils import timezone

from analyses.models import Analysis
from intake import limits
from reports import uploads
from reports.models import Job, Report
from reports.requests import discard_report, request_analysis
from reports.version import current_version
from subjects.models import Subject

_log = logging.getLogger(__name__)


def start(
    *, subject: Subject, document: str | Iterable[bytes], said_on: date | None, address: str
) -> Analysis:
    """`document` is a link, or a file's bytes. Raises LimitReached."""
    given = document if isinstance(document, str) else uploads.spool(document)
    try:
        with transaction.atomic():
            limits.spend_request(address=address)
            return Analysis.objects.create(
                report=request_analysis(subject=subject, address=given, said_on=said_on),
                subject=subject,
                expires_at=timezone.now() + timedelta(days=settings.RELIABILITY_ANALYSIS_DAYS),
            )
    except BaseException:
        uploads.discard(given)
        raise


@transaction.atomic
def renew(analysis: Analysis) -> bool:
    """Begin again one that an upgrade left unfinished. False if its upload is no longer held."""
    Analysis.objects.select_for_update(no_key=True).filter(pk=analysis.pk).first()
    analysis.refresh_from_db()
    old = analysis.report
    if old.method_version == current_version():  # another request has just done so
        return True
    address = old.candidates.get().url
    if (path := uploads.path_of(address)) and not path.exists():
        return False
    analysis.report = request_analysis(
        subject=analysis.subject, address=address, said_on=old.said_on
    )
    analysis.save(update_fields=["report"])
    old.candidates.update(url="")  # or the upload would be deleted with it
    discard_report(report=old)
    return True


def end(analysis: Analysis) -> None:
    Analysis.objects.filter(pk=analysis.pk).update(expires_at=timezone.now())
    _delete(analysis.report_id)


def delete_expired() -> None:
    """The timer's work."""
    over = Analysis.objects.exclude(pk__in=Analysis.objects.open().values("pk"))
    uploads.discard_unread()
    for report_id in list(over.values_list("report", flat=True)):
        try:
            _delete(report_id)
        except DatabaseError:  # which must not keep the others
            _log.exception("The expired analysis in report %s could not be deleted", report_id)


@transaction.atomic
def _delete(report_id: int) -> None:
    """One that a worker has in hand is stopped now, and deleted at the timer's next round."""
    if report := Report.objects.select_for_update(no_key=True).filter(pk=report_id).first():
        report.jobs.filter(state=Job.State.WAITING).update(state=Job.State.FAILED)
        Report.objects.filter(pk=report_id).update(state=Report.State.FAILED)
        if not report.jobs.in_hand().exists():
            discard_report(report=report)
