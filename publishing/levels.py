"""What `Standing.level` and `.corroborated` rest on, worked out in the database."""

from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from claims.models import Action, Evidence, Review, Vote
from claims.models.findings import VerdictQuerySet
from method import answers
from method.evidence import AGREEING, CORROBORATING_ORIGINS, CORROBORATING_WEIGHT
from method.subjects import Relation


def with_marks(verdicts: VerdictQuerySet) -> QuerySet[Any]:
    return verdicts.annotate(backed=_is_corroborated(), lacking=_lacks_context())


def _is_corroborated() -> Q:
    weighty = Evidence.objects.filter(
        test=OuterRef("test"),
        verified=True,
        relation=Relation.INDEPENDENT,
        weight__gte=CORROBORATING_WEIGHT,
    )
    cases = Q()
    for side, stance in AGREEING.items():
        agreeing = weighty.filter(stance=stance).order_by().values("test")
        origins = agreeing.annotate(origins=Count("origin", distinct=True))
        enough = Exists(origins.filter(origins__gte=CORROBORATING_ORIGINS))
        cases |= Q(enough, answer__in=[each for each in answers.Verdict if each.side is side])
    return cases


def _lacks_context() -> Q:
    votes = Vote.objects.filter(verdict=OuterRef("pk")).order_by().values("verdict")
    counted = votes.annotate(cast=Count("pk"), noted=Count("pk", filter=Q(missing_context=True)))
    behind = Review.objects.filter(
        Q(result=OuterRef("pk")) | Q(verdict=OuterRef("pk"), action=Action.UPHOLD)
    )
    later = Review.objects.filter(claim=OuterRef("claim"), pk__gt=OuterRef("pk"))
    ticked = behind.filter(~Exists(later), missing_context=True)
    return Q(Exists(counted.filter(cast__lt=2 * F("noted")))) | Q(Exists(ticked))
