"""Whether the last week's sources and prompts differ from those of the month before."""

from datetime import timedelta
from typing import Any

from django.db.models import Case, Count, F, Q, QuerySet, Value, When
from django.db.models.functions import Concat, Left
from django.utils import timezone

from method.evidence import SourceClass
from method.subjects import Relation
from quality.measuring import distributions
from quality.measuring.metrics import Json
from quality.watching import record
from reports.models import ModelCall, Report

RECENT_DAYS, EARLIER_DAYS = 7, 30
_LABELS = {each.value: each.label for each in SourceClass} | {"own": "The subject’s own"}


def drift() -> Json:
    # By class, as each new subject brings publishers that were never seen before.
    source = Case(When(relation=Relation.OWN, then=Value("own")), default=F("source_class"))
    passages = record.evidence().filter(verified=True).annotate(name=source)
    prompt = Concat("prompt", Value(" "), Left("fingerprint", 8))
    calls = ModelCall.objects.filter(report__in=Report.objects.public()).annotate(name=prompt)
    return {
        "recent_days": RECENT_DAYS,
        "earlier_days": EARLIER_DAYS,
        "fewest_observations": distributions.FEWEST_OBSERVATIONS,
        "levels": distributions.DRIFT_LEVELS,
        "mixes": [
            _mix("sources", "passages of evidence", passages, "found_at"),
            _mix("prompts", "calls to hosted models", calls, "started_at"),
        ],
    }


def _mix(name: str, unit: str, rows: QuerySet[Any], when: str) -> Json:
    turn = timezone.now() - timedelta(days=RECENT_DAYS)
    is_recent = Q(**{f"{when}__gt": turn})
    counts = list(
        rows.filter(**{f"{when}__gt": turn - timedelta(days=EARLIER_DAYS)})
        .values("name")
        .annotate(recent=Count("pk", filter=is_recent), earlier=Count("pk", filter=~is_recent))
        .order_by("name")
    )
    recent, earlier = ({c["name"]: c[window] for c in counts} for window in ("recent", "earlier"))
    nats, level = distributions.drift_of(recent, earlier)
    return {
        "name": name,
        "unit": unit,
        "divergence": nats,
        "level": level,
        "recent": sum(recent.values()),
        "earlier": sum(earlier.values()),
        "rows": [row | {"label": _LABELS.get(row["name"], row["name"])} for row in counts],
    }
