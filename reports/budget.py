"""Recording a report's model calls, and stopping them at its budget."""

import time
from dataclasses import asdict
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from engines.metering import BudgetSpent, Call, Outcome, Settle, Usage
from reports.connections import brief_connection
from reports.models import Errand, Job, ModelCall, Report

_POLL_SECONDS = 0.2
_FOLLOWING_BUDGET_LASTS = timedelta(days=30)
_LOST_AFTER = timedelta(minutes=10)  # its process died, so it counts at the most it could cost


class JobMeter:
    """Implements `engines.metering.Meter`.

    Calls in flight count at the most that they could cost. A call that might pass the limit waits
    for them to end, so however many run at once, the budget is passed by one call at most.
    """

    def __init__(self, job: Job, report: Report) -> None:
        self._job, self._report_id = job, report.pk

    def begin(self, call: Call, *, at_most: Usage) -> Settle:
        while (row := self._reserve(call, at_most)) is None:
            time.sleep(_POLL_SECONDS)
        return partial(_settle, row.pk)

    def _reserve(self, call: Call, at_most: Usage) -> ModelCall | None:
        job = self._job
        with brief_connection(), transaction.atomic():
            report = Report.objects.select_for_update(no_key=True).get(pk=self._report_id)
            if not (reached := limit_reached(report, following=job.stage == Errand.FOLLOW)):
                fields = asdict(call) | asdict(at_most)
                return report.calls.create(stage=job.stage, item=job.item, **fields)
            recent = timezone.now() - _LOST_AFTER
            if report.calls.filter(outcome="", started_at__gt=recent).exists():
                return None
            raise BudgetSpent(reached)


def limit_reached(report: Report, *, following: bool = False) -> str:
    """Follow-ups go on for years, so they have a budget of their own, for any 30 days."""
    if following:
        since = timezone.now() - _FOLLOWING_BUDGET_LASTS
        recent = report.calls.filter(stage=Errand.FOLLOW, started_at__gt=since)
        return limit_passed(*recent.totals())
    return limit_passed(*report.calls.for_making().totals(), report.budgets)


def limit_passed(tokens: int, dollars: float, budgets: int = 1) -> str:
    """Which limit has been reached, in words for the operator, or "" if none."""
    if dollars >= (limit := settings.RELIABILITY_BUDGET_USD * budgets):
        return f"It has spent ${dollars:.2f} of its ${limit:.2f} (RELIABILITY_BUDGET_USD)."
    if tokens >= (limit := settings.RELIABILITY_BUDGET_TOKENS * budgets):
        return f"It has used {tokens:,} of its {limit:,} tokens (RELIABILITY_BUDGET_TOKENS)."
    return ""


def _settle(row_id: int, outcome: Outcome, usage: Usage, seconds: float) -> None:
    with brief_connection():
        row = ModelCall.objects.filter(pk=row_id)
        row.update(outcome=outcome, seconds=seconds, **asdict(usage))
