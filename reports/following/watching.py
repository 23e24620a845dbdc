"""Keeping each published claim's next dates, and starting the jobs when those come."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from claims.models import Claim, Watch
from claims.models.findings import BY_STAFF
from claims.standing import Standing
from method.answers import Verdict
from method.following import SOURCE_DAYS, next_look
from method.statements import FOLLOWED, Kind
from reports.errands import ask_for
from reports.models import Errand, Report

_AT_A_TIME = 200
_A_DAY = timedelta(days=1)


def watch(report: Report, claims: Sequence[Claim], *, repeats: Collection[int], on: date) -> None:
    """Called with each edition's claims. `repeats` are those that it does not count."""
    known = {row.claim_id: row for row in Watch.objects.filter(claim__reports=report)}
    new, moved = [], []
    for claim in claims:
        if (row := known.get(claim.pk)) is None:
            first_fetch = on + timedelta(days=SOURCE_DAYS) if claim.verified else None
            new.append(row := Watch(claim=claim, fetch_on=first_fetch))
        day = None if claim.pk in repeats else day_to_look(claim, row.looked_on or report.as_of)
        if row.pk and day != row.look_on:
            moved.append(row)
        row.look_on = day
    Watch.objects.bulk_create(new)
    Watch.objects.bulk_update(moved, ["look_on"])


def day_to_look(claim: Claim, last: date) -> date | None:
    """None once it is settled. The machine never overrules a verdict that a person gave."""
    standing, verdict, due = Standing.now(claim), claim.verdict, claim.due_in_force
    looks_ahead = claim.kind != Kind.FACTUAL and claim.status in FOLLOWED
    if not (looks_ahead and due and claim.quote) or standing.withdrawn or standing.voided:
        return None
    if claim.repeat_of_id and claim.test is None:  # its test must not wait for the outcome
        return timezone.localdate()
    if (test := claim.test) and test.is_by_staff and test.terms is None:
        return None  # only staff can put a test of their own into terms
    if verdict is None:
        return next_look(due, after=due)
    is_open = verdict.answer == Verdict.UNRESOLVABLE and verdict.engine != BY_STAFF
    return next_look(due, after=last) if is_open else None


def start_due(today: date) -> None:
    """The timer's work. Each date moves on a day, so a job that fails is tried again tomorrow."""
    public = Watch.objects.filter(claim__reports__in=Report.objects.public())
    for claim in _first(public.filter(look_on__lte=today), "claim"):
        with transaction.atomic():
            if Watch.objects.filter(claim=claim, look_on__lte=today).update(look_on=today + _A_DAY):
                ask_for(Errand.FOLLOW, str(claim))
    due = public.filter(fetch_on__lte=today)
    for document in _first(due, "claim__document"):
        with transaction.atomic():
            rows = Watch.objects.filter(claim__document=document, fetch_on__lte=today)
            if rows.update(fetch_on=today + _A_DAY):
                ask_for(Errand.REREAD, str(document))


def _first(rows: QuerySet[Watch], column: str) -> list[int]:
    return list(rows.values_list(column, flat=True).distinct()[:_AT_A_TIME])
