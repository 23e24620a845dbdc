"""What the daily probes last saw of cited pages, feeds and search services."""

from typing import Self

from django.conf import settings
from django.db import models

from claims.models import Document


class Link(models.Model):
    """Whether a cited page is still at its address. It holds no text, so there is none to erase."""

    document = models.OneToOneField(Document, models.CASCADE, related_name="link")
    probed_on = models.DateField(db_index=True)
    answered_on = models.DateField(null=True, blank=True, help_text="When it was last found there.")
    missing_since = models.DateField(null=True, blank=True)
    is_dead = models.BooleanField(default=False, help_text="It was missing on a later night too.")
    sought_on = models.DateField(
        null=True, blank=True, help_text="When the Wayback Machine last said whether it has a copy."
    )
    captured = models.CharField(max_length=14, blank=True, help_text="That copy's timestamp.")

    def __str__(self) -> str:
        return f"Link {self.pk}"

    @property
    def archived_url(self) -> str:
        if self.document.archived_url or not (self.captured and self.document.url):
            return self.document.archived_url
        base = settings.RELIABILITY_WAYBACK_URL or "https://web.archive.org"
        return f"{base}/web/{self.captured}/{self.document.url}"


class ServiceQuerySet(models.QuerySet["Service"]):
    def off(self) -> Self:
        return self.exclude(state=Service.State.ON)


class Service(models.Model):
    """A search service, or one site's feeds."""

    class State(models.TextChoices):
        ON = "on", "On"
        FAILED = "failed", "Off, as it kept failing"
        STAFF = "staff", "Off, by staff"

    name = models.CharField(max_length=300, help_text="For feeds, the site's domain.")
    is_feed = models.BooleanField(default=False)
    state = models.CharField(max_length=20, choices=State, default=State.ON)
    off_since = models.DateField(null=True, blank=True)
    failures = models.PositiveIntegerField("failures in a row", default=0)
    error = models.TextField(blank=True, help_text="The last probe's, as the public may see it.")
    probed_on = models.DateField(null=True, blank=True)
    answered_on = models.DateField(null=True, blank=True)

    objects = ServiceQuerySet.as_manager()

    class Meta:
        ordering = ["is_feed", "name"]
        verbose_name, verbose_name_plural = "service or feed", "services and feeds"
        constraints = [models.UniqueConstraint(fields=["is_feed", "name"], name="service_once")]

    def __str__(self) -> str:
        return f"The feeds of {self.name}" if self.is_feed else self.name
