from django.conf import settings

from reports.errands import ask_daily
from reports.models import Errand, Report


def start_probes() -> None:
    """The timer's work. An installation that has read only archives asks nothing of the web."""
    if settings.RELIABILITY_PROBES and Report.objects.filter(archive_path="").exists():
        ask_daily(Errand.HEALTH)
        ask_daily(Errand.LINKS)
