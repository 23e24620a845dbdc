"""Starting errands that come round again."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from reports.models import Errand, Job

_DONE, _FAILED = Q(state=Job.State.DONE), Q(state=Job.State.FAILED)


def ask_for(errand: Errand, item: str = "") -> None:
    """Each keeps one row, however often it is run. One that is under way is left to finish."""
    _ask(errand, item, again_if=_DONE | _FAILED)


def ask_daily(errand: Errand, item: str = "", *, every: int = 1) -> None:
    """At the timer's first round after midnight, in UTC, once in `every` days.

    One that failed is tried again the next day.
    """
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    is_old = Q(next_run__lt=midnight - timedelta(days=max(every - 1, 0)))
    _ask(errand, item, again_if=_DONE & is_old | _FAILED & Q(next_run__lt=midnight))


def _ask(errand: Errand, item: str, *, again_if: Q) -> None:
    """Many timers may ask at the same moment, and it is still run once."""
    job, is_new = Job.objects.get_or_create(report=None, stage=errand, item=item)
    if not is_new:
        Job.objects.filter(again_if, pk=job.pk).start_again()
