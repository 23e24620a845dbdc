"""Which subjects and claims the lists, feeds and sitemap may hold."""

from django.db.models import Exists, F, OuterRef, Q, Subquery

from claims.models import Action, FixedTest, Review, Verdict
from claims.models.claim import ClaimQuerySet
from method.statements import Status
from reports.models import Edition, Report
from responses.queue import reviewable
from subjects.models import Subject, SubjectQuerySet


def subjects() -> SubjectQuerySet:
    published = Edition.objects.public().filter(report__subject=OuterRef("pk"))
    return Subject.objects.filter(Exists(published)).order_by("name", "pk")


def claims() -> ClaimQuerySet:
    """Those that are published, and have not been withdrawn."""
    withdrawals = Review.objects.filter(claim=OuterRef("pk"), action=Action.WITHDRAW)
    return reviewable().exclude(Exists(withdrawals))


def is_current() -> Q:
    """Of a claim: whether its subject's current edition holds it."""
    members = Edition.claims.through.objects.filter(edition__in=Edition.objects.current())
    return Q(pk__in=members.values("claim"))


def answered(answers: list[str]) -> Exists:
    """Of a claim: whether it shows one of these. A held verdict counts as none."""
    shown = Verdict.objects.in_force().exclude(pk__in=Verdict.objects.held())
    return Exists(shown.filter(test__claim=OuterRef("pk"), answer__in=answers))


def coming_due() -> ClaimQuerySet:
    """Those of current editions that were not due when reported and still await their check."""
    judged = FixedTest.objects.filter(claim=OuterRef("pk"), verdicts__isnull=False)
    was_ahead = ~Q(status=Status.PENDING) | Q(due__gte=F("reported_on"))
    return (
        claims()
        .alias(reported_on=_of_report("as_of"))
        .filter(is_current(), was_ahead, ~Exists(judged), watch__look_on__isnull=False)
        .order_by("due", "pk")
    )


def for_rows(found: ClaimQuerySet) -> ClaimQuerySet:
    """Each has its `subject`, and the `engine` that read it, with no further query."""
    return found.with_verdicts().select_related("subject").annotate(engine=_of_report("engine"))


def _of_report(column: str) -> Subquery:
    return Subquery(Report.objects.filter(claims=OuterRef("pk")).values(column)[:1])
