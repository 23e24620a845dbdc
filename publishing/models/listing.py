"""Narrow copies of what the lists filter by, so that a count reads one index and no findings.

`publishing.relisting` keeps them up. They only choose rows: what is shown of each comes from
`Standing`. Whose verdicts are held is looked up each time.
"""

from typing import Any, Self

from django.db import models

from claims.models.findings import held_engines
from reports.models import Edition, Report
from subjects.models import Subject


def _indexes(of: str, flag: str, *columns: str) -> list[models.Index]:
    """Each gives its rows in order, and also holds what is most often asked with its column."""
    return [
        models.Index(
            name=f"{of}_by_{column}",
            fields=list(dict.fromkeys([column, "id", flag, "holdable_for"])),
        )
        for column in (flag, *columns)
    ]


class ListedQuerySet(models.QuerySet[Any]):
    def public(self) -> Self:
        """A hidden report has no rows, unless it was hidden by hand in the database."""
        has_rows = models.Exists(self.model.objects.filter(report=models.OuterRef("pk")))
        hidden = Report.objects.hidden().values_list("pk", has_rows)
        return self.exclude(report__in=[pk for pk, is_listed in hidden if is_listed])

    def about(self, **subject: object) -> Self:
        theirs = Report.objects.filter(subject__in=Subject.objects.filter(**subject))
        return self.filter(report__in=theirs) if subject else self

    def held(self) -> Self:
        return self.filter(holdable_for__in=held_engines())

    def unheld(self) -> Self:
        """Any filter on what a verdict says must go with this."""
        return self.exclude(holdable_for__in=held_engines())


class _Listed(models.Model):
    id = models.BigAutoField(primary_key=True, help_text="That of the row that it stands for.")
    report = models.ForeignKey(Report, models.CASCADE, related_name="+")

    objects = ListedQuerySet.as_manager()

    class Meta:
        abstract = True


class _Holdable(_Listed):
    holdable_for = models.CharField(
        max_length=100, blank=True, help_text="The engine, if its verdict is failed and unreviewed."
    )

    class Meta:
        abstract = True


class ListedClaim(_Holdable):
    """A published claim that has not been withdrawn."""

    is_current = models.BooleanField(help_text="Its subject's current edition has it.")
    kind = models.CharField(max_length=20, blank=True)
    type = models.CharField(max_length=3, blank=True)
    theme = models.CharField(max_length=3, blank=True)
    status = models.CharField(max_length=20)
    due = models.DateField(null=True, blank=True)
    awaited_on = models.DateField(null=True, blank=True, help_text="`due`, if it is coming due.")
    answer = models.CharField(max_length=20, blank=True)
    level = models.CharField(max_length=20, blank=True)
    corroborated = models.BooleanField(null=True, blank=True)
    repeat_of = models.CharField(
        max_length=20, blank=True, help_text="If it was checked: the claim that counts instead."
    )

    class Meta:
        indexes = _indexes(
            *("claim", "is_current", "kind", "type", "theme", "status", "answer", "level"),
            *("due", "corroborated", "holdable_for", "awaited_on"),
        )

    def __str__(self) -> str:
        return f"Listed claim {self.pk}"


class ListedPassage(_Holdable):
    """Evidence under a listed claim's test in force."""

    relation = models.CharField(max_length=20)
    source_class = models.CharField(max_length=20)
    stance = models.CharField(max_length=20, blank=True, help_text="Empty until it is judged.")
    verified = models.BooleanField()

    class Meta:
        indexes = _indexes("passage", "verified", "relation", "source_class", "stance")

    def __str__(self) -> str:
        return f"Listed passage {self.pk}"


class ListedCorrection(_Listed):
    """A listed claim's correction, or a published claim's withdrawal."""

    def __str__(self) -> str:
        return f"Listed correction {self.pk}"


class CurrentEdition(models.Model):
    """`Edition.objects.current()`, whether or not the subject is covered."""

    id = models.BigAutoField(primary_key=True, help_text="That of its subject.")
    edition = models.OneToOneField(Edition, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Current edition {self.pk}"
