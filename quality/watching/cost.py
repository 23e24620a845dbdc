"""Calls, tokens and spend, for staff."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum

from reports.models import LocalWork, ModelCall, Report
from reports.models.job import STAGES_AND_ERRANDS

MOST_REPORTS = 50


@dataclass
class Row:
    """`unpriced` counts the hosted calls that `dollars` leaves out."""

    label: str
    where: str
    key: Any
    calls: int
    tokens: int
    seconds: float
    dollars: float = 0
    unpriced: int = 0


def cost(*, since: datetime | None, report: int | None) -> dict[str, list[Row]]:
    only = {"report": report} if report else {}
    hosted = ModelCall.objects.filter(**only, **{"started_at__gte": since} if since else {})
    local = LocalWork.objects.filter(**only, **{"finished_at__gte": since} if since else {})
    tables = {by: _rows(hosted, local, by) for by in ("model", "stage", "report")}
    stages = dict(STAGES_AND_ERRANDS)
    for row in tables["stage"]:
        row.label = stages.get(row.key, row.key)
    tables["report"] = tables["report"][:MOST_REPORTS]
    reports = Report.objects.in_bulk([row.key for row in tables["report"] if row.key])
    for row in tables["report"]:
        row.label = str(reports.get(row.key, "Follow-ups and rechecks"))
    return {"total": _totals(tables["model"])} | tables


def _rows(hosted: QuerySet[ModelCall], local: QuerySet[LocalWork], by: str) -> list[Row]:
    seconds = Sum("seconds", default=0)
    paid = hosted.values_list(by).annotate(
        n=Count("pk"),
        used=Sum(F("input_tokens") + F("output_tokens")),
        took=seconds,
        dollars=Sum("cost", default=0),
        unpriced=Count("pk", filter=Q(cost=None)),
    )
    own = local.values_list(by).annotate(n=Sum("calls"), used=Sum("tokens"), took=seconds)
    rows = [Row(str(row[0]), "Hosted", *row) for row in paid.order_by()]
    rows += [Row(str(row[0]), "Local", *row) for row in own.order_by()]
    return sorted(rows, key=lambda row: (-row.dollars, -row.seconds, row.label))


def _totals(rows: list[Row]) -> list[Row]:
    groups: defaultdict[str, list[Row]] = defaultdict(list, Local=[], Hosted=[])
    for row in rows:
        groups[row.where].append(row)
    figures = ("calls", "tokens", "seconds", "dollars", "unpriced")
    return [
        Row("All", where, None, *(sum(getattr(row, name) for row in group) for name in figures))
        for where, group in groups.items()
    ]
