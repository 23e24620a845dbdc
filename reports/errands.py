"""Starting errands that come round again."""

from django.utils import timezone

from reports.models import Errand, Job


def ask_for(errand: Errand, item: str = "") -> None:
    """Each keeps one row, however often it is run. One that is under way is left to finish."""
    rows = Job.objects.filter(report=None, stage=errand, item=item)
    over = rows.filter(state__in=[Job.State.DONE, Job.State.FAILED])
    if not over.start_again() and not rows.exists():
        Job.objects.create(stage=errand, item=item)


def ask_daily(errand: Errand, item: str = "") -> None:
    """Once in each day, in UTC, at the timer's first round after midnight."""
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    if not Job.objects.filter(
        report=None, stage=errand, item=item, next_run__gte=midnight
    ).exists():
        ask_for(errand, item)
