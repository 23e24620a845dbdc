from collections.abc import Mapping
from typing import Self

from django.db import models

from claims.models import Chain, Claim, Document, LedgerEntry
from method.quotes import fold
from method.sampling import DEPTHS
from method.subjects import Profile
from proof.chain import Kind
from proof.rounds import Round
from subjects.models import Subject, is_covered


def depth_of(size: int, depths: Mapping[str, int] = DEPTHS) -> str:
    """The name of a sample of this size: "quick", "standard", "full" or else "custom"."""
    return next((depth for depth, places in depths.items() if places == size), "custom")


class ReportQuerySet(models.QuerySet["Report"]):
    def public(self) -> Self:
        return self.filter(private=False, erased=False, subject__in=Subject.objects.covered())

    def hidden(self) -> Self:
        """Those that are neither `public` nor analyses. Being few, they are quick to leave out."""
        barred = Subject.objects.exclude(is_covered())
        return self.filter(models.Q(erased=True) | models.Q(subject__in=barred), private=False)

    def for_workers(self) -> Self:
        return self.public() | self.filter(for_visitor=True, erased=False)

    def unfinished(self) -> Self:
        return self.exclude(state__in=[Report.State.FINISHED, Report.State.REPLACED])


class Report(models.Model):
    """One run of the steps. What visitors see is its editions; a private analysis has none."""

    NO_YEAR_END = 0  # none of the subject's pages says

    class State(models.TextChoices):
        WORKING = "working"
        PAUSED = "paused"  # its budget is spent
        FAILED = "failed"
        FINISHED = "finished"
        REPLACED = "replaced"  # an upgrade left it unfinished, and it was begun again

    private = models.BooleanField(default=False, help_text="An analysis, which is never shown.")
    subject = models.ForeignKey(
        Subject, models.PROTECT, null=True, blank=True, related_name="reports"
    )
    key = models.CharField(
        max_length=64, db_index=True, help_text="A hash of the request, but for seed and size."
    )
    # The subject as it was when the report was asked for.
    name = models.TextField()
    aliases = models.JSONField(default=list, blank=True)
    domains = models.JSONField(default=list, blank=True)
    affiliates = models.JSONField(default=list, blank=True)
    fictional = models.BooleanField(default=False)
    year_end = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="As `Profile` has it. Null until it has been looked for."
    )

    supplied_by = models.CharField(
        max_length=20, default="operator", help_text="Who gave the names and domains."
    )

    archive_path = models.TextField(blank=True, help_text="Empty for the live web.")
    archive_identity = models.TextField(blank=True)
    as_of = models.DateField()
    seed = models.PositiveBigIntegerField(default=0)
    size = models.PositiveIntegerField(help_text="How many documents it is to read.")
    may_deepen = models.BooleanField(
        default=False, help_text="No depth was asked for, so it may go on to a full report."
    )
    method_version = models.CharField(max_length=100)
    engine = models.CharField(max_length=100, blank=True, help_text="Noted when work begins.")
    model_revisions = models.JSONField(default=dict, blank=True)
    budgets = models.PositiveSmallIntegerField(
        default=1, help_text="How many times the budget it may spend. Staff can add one."
    )

    extract_only = models.BooleanField(default=False, help_text="For an analysis.")
    matches = models.JSONField(
        default=list, blank=True, help_text="An analysis checks only quotes that hold one of these."
    )

    said_on = models.DateField(
        null=True, blank=True, help_text="For an analysis: the date to give its documents."
    )
    for_visitor = models.BooleanField(
        default=False, help_text="An analysis from the site's form, which the workers make."
    )

    state = models.CharField(max_length=20, choices=State, default=State.WORKING)
    attendant = models.CharField(
        max_length=32,
        blank=True,
        help_text="The command that is making it, while workers keep off.",
    )
    claims = models.ManyToManyField(Claim, blank=True, related_name="reports")
    chain = models.OneToOneField(Chain, models.PROTECT, null=True, blank=True, editable=False)
    erased = models.BooleanField(default=False, help_text="With its subject. It stays hidden.")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                name="report_has_a_subject_unless_private",
                condition=models.Q(private=False, subject__isnull=False)
                | models.Q(private=True, subject__isnull=True),
            ),
            models.UniqueConstraint(
                name="one_report_a_request",
                fields=["key", "seed", "size"],
                condition=models.Q(private=False) & ~models.Q(state="replaced"),
            ),
        ]

    def __str__(self) -> str:
        return f"{'Analysis of' if self.private else 'Report on'} {self.name}, as of {self.as_of}"

    @property
    def profile(self) -> Profile:
        names_and_hosts = (tuple(self.aliases), tuple(self.domains), tuple(self.affiliates))
        return Profile(self.name, *names_and_hosts, year_end=self.year_end or None)

    @property
    def depth(self) -> str:
        return depth_of(self.size)

    @property
    def is_full(self) -> bool:
        return not self.private and self.size == DEPTHS["full"]

    @property
    def is_live(self) -> bool:
        """Whether it reads the live web, and not an archive."""
        return not self.archive_path

    @property
    def trouble(self) -> str:
        """Why it is held up, in words for the public. Empty if it is not."""
        if self.state == Report.State.PAUSED:
            return "It has reached its spending limit, and is paused until staff resume it."
        failed = self.state == Report.State.FAILED
        jobs = self.jobs.failed() if failed else self.jobs.unfinished().exclude(error="")
        if (job := jobs.first()) is None:
            return ""
        step = f"The step “{job.get_stage_display()}” failed"
        return f"{step}{'' if failed else ', and will be tried again'}. {job.public_cause}".strip()

    def rounds(self) -> list[Round]:
        """The stop rule's decisions so far. Only a full report has any."""
        entries = LedgerEntry.objects.filter(chain=self.chain_id or 0, kind=Kind.ROUND)
        return [Round.from_facts(facts) for facts in entries.values_list("facts", flat=True)]

    def last_round(self, size: int) -> Round | None:
        return next((each for each in reversed(self.rounds()) if each.size == size), None)

    def hashes_of_first(self, places: int) -> set[str]:
        """The SHA-256 of each document that was read for one of the first places."""
        read = self.candidates.drawn(places).readable()
        return set(read.values_list("document__sha256", flat=True))

    def wants(self, quote: str) -> bool:
        return not self.matches or any(fold(text) in fold(quote) for text in self.matches)

    def note_engine(self, name: str, revisions: Mapping[str, str]) -> None:
        """A model may be replaced before a report is extended. Both revisions then made it."""
        self.engine = name
        for model, revision in revisions.items():
            used = [*filter(None, self.model_revisions.get(model, "").split(", ")), revision]
            self.model_revisions[model] = ", ".join(dict.fromkeys(used))

    def lock(self) -> None:
        """Keep other writers to the report out until the transaction ends, then read it afresh.

        The lock is the subject's, which also guards new reports and the numbering of editions.
        On SQLite the transaction itself is the lock.
        """
        subject = Subject.objects.filter(pk=self.subject_id) if self.subject_id else None
        rows = Report.objects.filter(pk=self.pk) if subject is None else subject
        list(rows.select_for_update(no_key=True))
        self.refresh_from_db()


class CandidateQuerySet(models.QuerySet["Candidate"]):
    def drawn(self, size: int) -> Self:
        """Those drawn for the first `size` places, in the order of the draw, readable or not."""
        return self.filter(place__lte=size).order_by("turn")

    def readable(self) -> Self:
        return self.filter(error="")

    def with_documents(self) -> Self:
        return self.select_related("document").defer("document__text", "document__blocks")


class Candidate(models.Model):
    """A page that could be drawn. One that is drawn but has an `error` yields its place."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="candidates")
    url = models.TextField()
    title = models.TextField(blank=True)
    year = models.PositiveSmallIntegerField(null=True, blank=True)
    is_plan = models.BooleanField(default=False)
    turn = models.PositiveIntegerField(
        null=True, blank=True, help_text="When it was drawn, counting unreadable pages too."
    )
    place = models.PositiveIntegerField(null=True, blank=True)
    for_plans = models.BooleanField(default=False, help_text="Its place is one kept for plans.")
    error = models.TextField(blank=True, help_text="Why it can't be read.")
    document = models.ForeignKey(
        Document, models.PROTECT, null=True, blank=True, related_name="candidates"
    )
    # What the engine read, held here until the draw is final and it becomes claims.
    statements = models.JSONField(default=list, blank=True, editable=False)

    objects = CandidateQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.url
