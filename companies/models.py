from django.db import models
from simple_history.models import HistoricalRecords

from claims.models import Claim
from method.disclosure import Finding, Listing, Topic
from records.models import Company, DataSet
from subjects.models import Subject

COMPANY_SOURCES = (
    DataSet.Publisher.SBTI,
    DataSet.Publisher.NET_ZERO_TRACKER,
    DataSet.Publisher.CDP,
)


class Match(models.Model):
    """A question to staff, and their answer: which of a source's rows is this subject, if any?"""

    class Answer(models.TextChoices):
        WAITING = "waiting", "Waiting for staff"
        ROW = "row", "The row chosen"
        NONE = "none", "None of the rows"

    subject = models.ForeignKey(Subject, models.CASCADE, related_name="matches")
    source = models.CharField(max_length=30, choices=[(s.value, s.label) for s in COMPANY_SOURCES])
    doubt = models.CharField(max_length=200, blank=True, editable=False)
    offered = models.ManyToManyField(Company, blank=True, editable=False, related_name="+")
    answer = models.CharField(max_length=10, choices=Answer, default=Answer.WAITING)
    company = models.ForeignKey(Company, models.PROTECT, null=True, blank=True, related_name="+")

    history = HistoricalRecords()

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(name="one_match_a_source", fields=["subject", "source"])
        ]

    def __str__(self) -> str:
        return f"{self.subject} in {self.get_source_display()}"


class Disclosure(models.Model):
    """A climate claim's finding. The latest is in force. It holds no text, only what it cites."""

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="disclosures")
    topic = models.CharField(max_length=20, choices=[(t.value, t.value) for t in Topic])
    listing = models.CharField(max_length=20, choices=[(s.value, s.value) for s in Listing])
    finding = models.CharField(
        max_length=20, blank=True, choices=[(f.value, f.value) for f in Finding]
    )
    data_set = models.ForeignKey(DataSet, models.PROTECT, null=True, blank=True, related_name="+")
    company = models.ForeignKey(Company, models.PROTECT, null=True, blank=True, related_name="+")
    reporter = models.ForeignKey(
        Company,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="The row whose emissions are shown beside a reduction claim.",
    )
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.finding or "No finding"
