"""A report's trail on the live web: what it asked, what was listed, and what it opened.

A row with a `test` belongs to that claim's research. One without belongs to finding.
"""

from django.db import models
from django.utils import timezone

from claims.models import Document, FixedTest
from engines.interface import Aim
from reports.models.report import Report
from sources.live import leads, opened


class Search(models.Model):
    class Outcome(models.TextChoices):
        RESULTS = "results"
        NOTHING = "nothing", "Nothing found"
        FAILED = "failed"
        OFF = "off", "Not made, as the service was off"

    report = models.ForeignKey(Report, models.CASCADE, related_name="searches")
    test = models.ForeignKey(
        FixedTest, models.CASCADE, null=True, blank=True, related_name="searches"
    )
    service = models.CharField(max_length=100)
    query = models.TextField()
    aim = models.CharField(max_length=20, blank=True, choices=[(a.value, a.value) for a in Aim])
    round = models.PositiveSmallIntegerField(default=1)
    outcome = models.CharField(max_length=20, choices=Outcome)
    found = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    searched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "searches"

    def __str__(self) -> str:
        return f"{self.service}: {self.query}"


class LeadQuerySet(models.QuerySet["Lead"]):
    def as_leads(self) -> list[leads.Lead]:
        return [leads.Lead(*row) for row in self.values_list("url", "title", "year", "captured")]


class Lead(models.Model):
    """An address that finding turned up. Its title and year are hints, until it is read."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="leads")
    url = models.TextField()
    key = models.CharField(max_length=64, help_text="Shared by spellings of one address.")
    title = models.TextField(blank=True)
    year = models.PositiveSmallIntegerField(null=True, blank=True)
    captured = models.CharField(max_length=14, blank=True, help_text="A Wayback timestamp.")
    is_own = models.BooleanField(help_text="At one of the subject's domains.")

    objects = LeadQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["report", "key"], name="lead_once")]

    def __str__(self) -> str:
        return self.url


class Visit(models.Model):
    """One try at reading a page. Research keeps a page only where it is evidence."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="visits")
    test = models.ForeignKey(
        FixedTest, models.CASCADE, null=True, blank=True, related_name="visits"
    )
    url = models.TextField()
    outcome = models.CharField(max_length=20, choices=[(o.value, o.value) for o in opened.Outcome])
    reason = models.TextField(blank=True)
    document = models.ForeignKey(
        Document, models.PROTECT, null=True, blank=True, related_name="visits"
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.url
