"""What becomes of a claim after it is published. None of it is a finding, or on the ledger."""

from typing import Self

from django.apps import apps
from django.db import models
from django.db.models.functions import Coalesce, Substr

from claims.models.document import Document
from method.timelines import Move

UPDATE = "update"  # in the place of a move, for a notice that was added to the claim's own page


class SourceState(models.TextChoices):
    UNCHANGED = "unchanged"
    EDITED = "edited"
    REMOVED = "removed"
    GONE = "gone", "Page gone"


class Watch(models.Model):
    """When the timer next checks a claim and fetches its page, and what it last saw there."""

    claim = models.OneToOneField("Claim", models.CASCADE, related_name="watch")
    look_on = models.DateField(null=True, blank=True, db_index=True)
    looked_on = models.DateField(null=True, blank=True)
    fetch_on = models.DateField(null=True, blank=True, db_index=True)
    fetched_on = models.DateField(null=True, blank=True, help_text="When that last told anything.")
    source = models.CharField(max_length=20, blank=True, choices=SourceState)
    noticed_on = models.DateField(null=True, blank=True, help_text="When it was first seen so.")
    now_reads = models.TextField(blank=True, help_text="What stands in place of an edited quote.")

    class Meta:
        verbose_name_plural = "watches"

    def __str__(self) -> str:
        return f"Watch {self.pk}"

    @property
    def source_has_changed(self) -> bool:
        return self.source not in ("", SourceState.UNCHANGED)


class MentionQuerySet(models.QuerySet["Mention"]):
    def sharing_words_with_outer(self) -> Self:
        """For a subquery: the entries with these words, on any of the claim's timelines."""
        return self.filter(
            claim=models.OuterRef("claim"),
            document=models.OuterRef("document"),
            start__lt=models.OuterRef("end"),
            end__gt=models.OuterRef("start"),
        )

    def shown(self) -> Self:
        """With `quote`, and without words that staff have hidden, or withdrawn as a statement.

        Two claims can share a sentence, which stays until both are withdrawn.
        """
        claims = apps.get_model("claims", "Claim").objects  # its module imports this one
        said = claims.filter(
            document=models.OuterRef("document"),
            subject=models.OuterRef("claim__subject"),
            start__lt=models.OuterRef("end"),
            end__gt=models.OuterRef("start"),
        )
        same_words = {name: models.OuterRef(name) for name in ("document", "start", "end")}
        standing = claims.filter(reports=models.OuterRef("reports"), **same_words)
        standing = standing.exclude(reviews__action="withdraw")
        withdrawn = said.filter(~models.Exists(standing), reviews__action="withdraw")
        hidden = Mention.objects.sharing_words_with_outer().filter(hidden=True)
        start, end = models.F("start"), models.F("end")
        owner = Coalesce("verdict", 0, output_field=models.BigIntegerField())
        on_timelines = Mention.objects.exclude(move=UPDATE).alias(owner=owner)
        before = on_timelines.filter(
            claim=models.OuterRef("claim"),
            owner=models.OuterRef("owner"),
            pk__lt=models.OuterRef("pk"),
        )
        return (
            self.filter(~models.Exists(withdrawn), ~models.Exists(hidden))
            .annotate(quote=Substr("document__text", start + 1, end - start), owner=owner)
            .annotate(follows=models.Subquery(before.order_by("-pk").values("pk")[:1]))
            .select_related("document")
            .defer("document__text", "document__blocks")
        )


class Mention(models.Model):
    """One entry of a claim's timeline, or an update notice on its page.

    Its words stay in the page, so an erasure reaches them.
    """

    quote: str  # from `shown`
    follows: int | None  # likewise: the entry before it, whether or not that is shown

    claim = models.ForeignKey("Claim", models.CASCADE, related_name="mentions")
    verdict = models.ForeignKey(
        "Verdict",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="mentions",
        help_text="The one whose readings it comes from.",
    )
    document = models.ForeignKey(Document, models.PROTECT, related_name="mentions")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    dated = models.DateField(null=True, blank=True)
    due = models.DateField(null=True, blank=True)
    move = models.CharField(
        max_length=20, choices=[*((m.value, m.label) for m in Move), (UPDATE, "Update notice")]
    )
    hidden = models.BooleanField(default=False, help_text="Staff found it to be wrongly linked.")

    objects = MentionQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_move_display()} on {self.dated or 'an unknown day'}"
