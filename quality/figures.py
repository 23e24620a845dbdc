"""Figures about the whole record. Once that is large, the timer works them out ahead."""

import json
from collections.abc import Callable
from datetime import datetime
from functools import partial
from hashlib import sha256

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from claims.calibration import outcomes_of
from claims.models import Label
from claims.models.findings import BY_TABLE
from publishing import listed
from publishing.models import ListedClaim
from quality.live import live_metrics
from quality.live_signals import calibration_of_signals
from quality.measuring.metrics import Json
from quality.models import Figures
from quality.watching.bias import bias
from quality.watching.drift import drift
from quality.watching.self_audit import self_audit
from quality.watching.signals import signals
from reports.errands import ask_for
from reports.models import Errand, Job, Report
from reports.steps import Save
from reports.version import current_version
from upkeep.figures import links

ENGINES = ("local", "hosted", BY_TABLE)
FEWEST_CLAIMS = 1000
_AUDIT = "audit"


def of_the_record() -> Json:
    """This and `of_reviews` give `measured_at` with the figures."""
    return _latest(_AUDIT, _audit)


def of_reviews(engine: str) -> Json:
    return _latest(f"reviews of {engine}", partial(_reviews, engine))


def ask_ahead() -> None:
    """The timer's work."""
    if ListedClaim.objects.all()[FEWEST_CLAIMS - 1 :].exists() or Figures.objects.exists():
        ask_for(Errand.FIGURES)


def run(job: Job) -> Save:
    engines = {*ENGINES, *Label.objects.values_list("verdict__engine", flat=True)}
    ways = {_AUDIT: _audit} | {f"reviews of {e}": partial(_reviews, e) for e in engines}
    rows = [
        Figures(name=name, terms=_terms(), measured_at=_now(), text=json.dumps(work_out()))
        for name, work_out in ways.items()
    ]

    def save() -> None:
        Figures.objects.all().delete()
        Figures.objects.bulk_create(rows)

    return save


def kept() -> QuerySet[Figures]:
    """Those that may still be shown."""
    return Figures.objects.filter(terms=_terms())


def _latest(name: str, work_out: Callable[[], Json]) -> Json:
    if row := kept().filter(name=name).first():
        return {"measured_at": row.measured_at} | json.loads(row.text)
    return {"measured_at": _now()} | work_out()


def _audit() -> Json:
    return {
        "includes_fictional": listed.subjects().filter(fictional=True).exists(),
        "self_audit": self_audit(),
        "signals": signals(),
        "links": links(),
        "drift": drift(),
        "bias": bias(),
    }


def _reviews(engine: str) -> Json:
    return {
        "metrics": live_metrics(engine),
        "signals": calibration_of_signals(engine),
        "reviews": len(outcomes_of(engine)),
    }


def _terms() -> str:
    """Another release may shape them differently, and nothing held or hidden may be in them."""
    hidden = sorted(Report.objects.hidden().values_list("pk", flat=True))
    digest = sha256(str(hidden).encode()).hexdigest()[:16]
    return " ".join([current_version(), digest, *sorted(settings.RELIABILITY_HELD_ENGINES)])


def _now() -> datetime:
    return timezone.now().replace(second=0, microsecond=0)
