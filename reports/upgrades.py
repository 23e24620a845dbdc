"""Making again the reports that an upgrade left unfinished.

One report is made by one version of the method, so the work can't simply go on. The new report
keeps the old one's date, seed and size, so that an upgrade is no second chance at the draw.
"""

from django.db import transaction

from reports import holders
from reports.models import Report
from reports.models.report import ReportQuerySet
from reports.pipeline import advance
from reports.requests import Terms, new_report
from reports.version import current_version


def remake_interrupted() -> None:
    """The timer's work. A report that had failed or was paused waits until someone asks."""
    remake(Report.objects.filter(state=Report.State.WORKING))


def remake(reports: ReportQuerySet) -> int:
    """Replace those of them that are unfinished and of another version. Says how many."""
    outdated = reports.public().unfinished().exclude(method_version=current_version())
    return sum(_replace(report) for report in outdated.order_by("pk"))


@transaction.atomic
def _replace(old: Report) -> bool:
    old.lock()
    is_over = old.state in (Report.State.FINISHED, Report.State.REPLACED)
    if is_over or old.subject is None or holders.is_alive(old.attendant):
        return False
    terms = Terms(old.profile, old.archive_path, old.archive_identity, old.as_of)
    ours = old.subject.reports.filter(method_version=current_version(), size__gte=old.size)
    alike = ours.filter(key=terms.key())
    if alike.filter(state=Report.State.REPLACED, seed=old.seed).exists():
        return False  # it replaced ours, and two versions that run together must not take turns
    if old.is_live:
        alike |= ours.filter(archive_path="", as_of__gt=old.as_of)
    old.jobs.unfinished().delete()
    old.state = Report.State.REPLACED
    old.save(update_fields=["state"])
    if not alike.exclude(state=Report.State.REPLACED).exists():  # it was not asked for again
        new = new_report(old.subject, terms, seed=old.seed, size=old.size)
        new.archive_path, new.may_deepen = old.archive_path, old.may_deepen
        new.save()
        advance(new)
    return True
