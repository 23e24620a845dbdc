from typing import Self

from django.db import models

from claims.models import Claim
from claims.models.append_only import AppendOnly, AppendOnlyQuerySet
from reports.models.report import CandidateQuerySet, Report, depth_of


class EditionQuerySet(AppendOnlyQuerySet["Edition"]):
    def public(self) -> Self:
        """Those that may be shown, the latest published first."""
        shown = self.filter(report__in=Report.objects.public())
        return shown.select_related("report__subject")

    def current(self) -> Self:
        """For each subject, the one to show: of the latest date, the last to be published.

        A smaller sample never displaces a larger one of the same draw.
        """
        larger = Edition.objects.filter(
            report__key=models.OuterRef("report__key"),
            report__seed=models.OuterRef("report__seed"),
            size__gt=models.OuterRef("size"),
        )
        best = (
            Edition.objects.filter(report__subject=models.OuterRef("report__subject"))
            .exclude(models.Exists(larger))
            .order_by("-report__as_of", "-pk")
        )
        return self.public().filter(pk=models.Subquery(best.values("pk")[:1]))

    def holding(self, claim: Claim) -> Self:
        """Where the claim is published. If nowhere, it must not be shown."""
        return self.public().filter(claims=claim)


class Edition(AppendOnly):
    """What a report held when it was published. Extending the report adds another.

    `scores` has the keys "factual", "promise", "prediction" and "overall", each with
    "checked", "score", "low", "high", "confidence" and "reasons".
    """

    report = models.ForeignKey(Report, models.PROTECT, related_name="editions")
    number = models.PositiveIntegerField(help_text="Counted from 1, across the subject's reports.")
    size = models.PositiveIntegerField(help_text="How many documents were asked for.")
    documents_read = models.PositiveIntegerField()
    candidates_found = models.PositiveIntegerField()
    claims = models.ManyToManyField(Claim, blank=True, related_name="editions")
    scores = models.JSONField()
    checkable_share = models.FloatField(null=True, blank=True, help_text="From 0 to 1.")
    published_at = models.DateTimeField(auto_now_add=True)

    objects = EditionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["report", "number"], name="edition_once")]

    def __str__(self) -> str:
        return f"{self.report.name}, edition {self.number}"

    @property
    def depth(self) -> str:
        return depth_of(self.size)

    @property
    def drawn(self) -> CandidateQuerySet:
        """This edition's sample, with the unreadable pages that it passed over."""
        return self.report.candidates.drawn(self.size).with_documents()
