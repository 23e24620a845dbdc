"""`Standing.level` and `.corroborated` as conditions on claims, for filters."""

from itertools import product

from django.db.models import Count, Exists, F, OuterRef, Q

from claims.models import Action, Evidence, Review, Verdict, Vote
from claims.models.findings import VerdictQuerySet
from method import answers
from method.evidence import AGREEING, CORROBORATING_ORIGINS, CORROBORATING_WEIGHT
from method.levels import Level, level_of_status, level_of_verdict
from method.statements import Status
from method.subjects import Relation


def corroborated(wanted: bool) -> Exists:
    return Exists(_shown().filter(_is_corroborated() if wanted else ~_is_corroborated()))


def at_level(level: Level) -> Q:
    cases = Q(pk__in=[])
    for backed, lacking in product((True, False), repeat=2):
        marks = {"corroborated": backed, "missing_context": lacking}
        given = [each for each in answers.Verdict if level_of_verdict(each, **marks) is level]
        cases |= Q(answer__in=given, backed=backed, lacking=lacking)
    verdicts = _shown().alias(backed=_is_corroborated(), lacking=_lacks_context())
    statuses = [status for status in Status if level_of_status(status) is level]
    return Q(Exists(verdicts.filter(cases))) | Q(status__in=statuses)


def _shown() -> VerdictQuerySet:
    shown = Verdict.objects.in_force().exclude(pk__in=Verdict.objects.held())
    return shown.filter(test__claim=OuterRef("pk"))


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
