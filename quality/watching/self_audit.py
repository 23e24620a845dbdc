"""What the method promises, beside what the published record shows."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, F, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from claims.models import Evidence, FixedTest, Vote
from claims.models.findings import BY_STAFF
from engines.countries.voting import JUDGES
from method.answers import Verdict
from method.evidence import Stance
from method.subjects import Relation
from publishing import listed
from quality.measuring.metrics import Json
from quality.watching import record
from reports.steps.research_live import ORIGINS_SOUGHT
from responses.models import DEADLINE, Reply
from responses.queue import published_corrections, reviewable

MOST_UNRESOLVABLE = 0.5
MOST_SPLIT = 0.25
_HOURS = int(DEADLINE.total_seconds() // 3600)


@dataclass(frozen=True)
class _Aim:
    """`most` is the largest share that meets it. With none, all must."""

    name: str
    promise: str
    measure: str
    most: float | None = None

    def beside(self, *counts: tuple[int, int]) -> Json:
        count, of = (sum(part) for part in zip(*counts, strict=True))
        met = count == of if self.most is None else count <= self.most * of
        return {
            "name": self.name,
            "promise": self.promise,
            "measure": self.measure,
            "target": "all" if self.most is None else f"at most {self.most:.0%}",
            "count": count,
            "of": of,
            "share": count / of if of else None,
            "met": met if of else None,
        }


def self_audit() -> list[Json]:
    verdicts, verified = record.shown_verdicts(), Q(verified=True)
    decided = verdicts.exclude(answer=Verdict.UNRESOLVABLE).alias(origins=_independent_origins())
    early = Evidence.objects.filter(test=OuterRef("pk"), found_at__lt=OuterRef("fixed_at"))
    tests = FixedTest.objects.filter(claim__in=listed.claims(), superseded_by=None)
    # Votes that report one sum can't differ, so they would flatter the figure.
    voted = Exists(Vote.objects.filter(verdict=OuterRef("pk")).exclude(judge__in=JUDGES))
    panels = verdicts.filter(voted).exclude(engine=BY_STAFF)
    return [
        _Aim(
            "quotes_verified",
            "Every quote is in its page, word for word. One that is not counts for nothing.",
            "Quotes, of claims and of evidence, that were found",
        ).beside(_count(listed.claims(), verified), _count(record.evidence(), verified)),
        _Aim(
            "tests_fixed_first",
            "A claim’s test is fixed before any evidence is seen.",
            "Tests in force that came before all research",
        ).beside(_count(tests, Q(~Exists(early), supersedes=None))),
        _Aim(
            "independent_evidence",
            "Independent sources come first.",
            "Resolved claims with independent evidence",
        ).beside(_count(decided, Q(origins__gte=1))),
        _Aim(
            "several_origins",
            f"Research aims at {ORIGINS_SOUGHT} independent origins.",
            "Resolved claims that have so many",
        ).beside(_count(decided, Q(origins__gte=ORIGINS_SOUGHT))),
        _Aim(
            "unresolvable",
            "We say “unresolvable” rather than guess, but a report must decide something.",
            "Checked claims that are unresolvable",
            MOST_UNRESOLVABLE,
        ).beside(_count(verdicts, Q(answer=Verdict.UNRESOLVABLE))),
        _Aim(
            "panel_disagreement",
            "Judges vote apart, and any difference is flagged. It should be the exception.",
            "Panels whose votes differed, leaving out sums from tables",
            MOST_SPLIT,
        ).beside(_count(panels, Q(disagreement=True))),
        _Aim(
            "corrections_in_time",
            f"A correction is made within {_HOURS} hours of the matter being raised.",
            "Corrections made in that time",
        ).beside(_count(published_corrections(), Q(decided_at__lte=F("raised_at") + DEADLINE))),
        _Aim(
            "replies_in_time",
            f"A reply is reviewed within {_HOURS} hours.",
            "Replies decided in that time, of those that are decided or overdue",
        ).beside(_count(_replies(), Q(decided_at__lte=F("received_at") + DEADLINE))),
    ]


def _count(rows: QuerySet[Any], condition: Q) -> tuple[int, int]:
    return rows.filter(condition).count(), rows.count()


def _independent_origins() -> Subquery:
    passages = Evidence.objects.filter(
        test=OuterRef("test"), verified=True, relation=Relation.INDEPENDENT
    ).exclude(stance=Stance.NO_DATA)
    counted = passages.order_by().values("test").annotate(n=Count("origin", distinct=True))
    return Subquery(counted.values("n"), output_field=IntegerField())


def _replies() -> QuerySet[Reply]:
    shown = Reply.objects.filter(Q(claim=None) | Q(claim__in=reviewable()))
    return shown.exclude(decided_at=None, received_at__gt=timezone.now() - DEADLINE)
