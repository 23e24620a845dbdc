from datetime import datetime
from typing import Self

from django.db import models
from django.utils import timezone

from reports.models.report import Report

MOST_ATTEMPTS = 3
MOST_ATTEMPTS_IN_AN_OUTAGE = 6
MOST_INTERRUPTIONS = 25


class Stage(models.TextChoices):
    """The steps, in order. Surveying, selecting and stamping each end the step before them."""

    FIND = "find", "Finding documents"
    SURVEY = "survey", "Reading what was found"
    SAMPLE = "sample", "Drawing the sample"
    EXTRACT = "extract", "Extracting statements"
    SELECT = "select", "Selecting claims"
    FIX_TEST = "fix_test", "Fixing tests"
    STAMP = "stamp", "Stamping the tests"
    RESEARCH = "research", "Researching"
    JUDGE = "judge", "Judging"
    BATCH = "batch", "Choosing what to check next"
    SCORE = "score", "Scoring"


class Errand(models.TextChoices):
    """Jobs that are no step of a report. RELIABILITY_ERRANDS says what runs each."""

    MAIL = "mail", "Sending an email"
    RECHECK = "recheck", "Running the panel again"
    AFRESH = "afresh", "Checking a claim afresh"
    FOLLOW = "follow", "Following up a claim"
    REREAD = "reread", "Reading a source again"
    REFRESH = "refresh", "Downloading official data"
    UPLOAD = "upload", "Importing an upload"
    DRIFT = "drift", "Looking for drift"
    ALERT = "alert", "Alerting staff"
    FIGURES = "figures", "Working out the site's figures"
    LINKS = "links", "Probing cited pages"
    HEALTH = "health", "Probing services and feeds"


# Release 0.1.0 had one more step, whose finished jobs are still stored.
STAGES_AND_ERRANDS = [*Stage.choices, *Errand.choices, ("trace", "Tracing promises")]
# Each asking adds a row of these. The others keep one row for an item, however often it is run.
_ONE_OFFS = [Errand.MAIL, Errand.RECHECK, Errand.AFRESH, Errand.ALERT]


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> Self:
        return self.exclude(state__in=[Job.State.DONE, Job.State.SET_ASIDE])

    def set_aside(self) -> Self:
        return self.filter(state=Job.State.SET_ASIDE)

    def failed(self) -> Self:
        return self.filter(state=Job.State.FAILED)

    def running(self) -> Self:
        return self.filter(state=Job.State.RUNNING)

    def in_hand(self) -> Self:
        """Those whose lease is alive. In a stopped report, no timer takes back the others."""
        return self.running().filter(lease_until__gt=timezone.now())

    def due(self, now: datetime) -> Self:
        return self.filter(state=Job.State.WAITING, next_run__lte=now)

    def start_again(self) -> int:
        """Give each a full set of attempts, starting now. Says how many."""
        unrun = {"attempts": 0, "interruptions": 0, "sent_at": None, "finished_at": None}
        return self.update(state=Job.State.WAITING, next_run=timezone.now(), **unrun)

    def hand_back(self, **more: object) -> int:
        """For running jobs. That is not a failed attempt."""
        untaken = {"attempts": models.F("attempts") - 1, "holder": "", "sent_at": None}
        return self.update(state=Job.State.WAITING, **untaken, **more)


class Job(models.Model):
    """One piece of work. The row is the truth; a Celery message only wakes a worker."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        SET_ASIDE = "set_aside"  # the report went on, and left this job's claims unchecked

    # An errand has none. Code that meets both kinds asks `is_errand` first.
    report: Report = models.ForeignKey(  # type: ignore[assignment]
        Report, models.CASCADE, null=True, blank=True, related_name="jobs"
    )
    stage = models.CharField(max_length=20, choices=STAGES_AND_ERRANDS)
    item = models.CharField(max_length=100, blank=True, help_text="What the step is to work on.")
    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    interruptions = models.PositiveSmallIntegerField(
        default=0, help_text="Runs cut short, as by the loss of their process or the database."
    )
    holder = models.CharField(max_length=32, blank=True, help_text="The process that took it.")
    lease_until = models.DateTimeField(null=True, blank=True)
    next_run = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True, blank=True, help_text="When a worker was last woken.")
    error = models.TextField(blank=True)
    public_cause = models.TextField(blank=True, help_text="As much of the error as visitors see.")
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["state", "next_run"], name="job_due")]
        constraints = [
            models.UniqueConstraint(fields=["report", "stage", "item"], name="job_once"),
            models.UniqueConstraint(
                fields=["stage", "item"],
                condition=models.Q(report=None) & ~models.Q(stage__in=_ONE_OFFS),
                name="errand_once",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.stage} {self.item}".strip()

    @property
    def is_errand(self) -> bool:
        return self.stage in Errand.values

    @property
    def is_last_attempt(self) -> bool:
        return self.attempts >= MOST_ATTEMPTS

    @property
    def log_fields(self) -> dict[str, object]:
        where = {"job": self.pk, "stage": self.stage, "report": self.report_id}
        return {**where, "attempt": self.attempts}

    def lock_report(self) -> None:
        if not self.is_errand:
            self.report.lock()
