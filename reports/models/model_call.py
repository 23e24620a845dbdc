from typing import Self

from django.db import models
from django.utils import timezone

from engines.metering import Outcome
from reports.models.job import STAGES_AND_ERRANDS, Errand
from reports.models.report import Report


class ModelCallQuerySet(models.QuerySet["ModelCall"]):
    def for_making(self) -> Self:
        """Those that count against the report's own budget."""
        return self.exclude(stage=Errand.FOLLOW)

    def totals(self) -> tuple[int, float]:
        """Tokens, and the US dollars that are known."""
        sums = self.aggregate(
            tokens=models.Sum(models.F("input_tokens") + models.F("output_tokens"), default=0),
            dollars=models.Sum("cost", default=0),
        )
        return sums["tokens"], sums["dollars"]


class ModelCall(models.Model):
    """One request to a language model. It holds nothing of what was asked or answered.

    Until it has an outcome, its tokens and cost are the most that it could come to.
    """

    report = models.ForeignKey(Report, models.CASCADE, related_name="calls")
    stage = models.CharField(max_length=20, choices=STAGES_AND_ERRANDS)
    item = models.CharField(max_length=100, blank=True, help_text="That of the job that made it.")
    role = models.CharField(max_length=100)
    model = models.TextField()
    is_fallback = models.BooleanField(default=False)
    prompt = models.CharField(max_length=100)
    prompt_version = models.PositiveIntegerField()
    fingerprint = models.CharField(max_length=64, help_text="The prompt's SHA-256.")
    outcome = models.CharField(
        max_length=20, blank=True, choices=[(o.value, o.value.replace("_", " ")) for o in Outcome]
    )
    input_tokens = models.PositiveIntegerField()
    output_tokens = models.PositiveIntegerField()
    cost = models.FloatField(null=True, blank=True, help_text="In US dollars, where it is known.")
    started_at = models.DateTimeField(default=timezone.now)
    seconds = models.FloatField(null=True, blank=True)

    objects = ModelCallQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.prompt} by {self.model}"


class LocalWork(models.Model):
    """What one job asked of a model on our own machines. Cached answers count as no call."""

    report = models.ForeignKey(
        Report, models.CASCADE, null=True, blank=True, related_name="local_work"
    )
    stage = models.CharField(max_length=20, choices=STAGES_AND_ERRANDS)
    model = models.CharField(max_length=200)
    calls = models.PositiveIntegerField()
    tokens = models.PositiveIntegerField()
    seconds = models.FloatField()
    finished_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "local work"

    def __str__(self) -> str:
        return f"{self.get_stage_display()} by {self.model}"
