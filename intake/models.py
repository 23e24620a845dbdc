from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from simple_history.models import HistoricalRecords

from method.scope import Outcome
from reports.tokens import new_token
from subjects.models import Scope, Subject
from subjects.names import LONGEST_ITEM_ID, LONGEST_NAME, clean_item_id


class ReportRequestQuerySet(models.QuerySet["ReportRequest"]):
    def waiting(self) -> Self:
        """Those that staff have still to decide."""
        unsettled = models.Q(subject=None, declined=False)
        return self.filter(unsettled | models.Q(subject__in=Subject.objects.waiting()))


class ReportRequest(models.Model):
    """What visitors asked for, once however many did. It holds nothing about who they were.

    A typed name stays here and never becomes a subject, so it can neither bar nor pose as one.
    """

    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    key = models.TextField(editable=False, db_index=True, help_text="The item or the plain name.")
    name = models.CharField(max_length=LONGEST_NAME, blank=True, editable=False)
    wikidata_id = models.CharField(
        "Wikidata item",
        max_length=LONGEST_ITEM_ID,
        blank=True,
        help_text="Enter the item that is meant, like Q42, and it is looked up when you save.",
    )
    subject = models.ForeignKey(
        Subject,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="requests",
        help_text="Or choose or add the subject. If it is covered, its report starts.",
    )
    declined = models.BooleanField(default=False, help_text="Or decline it: no subject is meant.")
    reason = models.TextField(blank=True, editable=False, help_text="Why it has no subject.")
    created_at = models.DateTimeField(auto_now_add=True)

    history = HistoricalRecords(excluded_fields=["token", "key", "name"])
    objects = ReportRequestQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = "request"
        constraints = [
            models.UniqueConstraint(
                name="one_open_request", fields=["key"], condition=models.Q(subject=None)
            )
        ]

    def __str__(self) -> str:
        return f"Request {self.pk}"  # the admin's log keeps this after the row is deleted

    def get_absolute_url(self) -> str:
        return reverse("request", args=[self.token])

    @property
    def title(self) -> str:
        return self.name or f"Wikidata item {self.wikidata_id}"

    @property
    def outcome(self) -> Outcome:
        if self.subject is None:
            return Outcome.REFUSED if self.declined else Outcome.WAITING
        if self.subject.is_waiting:
            return Outcome.WAITING
        return Outcome.COVERED if self.subject.is_covered else Outcome.REFUSED

    @property
    def public_reason(self) -> str:
        """Why it waits or was refused. Never staff's notes, nor whether consent was once given."""
        subject = self.subject
        by_rule = subject is None or subject.scope in (Scope.WAITING, Scope.RULE_REFUSED)
        reason = subject.rule_reason if subject else self.reason
        withdrawn = subject and subject.consent_withdrawn_on
        if self.outcome is Outcome.WAITING or (reason and by_rule and not withdrawn):
            return reason
        return "Staff have decided that it is outside what this site covers."

    def clean(self) -> None:
        try:
            self.wikidata_id = self.wikidata_id and clean_item_id(self.wikidata_id)
        except ValidationError as error:
            raise ValidationError({"wikidata_id": error}) from None
        if self.declined and self.subject:
            raise ValidationError({"declined": "It has a subject. To refuse it, edit the subject."})


class Allowance(models.Model):
    """How much of one limit has been used, in a period that ends at `until`."""

    limit = models.CharField(max_length=20)
    holder = models.CharField(
        max_length=64, blank=True, help_text="For an address, a keyed hash that lasts one period."
    )
    until = models.DateTimeField(db_index=True)
    used = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(name="one_allowance", fields=["limit", "holder", "until"])
        ]

    def __str__(self) -> str:
        return f"{self.limit}: {self.used} used"
