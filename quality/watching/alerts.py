"""The daily look at drift, and telling staff when it is significant."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone

from quality.measuring.distributions import SIGNIFICANT
from quality.models import DriftAlert
from quality.watching.drift import RECENT_DAYS, drift
from reports.models import Errand, Job
from reports.steps import Save
from responses.mail import deliver


def look(job: Job) -> Save:
    """One shift stays in the recent window for a week, and raises one alert."""
    since = timezone.now() - timedelta(days=RECENT_DAYS)
    shifted = [mix for mix in drift()["mixes"] if mix["level"] == SIGNIFICANT]

    def save() -> None:
        known = DriftAlert.objects.filter(Q(raised_at__gt=since) | Q(is_explained=False))
        for mix in shifted:
            if not known.filter(mix=mix["name"]).exists():
                alert = DriftAlert.objects.create(mix=mix["name"], divergence=mix["divergence"])
                Job.objects.create(stage=Errand.ALERT, item=str(alert.pk))

    return save


def tell_staff(job: Job) -> Save:
    staff = User.objects.filter(is_active=True, is_staff=True).exclude(email="")
    alert = DriftAlert.objects.get(pk=job.item)
    return deliver(
        job,
        subject=str(alert),
        body=render_to_string(
            "mail/drift.txt", {"alert": alert, "site": settings.RELIABILITY_SITE_URL}
        ),
        to=[user.email for user in staff if user.has_perm("quality.view_driftalert")],
    )
