"""How often the second reader disagreed, and how often a vote was flagged, in the last month."""

import re
from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.fields.json import KeyTextTransform
from django.utils import timezone

from claims.models import Evidence, Verdict, Vote
from method.evidence import SourceClass
from method.signals import FLAGGED_RISK, LOW_AGREEMENT
from method.subjects import Relation
from publishing import listed
from quality.measuring.distributions import FEWEST_OBSERVATIONS
from quality.measuring.metrics import Json
from quality.watching import record
from sources.pages import Medium

DAYS = 30
_MODEL_OF_A_JUDGE = re.compile(r"judge \d+: (\S+) \(")
_MEDIA = {Medium.TEXT.value: "Pages and other text", Medium.PDF.value: "PDF"}


def signals() -> Json:
    since = timezone.now() - timedelta(days=DAYS)
    held = Verdict.objects.in_force().held().values("test__claim")
    claims = listed.claims().filter(created_at__gt=since, agreement__isnull=False)
    read = claims.exclude(pk__in=held).values(
        engine=F("reports__engine"),
        model=KeyTextTransform("reader", "reports__model_revisions"),
        medium=F("document__medium"),
    )
    verdicts = record.shown_verdicts().filter(decided_at__gt=since)
    first = Evidence.objects.filter(test=OuterRef("verdict__test"), verified=True)[:1]
    cast = Vote.objects.filter(verdict__in=verdicts, risk__isnull=False).values(
        "judge",
        engine=F("verdict__engine"),
        relation=Subquery(first.values("relation")),
        source_class=Subquery(first.values("source_class")),
    )
    return {
        "days": DAYS,
        "fewest_observations": FEWEST_OBSERVATIONS,
        "agreement": {"threshold": LOW_AGREEMENT}
        | _rates(
            _counted(read, "agreement", Q(agreement__lt=LOW_AGREEMENT)),
            model=lambda row: (row["model"] or "The local rules").partition("|")[0],
            source=lambda row: _MEDIA.get(row["medium"], row["medium"].capitalize()),
        ),
        "grounding": {"threshold": FLAGGED_RISK}
        | _rates(
            _counted(cast, "risk", Q(risk__gte=FLAGGED_RISK)), model=_model_of, source=_source_of
        ),
    }


def _counted(rows: QuerySet[Any, Any], signal: str, is_marked: Q) -> list[Json]:
    marked = Count("pk", filter=is_marked)
    return list(rows.annotate(count=Count("pk"), marked=marked, total=Sum(signal)).order_by())


def _rates(rows: list[Json], **ways: Callable[[Json], str]) -> Json:
    by = {}
    for way, name_of in {"engine": lambda row: row["engine"].capitalize(), **ways}.items():
        groups = defaultdict(list)
        for row in rows:
            groups[name_of(row)].append(row)
        by[way] = [{"name": name} | _rate(groups[name]) for name in sorted(groups)]
    return _rate(rows) | {"by": by}


def _rate(rows: list[Json]) -> Json:
    count, marked, total = (sum(row[key] for row in rows) for key in ("count", "marked", "total"))
    is_enough = count >= FEWEST_OBSERVATIONS
    return {
        "count": count,
        "marked": marked,
        "rate": marked / count if is_enough else None,
        "mean": total / count if is_enough else None,
    }


def _model_of(row: Json) -> str:
    named = _MODEL_OF_A_JUDGE.match(row["judge"])
    return named[1] if named else row["judge"]


def _source_of(row: Json) -> str:
    if row["relation"] == Relation.OWN:
        return "The subject’s own"
    return SourceClass(row["source_class"] or SourceClass.OTHER).label
