"""What awaits a reviewer. It is worked out from the record each time, so it is never stale."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, time
from enum import IntEnum

from django.db.models import Exists, Max, OuterRef, Q
from django.utils import timezone

from claims.models import Claim, Evidence, Label, Review, Verdict, Vote
from claims.models.claim import ClaimQuerySet
from claims.models.findings import FAILED, VerdictQuerySet
from claims.models.reviews import ReviewQuerySet
from method.following import next_look
from method.signals import FLAGGED_RISK
from reports.models import Edition, Errand, Job, Report
from responses import afresh
from responses.models import DEADLINE, Reply


class Harm(IntEnum):
    LOW = 1
    MEDIUM = 2
    HIGH = 3


@dataclass
class Item:
    """One claim, however many reasons there are to look at it; or one challenge to the method."""

    claim_id: int | None
    since: datetime
    harm: Harm
    why: list[str] = field(default_factory=list)
    challenge: Reply | None = None

    @property
    def due_at(self) -> datetime:
        return self.since + DEADLINE

    @property
    def is_overdue(self) -> bool:
        return self.due_at < timezone.now()


def reviewable() -> ClaimQuerySet:
    return Claim.objects.public().filter(
        Exists(Edition.objects.public().filter(claims=OuterRef("pk")))
    )


def published_corrections() -> ReviewQuerySet:
    """Those of `reviewable` claims, found without a look at each one's editions."""
    in_an_edition = Exists(Edition.claims.through.objects.filter(claim=OuterRef("claim")))
    # Given as a subquery, they would have PostgreSQL read every report's claims.
    reports = list(Report.objects.hidden().values_list("pk", flat=True))
    hidden = Report.claims.through.objects.filter(report__in=reports)
    return (
        Review.objects.corrections().filter(in_an_edition).exclude(claim__in=hidden.values("claim"))
    )


def queue() -> list[Item]:
    """The most harmful first and, among equals, the one whose deadline comes first."""
    items: dict[int | Reply | None, Item] = {}
    for item in (*_replies(), *_verdicts(), *_stalled(), *_unfollowed()):
        if (first := items.setdefault(item.challenge or item.claim_id, item)) is not item:
            first.since, first.harm = min(first.since, item.since), max(first.harm, item.harm)
            first.why += item.why
    accusing = Verdict.objects.shown().filter(answer__in=FAILED)
    for claim_id in items.keys() & set(accusing.values_list("test__claim", flat=True)):
        items[claim_id].harm = Harm.HIGH
    return sorted(items.values(), key=lambda item: (-item.harm, item.since))


def blind_sample() -> ClaimQuerySet:
    """Verdicts of a panel that nothing else brings to the queue. Claims' ids are random."""
    quiet = _in_force().unreviewed().filter(disagreement=False, labels=None)
    quiet = quiet.filter(Exists(Vote.objects.filter(verdict=OuterRef("pk"))))
    quiet = quiet.exclude(pk__in=Verdict.objects.held()).exclude(votes__risk__gte=FLAGGED_RISK)
    contested = Reply.objects.filter(claim=OuterRef("pk"))
    claims = Claim.objects.filter(pk__in=quiet.values("test__claim"), reviews=None)
    return claims.exclude(Exists(contested)).order_by("public_id")


def _in_force() -> VerdictQuerySet:
    return Verdict.objects.in_force().filter(test__claim__in=reviewable())


def _replies() -> Iterator[Item]:
    shown = Q(claim=None) | Q(claim__in=reviewable())
    for reply in Reply.objects.open().filter(shown).select_related("claim__subject"):
        why = reply.get_kind_display()
        if reply.claim_id is None:
            yield Item(None, reply.received_at, Harm.LOW, [why], challenge=reply)
        elif reply.is_from_representative:
            why = f"{why} from a verified representative"
            yield Item(reply.claim_id, reply.received_at, Harm.HIGH, [why])
        else:
            yield Item(reply.claim_id, reply.received_at, Harm.MEDIUM, [why])


def _verdicts() -> Iterator[Item]:
    waiting = _in_force().unreviewed()
    for why, harm, verdicts in (
        ("Held until reviewed", Harm.MEDIUM, waiting.held()),
        (
            "Split panel: a failed verdict was blocked",
            Harm.MEDIUM,
            waiting.filter(needs_review=True),
        ),
        ("Split panel", Harm.LOW, waiting.filter(disagreement=True, needs_review=False)),
    ):
        for claim_id, since in verdicts.values_list("test__claim", "decided_at"):
            yield Item(claim_id, since, harm, [why])
    flagged = Vote.objects.filter(verdict__in=waiting, risk__gte=FLAGGED_RISK)
    for vote in flagged.select_related("verdict__test"):
        why = f"Flagged vote by {vote.judge}: {vote.grounding and vote.grounding.reason}"
        yield Item(vote.verdict.test.claim_id, vote.verdict.decided_at, Harm.MEDIUM, [why])
    erased = Evidence.objects.filter(test=OuterRef("test"), verified=True, quote="")
    lacking = waiting.filter(Exists(erased)).annotate(
        since=Max("test__claim__erasures__ordered_at")
    )
    for claim_id, since in lacking.values_list("test__claim", "since"):
        yield Item(claim_id, since, Harm.MEDIUM, ["Its evidence was erased"])
    differing = Label.objects.filter(blind=True, verdict__in=waiting)
    for claim_id, since in differing.values_list("verdict__test__claim", "given_at"):
        yield Item(claim_id, since, Harm.MEDIUM, ["A blind grade differed"])


def _stalled() -> Iterator[Item]:
    """Otherwise the claim would say for ever that it is being checked again."""
    tests = afresh.failed_tests().filter(claim__in=reviewable())
    for claim_id, since in tests.values_list("claim", "fixed_at"):
        yield Item(claim_id, since, Harm.MEDIUM, ["Checking under its new test failed"])


def _unfollowed() -> Iterator[Item]:
    """The job starts afresh each day, so the wait runs from the day that the check was due."""
    failed = Job.objects.failed().filter(stage=Errand.FOLLOW).values_list("item", flat=True)
    claims = reviewable().filter(pk__in=list(failed), watch__look_on__isnull=False)
    for pk, due, last, stored in claims.values_list("pk", "due", "watch__looked_on", "created_at"):
        if due:
            since = datetime.combine(next_look(due, after=last or due), time.min, UTC)
            yield Item(pk, max(since, stored), Harm.MEDIUM, ["Following it up keeps failing"])
