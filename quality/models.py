from typing import Any

from django.db import models

from claims.models import Verdict
from claims.models.findings import ANSWERS
from engines.metering import Usage
from publishing.models import TokenHolder
from reports.models import ModelCall


class Evaluation(models.Model):
    """One file put to one version of the method. It holds none of the file's text."""

    key = models.CharField(max_length=64, unique=True, help_text="A hash of rows and method.")
    name = models.CharField(max_length=255, blank=True, help_text="The file's.")
    labelled_by = models.CharField(max_length=20, blank=True, help_text="People, or a model.")
    engine = models.CharField(max_length=100, blank=True)
    method_version = models.CharField(max_length=100)
    model_revisions = models.JSONField(default=dict, blank=True)
    rows = models.PositiveIntegerField()
    calls = models.PositiveIntegerField(default=0)
    tokens = models.PositiveBigIntegerField(default=0)
    cost = models.FloatField(default=0, help_text="In US dollars, as far as prices are known.")
    metrics = models.JSONField(null=True, blank=True)
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.name or 'An unfinished run'}, by the {self.engine} engine"

    def add_usage(self, calls: int, used: Usage) -> None:
        Evaluation.objects.filter(pk=self.pk).update(
            calls=models.F("calls") + calls,
            tokens=models.F("tokens") + used.input_tokens + used.output_tokens,
            cost=models.F("cost") + (used.cost or 0),
        )

    def figures(self) -> dict[str, Any]:
        """What is published of it, and what a release ships."""
        names = ("name", "engine", "method_version", "model_revisions")
        return {name: getattr(self, name) for name in names} | {
            "labelled_by": self.labelled_by or None,
            "measured_on": self.finished_at and self.finished_at.date().isoformat(),
            "metrics": self.metrics,
        }


class Prediction(models.Model):
    evaluation = models.ForeignKey(Evaluation, models.CASCADE, related_name="predictions")
    row = models.CharField(max_length=200, help_text="Its id in the file.")
    answer = models.CharField(max_length=20, choices=ANSWERS)
    confidence = models.FloatField(null=True, blank=True)
    votes = models.JSONField(default=list, blank=True)
    swapped_answer = models.CharField(
        max_length=20, choices=ANSWERS, blank=True, help_text="On another claim's evidence."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["evaluation", "row"], name="row_once")]

    def __str__(self) -> str:
        return self.row


class Partner(TokenHolder):
    """An outside organisation that may send labels."""

    is_active = models.BooleanField(
        default=True, help_text="If not, its token is refused and its labels are left out."
    )


class PartnerLabel(models.Model):
    partner = models.ForeignKey(Partner, models.PROTECT, related_name="labels")
    verdict = models.ForeignKey(Verdict, models.PROTECT, related_name="partner_labels")
    answer = models.CharField(max_length=20, choices=ANSWERS)
    given_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["given_at", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["partner", "verdict"], name="one_label_a_partner")
        ]

    def __str__(self) -> str:
        return self.get_answer_display()


class DriftAlert(models.Model):
    """While one is unexplained, the same mix raises no other."""

    mix = models.CharField(max_length=20, editable=False)
    divergence = models.FloatField(editable=False, help_text="In nats.")
    raised_at = models.DateTimeField(auto_now_add=True)
    is_explained = models.BooleanField("explained", default=False)
    cause = models.TextField(blank=True, help_text="What you found, for other staff.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"significant drift in the mix of {self.mix}"


class Cost(ModelCall):
    """It gives the cost screen its permission, and a place in the admin."""

    class Meta:
        proxy = True
        verbose_name_plural = "cost"
        default_permissions = ["view"]


class Figures(models.Model):
    """What the timer last worked out about the whole record. It can be deleted at any time."""

    name = models.CharField(max_length=200, unique=True)
    terms = models.CharField(max_length=300, help_text="The version, and what was kept back.")
    measured_at = models.DateTimeField()
    text = models.TextField(help_text="JSON, as text so that its keys keep their order.")

    class Meta:
        verbose_name = verbose_name_plural = "figures"

    def __str__(self) -> str:
        return self.name
