import secrets
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from simple_history.models import HistoricalRecords

from claims.models import Claim, FixedTest, Review
from reports.models import Job
from reports.tokens import new_token
from subjects.models import Subject

DEADLINE = timedelta(hours=48)
LONGEST_WRITER = 120
_UNMISTAKABLE = "23456789ABCDEFGHJKMNPQRSTVWXYZ"


def _new_reference() -> str:
    return "-".join("".join(secrets.choice(_UNMISTAKABLE) for _ in range(5)) for _ in range(2))


class ReplyQuerySet(models.QuerySet["Reply"]):
    def public(self) -> Self:
        return self.filter(models.Q(claim=None) | models.Q(claim__in=Claim.objects.public()))

    def open(self) -> Self:
        return self.filter(state=Reply.State.OPEN)


class Reply(models.Model):
    """A subject's reply, a reader's report of an error, or a challenge to the method."""

    class Kind(models.TextChoices):
        REPLY = "reply", "Reply"
        ERROR = "error", "Report of an error"
        CHALLENGE = "challenge", "Challenge to the method"

    class Ground(models.TextChoices):
        NEW_EVIDENCE = "new_evidence", "There is new evidence"
        NOT_OUR_WORDS = "not_our_words", "These are not our words"
        WRONG_ORGANISATION = "wrong_organisation", "This is the wrong organisation"
        CONTEXT_LEFT_OUT = "context_left_out", "Context was left out"
        UNFAIR_TEST = "unfair_test", "The test is unfair"
        NOT_YET_DUE = "not_yet_due", "It is not yet due"

    class State(models.TextChoices):
        OPEN = "open", "Response received, not yet reviewed"
        ANSWERED = "answered", "Reviewed"
        HIDDEN = "hidden", "Hidden by staff"

    reference = models.CharField(max_length=11, unique=True, default=_new_reference)
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    # It goes only into the email. Whoever sent the form knows `token`, and must not know this.
    email_token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    sending = models.CharField(
        max_length=64,
        unique=True,
        default=new_token,
        editable=False,
        help_text="A keyed hash that is the same when one browser sends one form twice.",
    )
    kind = models.CharField(max_length=20, choices=Kind)
    claim = models.ForeignKey(Claim, models.PROTECT, null=True, blank=True, related_name="replies")
    ground = models.CharField(max_length=20, choices=Ground, blank=True)
    writer = models.CharField(max_length=LONGEST_WRITER, blank=True)
    text = models.TextField(blank=True)
    link = models.TextField(blank=True)
    filtered = models.BooleanField(default=False, help_text="Private details were left out of it.")
    email = models.EmailField(blank=True, help_text="It is never shown.")
    mail_domain = models.TextField(
        blank=True, editable=False, help_text="A representative's, kept when `email` is deleted."
    )
    confirmed_at = models.DateTimeField(null=True, blank=True)
    site = models.CharField(max_length=300, editable=False, help_text="For links in emails.")
    received_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=20, choices=State, default=State.OPEN, db_index=True)
    answer = models.TextField(blank=True, help_text="The reviewer's reason.")
    review = models.ForeignKey(
        Review, models.PROTECT, null=True, blank=True, related_name="replies"
    )
    decided_at = models.DateTimeField(null=True, blank=True)

    history = HistoricalRecords(
        excluded_fields=["token", "email_token", "sending", "email", "mail_domain"]
    )
    objects = ReplyQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "replies"
        constraints = [
            models.CheckConstraint(
                name="reply_has_a_claim_unless_a_challenge",
                condition=models.Q(kind="challenge", claim__isnull=True)
                | (~models.Q(kind="challenge") & models.Q(claim__isnull=False)),
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.reference}"

    @property
    def status_url(self) -> str:
        return reverse("reply-status", args=[self.token])

    @property
    def due_at(self) -> datetime:
        return self.received_at + DEADLINE

    @property
    def is_from_representative(self) -> bool:
        """The domain must be the very one: anyone may have an address at some subdomains."""
        subject = self.claim.subject if self.claim else None
        domain = self.email.rpartition("@")[2] or self.mail_domain
        return bool(self.confirmed_at and subject and domain in subject.mail_domains)


class Recheck(models.Model):
    """A new run of the panel on the same test. It is on no record until a decision adds it.

    `evidence` holds the fields of new Evidence rows, and `ballots` those of the panel's votes.
    """

    test = models.ForeignKey(FixedTest, models.PROTECT, related_name="rechecks")
    link = models.TextField(blank=True)
    words = models.TextField(blank=True, help_text="A quote that the reviewer wants looked for.")
    asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    asked_at = models.DateTimeField(auto_now_add=True)
    job = models.OneToOneField(Job, models.PROTECT, related_name="recheck")
    note = models.TextField(blank=True, help_text="What became of the link.")
    evidence_before = models.PositiveIntegerField(default=0, help_text="How much the test had.")
    evidence = models.JSONField(default=list, blank=True)
    terms = models.JSONField(null=True, blank=True, help_text="If its test has none of its own.")
    ballots = models.JSONField(default=list, blank=True)
    engine = models.CharField(max_length=100, blank=True, help_text="Empty if no panel was run.")
    method_version = models.CharField(max_length=100, blank=True)
    review = models.ForeignKey(
        Review, models.PROTECT, null=True, blank=True, related_name="rechecks"
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Recheck {self.pk}"


class Removal(models.Model):
    """The audit of one erasure. It never holds the words that were erased."""

    subject = models.ForeignKey(
        Subject, models.PROTECT, null=True, blank=True, help_text="Empty if it was of some words."
    )
    reason = models.TextField()
    ordered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    ordered_at = models.DateTimeField(auto_now_add=True)
    rows = models.JSONField(default=dict, help_text="How many of each kind it changed or deleted.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Removal {self.pk}"


class Case(Claim):
    """A claim as reviewers see it. It gives the queue its permissions, and a place in the admin."""

    class Meta:
        proxy = True
        verbose_name, verbose_name_plural = "case", "review queue"
        default_permissions = ["view"]
        permissions = [
            ("uphold", "Can uphold a finding, or answer a challenge"),
            ("correct", "Can correct a verdict"),
            ("void", "Can void a test"),
            ("withdraw", "Can withdraw a claim"),
            ("hide", "Can hide abuse"),
        ]
