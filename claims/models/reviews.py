"""What people decide about the machine's findings."""

from typing import Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from claims.models.append_only import AppendOnly, AppendOnlyQuerySet
from claims.models.claim import Claim
from claims.models.findings import ANSWERS, Verdict


class Action(models.TextChoices):
    UPHOLD = "uphold", "Upheld"
    CORRECT = "correct", "Verdict corrected"
    VOID = "void", "Test voided"
    WITHDRAW = "withdraw", "Claim withdrawn"


class ReviewQuerySet(AppendOnlyQuerySet["Review"]):
    def corrections(self) -> Self:
        return self.exclude(action=Action.UPHOLD)


class Review(AppendOnly):
    """One decision by staff. Any but an upholding is a correction."""

    claim = models.ForeignKey(Claim, models.PROTECT, related_name="reviews")
    action = models.CharField(max_length=20, choices=Action)
    reason = models.TextField(help_text="It is published.")
    missing_context = models.BooleanField(
        default=False, help_text="The claim held, but left out decisive context."
    )
    verdict = models.ForeignKey(
        Verdict,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="reviews",
        help_text="The one that was in force before.",
    )
    result = models.OneToOneField(
        Verdict,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="made_by",
        help_text="The reviewer's own, where it took the other's place.",
    )
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    raised_at = models.DateTimeField(help_text="When the matter first came up.")
    decided_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = ReviewQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_action_display()} on {self.decided_at:%Y-%m-%d}"

    @property
    def is_correction(self) -> bool:
        return self.action != Action.UPHOLD


class _RowQuerySet(AppendOnlyQuerySet[Any]):
    """The type checker resolves a manager only from a class in the model's own module."""


class Label(AppendOnly):
    """A person's answer beside the machine's, for calibration."""

    verdict = models.ForeignKey(Verdict, models.PROTECT, related_name="labels")
    answer = models.CharField(max_length=20, choices=ANSWERS)
    blind = models.BooleanField(help_text="From the random sample, with the verdict unseen.")
    reason = models.TextField()
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    given_at = models.DateTimeField(default=timezone.now)

    objects = _RowQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_answer_display()


class Erasure(AppendOnly):
    """The recorded decision without which no text of a claim or its findings can be blanked."""

    private_flag = "claim__private"

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="erasures")
    reason = models.TextField(help_text="Permanent, so it must not repeat what is erased.")
    ordered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    ordered_at = models.DateTimeField(auto_now_add=True)

    objects = _RowQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Erasure {self.pk}"
