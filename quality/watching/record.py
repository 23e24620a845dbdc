"""The rows that the public figures are worked out from."""

from django.db.models import QuerySet

from claims.models import Evidence, Verdict
from claims.models.findings import VerdictQuerySet
from publishing import listed


def shown_verdicts() -> VerdictQuerySet:
    """A held one is in no figure, since a small count would give it away."""
    return Verdict.objects.shown().filter(test__claim__in=listed.claims())


def evidence() -> QuerySet[Evidence]:
    return Evidence.objects.filter(test__claim__in=listed.claims())
