import secrets
from datetime import date
from typing import TYPE_CHECKING, Self

from django.db import models
from django.utils.text import Truncator

from claims.models.append_only import AppendOnly, AppendOnlyQuerySet
from claims.models.document import Document
from claims.models.following import Mention
from method.signals import is_low
from method.statements import Kind, Status
from method.terms import Terms
from method.topics import ClaimType, Theme
from proof.serializing import load
from sources.pages import Medium
from subjects.models import Subject, is_covered

if TYPE_CHECKING:
    from claims.models.findings import FixedTest, Verdict


def _new_public_id() -> str:
    return secrets.token_hex(10)


class ClaimQuerySet(AppendOnlyQuerySet["Claim"]):
    def public(self) -> Self:
        """Not from a private analysis, and about a subject that is covered.

        A claim is published once an edition holds it: see `Edition.objects.holding`.
        """
        return self.filter(is_covered("subject__"), private=False)

    def with_verdicts(self) -> Self:
        """Makes `document`, `watch`, `test`, `verdict` and `reviews` free of further queries."""
        return (
            self.select_related("document", "watch")
            .defer("document__text", "document__blocks")
            .prefetch_related("tests__verdicts", "reviews")
        )

    def with_findings(self) -> Self:
        """As `with_following`, and also `test.evidence`, its documents and `verdict.votes`."""
        documents = models.Prefetch("tests__evidence__document", Document.objects.without_text())
        return self.with_following().prefetch_related("tests__verdicts__votes", documents)

    def with_following(self) -> Self:
        """As `with_verdicts`, and also the `mentions` that may be shown."""
        mentions = models.Prefetch("mentions", Mention.objects.shown())
        return self.with_verdicts().prefetch_related(mentions)


class Claim(AppendOnly):
    """A statement by the subject, whatever its status. Only the status can change."""

    changeable = frozenset({"status"})
    private_flag = "private"

    public_id = models.CharField(max_length=20, unique=True, default=_new_public_id, editable=False)
    private = models.BooleanField(default=False, help_text="From an analysis, and never shown.")
    subject = models.ForeignKey(
        Subject, models.PROTECT, null=True, blank=True, related_name="claims"
    )
    document = models.ForeignKey(Document, models.PROTECT, related_name="claims")
    quote = models.TextField()
    start = models.PositiveIntegerField(null=True, blank=True)
    end = models.PositiveIntegerField(null=True, blank=True)
    verified = models.BooleanField()
    paragraph = models.TextField(blank=True)
    headings = models.JSONField(default=list, blank=True)
    restatement = models.TextField(blank=True)
    hedge = models.TextField(blank=True)
    speaker = models.TextField(blank=True)
    kind = models.CharField(max_length=20, blank=True, choices=[(k.value, k.label) for k in Kind])
    status = models.CharField(max_length=20, choices=[(s.value, s.label) for s in Status])
    type = models.CharField(
        max_length=3, blank=True, choices=[(t.value, t.label) for t in ClaimType]
    )
    theme = models.CharField(max_length=3, blank=True, choices=[(t.value, t.label) for t in Theme])
    due = models.DateField(null=True, blank=True)
    stored_terms = models.JSONField(
        "terms", null=True, blank=True, help_text="As they were first read. A test may have others."
    )
    agreement = models.FloatField(
        null=True, blank=True, help_text="With the second reader's closest claim, from 0 to 1."
    )
    repeat_of = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="repeats"
    )
    displaces = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="displaced_by",
        help_text="A later statement of this promise, which counted until the sample was extended.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ClaimQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                name="claim_has_a_subject_unless_private",
                condition=models.Q(private=False, subject__isnull=False)
                | models.Q(private=True, subject__isnull=True),
            ),
            models.CheckConstraint(
                name="claim_is_verified_or_counts_for_nothing",
                condition=models.Q(verified=True, start__isnull=False, end__isnull=False)
                | models.Q(verified=False, status=Status.UNVERIFIED_QUOTE.value),
            ),
        ]

    def __str__(self) -> str:
        return Truncator(self.quote).chars(80)

    @property
    def terms(self) -> Terms | None:
        return load(Terms, self.stored_terms) if self.stored_terms else None

    @property
    def terms_in_force(self) -> Terms | None:
        return test.terms if (test := self.test) else self.terms

    @property
    def due_in_force(self) -> date | None:
        """Staff who replace a test may give it another date."""
        test = self.test
        terms = test.terms if test and test.number > 1 else None
        return terms.due if terms else self.due

    @property
    def speaker_is_assumed(self) -> bool:
        return Medium(self.document.medium).is_spoken and not self.speaker

    @property
    def has_low_agreement(self) -> bool:
        return is_low(self.agreement)

    @property
    def test(self) -> "FixedTest | None":
        """The test in force: the latest."""
        return max(self.tests.all(), key=lambda test: test.number, default=None)

    @property
    def verdict(self) -> "Verdict | None":
        """The verdict in force: the latest under the test in force."""
        verdicts = test.verdicts.all() if (test := self.test) else ()
        return max(verdicts, key=lambda verdict: verdict.number, default=None)
