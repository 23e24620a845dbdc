"""The hash chains: one for each report. They hold salted hashes, and no text."""

from typing import Any

from django.db import models

from claims.models.append_only import AppendOnly, AppendOnlyQuerySet
from proof.chain import NOTHING_BEFORE, Kind


class Chain(models.Model):
    """Its row is the lock that writers take, and shows if the last entries have been cut off."""

    length = models.PositiveIntegerField(default=0)
    head = models.CharField(max_length=64, default=NOTHING_BEFORE)

    def __str__(self) -> str:
        return f"Chain {self.pk}"


class _EntryQuerySet(AppendOnlyQuerySet[Any]):
    """The type checker resolves a manager only from a class in the model's own module."""


class LedgerEntry(AppendOnly):
    """Only `salts` can change, and the triggers allow that only once an erasure is on the chain."""

    changeable = frozenset({"salts"})

    chain = models.ForeignKey(Chain, models.PROTECT, related_name="entries")
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, choices=[(k.value, k.value.capitalize()) for k in Kind])
    row = models.CharField(max_length=40, help_text="Which one of its kind it is about.")
    facts = models.JSONField(null=True, blank=True, help_text="For a round, stamp or erasure.")
    salts = models.JSONField()
    seals = models.JSONField()
    digest = models.CharField(max_length=64)
    previous = models.CharField(max_length=64)
    hash = models.CharField(max_length=64)

    objects = _EntryQuerySet.as_manager()

    class Meta:
        ordering = ["chain_id", "position"]
        verbose_name_plural = "ledger entries"
        constraints = [models.UniqueConstraint(fields=["chain", "position"], name="entry_once")]

    def __str__(self) -> str:
        return f"{self.kind} {self.row}"
