"""What checking a claim produces: a test, then evidence, then a verdict with its votes."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from claims.models.append_only import AppendOnly, AppendOnlyQuerySet
from claims.models.claim import Claim
from claims.models.document import Document
from engines.interface import Passage, Stance
from method import answers
from method.subjects import Relation

_ANSWERS = [(answer.value, answer.label) for answer in answers.Verdict]


class _FindingQuerySet(AppendOnlyQuerySet[Any]):
    pass


class FixedTest(AppendOnly):
    """What would earn each graded answer. A voided test stays, and its replacement says why."""

    private_flag = "claim__private"

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="tests")
    number = models.PositiveSmallIntegerField(default=1)
    fixed_at = models.DateTimeField(default=timezone.now)
    if_true = models.TextField()
    if_mostly_true = models.TextField()
    if_mixed = models.TextField()
    if_mostly_false = models.TextField()
    if_false = models.TextField()
    supersedes = models.OneToOneField(
        "self", models.CASCADE, null=True, blank=True, related_name="superseded_by"
    )
    void_reason = models.TextField(blank=True, help_text="Why the earlier test was voided.")

    objects = _FindingQuerySet.as_manager()

    class Meta:
        ordering = ["claim_id", "number"]
        constraints = [models.UniqueConstraint(fields=["claim", "number"], name="test_once")]

    def __str__(self) -> str:
        return f"Test fixed at {self.fixed_at:%Y-%m-%d %H:%M:%S} UTC"

    @property
    def criteria(self) -> dict[answers.Verdict, str]:
        return {answer: getattr(self, f"if_{answer}") for answer in answers.GRADED}


class Evidence(AppendOnly):
    """`number` is how the judges cite it, as in "[2]". Unverified quotes are numbered last."""

    private_flag = "test__claim__private"

    test = models.ForeignKey(FixedTest, models.CASCADE, related_name="evidence")
    number = models.PositiveSmallIntegerField()
    document = models.ForeignKey(Document, models.PROTECT, related_name="evidence")
    quote = models.TextField()
    start = models.PositiveIntegerField(null=True, blank=True)
    end = models.PositiveIntegerField(null=True, blank=True)
    verified = models.BooleanField()
    context = models.TextField(blank=True)
    dated = models.DateField(null=True, blank=True, help_text="The day that its words speak from.")
    relation = models.CharField(
        max_length=20, choices=[(r.value, r.value.capitalize()) for r in Relation]
    )
    stance = models.CharField(
        max_length=20, choices=[(s.value, s.value.replace("_", " ").capitalize()) for s in Stance]
    )
    origin = models.TextField(help_text="Shared by one publisher's pages, and by copies.")
    match = models.FloatField(
        null=True, blank=True, help_text="How closely research found it to fit the claim, 0 to 1."
    )
    found_at = models.DateTimeField(default=timezone.now)

    objects = _FindingQuerySet.as_manager()

    class Meta:
        ordering = ["test_id", "number"]
        verbose_name_plural = "evidence"
        constraints = [models.UniqueConstraint(fields=["test", "number"], name="evidence_once")]

    def __str__(self) -> str:
        return f"[{self.number}] {self.origin}"

    def as_passage(self) -> Passage:
        return Passage(
            url=self.document.url,
            title=self.document.title,
            published=self.document.published,
            quote=self.quote,
            start=self.start or 0,
            context=self.context,
            dated=self.dated,
            relation=Relation(self.relation),
            origin=self.origin,
            stance=Stance(self.stance),
            match=self.match,
        )


class Verdict(AppendOnly):
    private_flag = "test__claim__private"

    test = models.ForeignKey(FixedTest, models.CASCADE, related_name="verdicts")
    number = models.PositiveSmallIntegerField(default=1)
    answer = models.CharField(max_length=20, choices=_ANSWERS)
    reason = models.TextField()
    confidence = models.FloatField(null=True, blank=True)
    on_time = models.BooleanField(null=True, blank=True, help_text="For promises only.")
    disagreement = models.BooleanField(default=False)
    needs_review = models.BooleanField(default=False)
    engine = models.CharField(max_length=100)
    decided_at = models.DateTimeField(default=timezone.now)
    supersedes = models.OneToOneField(
        "self", models.CASCADE, null=True, blank=True, related_name="superseded_by"
    )

    objects = _FindingQuerySet.as_manager()

    class Meta:
        ordering = ["test_id", "number"]
        constraints = [models.UniqueConstraint(fields=["test", "number"], name="verdict_once")]

    def __str__(self) -> str:
        return self.get_answer_display()


class Vote(AppendOnly):
    private_flag = "verdict__test__claim__private"

    verdict = models.ForeignKey(Verdict, models.CASCADE, related_name="votes")
    judge = models.TextField()
    answer = models.CharField(max_length=20, choices=_ANSWERS)
    confidence = models.FloatField()
    reasoning = models.TextField()
    on_time = models.BooleanField(null=True, blank=True)

    objects = _FindingQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.judge}: {self.get_answer_display()}"


class Erasure(AppendOnly):
    """The recorded decision without which no text of a claim or its findings can be blanked."""

    private_flag = "claim__private"

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="erasures")
    reason = models.TextField(help_text="Permanent, so it must not repeat what is erased.")
    ordered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    ordered_at = models.DateTimeField(auto_now_add=True)

    objects = _FindingQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Erasure {self.pk}"
