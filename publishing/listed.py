"""Which subjects and claims the lists, feeds and sitemap may hold."""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from claims.models import Action, Claim, Review
from claims.models.claim import ClaimQuerySet
from claims.standing import Standing
from publishing.models import ListedClaim, ListedCorrection
from publishing.models.listing import ListedQuerySet
from reports.models import Report
from reports.views.editions import with_editions
from responses.queue import reviewable
from subjects.models import SubjectQuerySet


def subjects() -> SubjectQuerySet:
    return with_editions().order_by("name", "pk")


def claims() -> ClaimQuerySet:
    """Those that are published, and have not been withdrawn. A list takes `ListedClaim` instead."""
    withdrawals = Review.objects.filter(claim=OuterRef("pk"), action=Action.WITHDRAW)
    return reviewable().exclude(Exists(withdrawals))


def corrections(**subject: object) -> QuerySet[Review]:
    """The latest first. Of a withdrawn claim there is only the withdrawal."""
    shown = ListedCorrection.objects.public().about(**subject)
    return Review.objects.filter(pk__in=shown).order_by("-pk")


def coming_due() -> ListedQuerySet:
    """Those of current editions that were not due when reported and still await their check."""
    awaited = ListedClaim.objects.public().filter(awaited_on__isnull=False)
    return awaited.order_by("awaited_on", "pk")


def with_engine(found: ClaimQuerySet) -> ClaimQuerySet:
    """Each has its `subject`, and the `engine` that read it, with no further query."""
    engine = Report.objects.filter(claims=OuterRef("pk")).values("engine")[:1]
    return found.select_related("subject").annotate(engine=Subquery(engine))


def for_rows(found: ClaimQuerySet) -> ClaimQuerySet:
    """As `with_engine` and `with_verdicts`, and with what `standing_of` and a row's tags need."""
    listing = ListedClaim.objects.filter(pk=OuterRef("pk"))
    return with_engine(found.with_verdicts()).annotate(
        counts_instead=Subquery(listing.values("repeat_of")),
        is_earlier=Exists(listing.filter(is_current=False)),
    )


def standing_of(claim: Claim) -> Standing:
    """`claim` comes from `for_rows`. A verdict that has given way to another's is marked so."""
    return replace(Standing.now(claim), repeat_of=vars(claim)["counts_instead"] or None)


def standings_of(ids: Iterable[int]) -> list[Standing]:
    """In the order given."""
    found = for_rows(Claim.objects.all()).in_bulk(ids := list(ids))
    return [each for pk in ids if not (each := standing_of(found[pk])).withdrawn]
