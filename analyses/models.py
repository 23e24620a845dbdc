from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from reports.models import Report
from reports.tokens import new_token
from subjects.models import Subject


class AnalysisQuerySet(models.QuerySet["Analysis"]):
    def open(self) -> Self:
        """Those that whoever has the address may read."""
        covered = self.filter(subject__in=Subject.objects.covered(), report__erased=False)
        return covered.filter(expires_at__gt=timezone.now())


class Analysis(models.Model):
    """The private address of a visitor's analysis. It holds nothing about who they were."""

    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    report = models.OneToOneField(Report, models.CASCADE, related_name="analysis")
    subject = models.ForeignKey(Subject, models.PROTECT, related_name="analyses")
    expires_at = models.DateTimeField(db_index=True)

    objects = AnalysisQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("analysis", args=[self.token])
