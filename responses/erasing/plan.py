"""Which columns hold people's words, and a list of what is to be done to them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.db import models

from claims.models import Claim, Evidence, FixedTest, Label, Review, Verdict, Vote
from subjects.models import Subject

Model = type[models.Model]

# How each append-only row that holds text leads to its claim.
TO_CLAIM: dict[Model, str] = {
    Claim: "pk",
    FixedTest: "claim",
    Evidence: "test__claim",
    Verdict: "test__claim",
    Vote: "verdict__test__claim",
    Review: "claim",
    Label: "verdict__test__claim",
}
_SHORT_TEXTS = {"description", "email", "object_repr", "writer", "history_change_reason"}
# What identifies a subject, a model or a rule, and what the ledger or an audit keeps for good.
_SPARED_MODELS = {"case", "edition", "erasure", "ledgerentry", "modelcall", "removal", "report"}
_SPARED_MODELS |= {"evaluation", "figures", "methodversion", "prediction"}
# Official tables are others' publications, cited by their hashes.
_SPARED_MODELS |= {"dataset", "company", "target", "emissions", "indicator", "observation"}
_SPARED_COLUMNS = {"key", "aliases", "domains", "affiliates", "mail_domains", "judge", "language"}
_SPARED_APPS = {"auth", "contenttypes", "sessions"}


class CannotErase(Exception):
    """Nothing was erased. The message says why, for staff."""


@dataclass
class Plan:
    """`pattern` finds what is to go from files too."""

    subject: Subject | None = None
    pattern: re.Pattern[str] | None = None
    changes: dict[Model, dict[int, dict[str, Any]]] = field(default_factory=dict)
    deletions: list[models.QuerySet[Any]] = field(default_factory=list)

    def change(self, model: Model, pk: int, **values: Any) -> None:
        self.changes.setdefault(model, {}).setdefault(pk, {}).update(values)

    def blank(self, rows: models.QuerySet[Any], *names: str) -> None:
        """With no names, every column of text. A null stays: the ledger tells it from a blank."""
        model, columns = rows.model, names or texts(rows.model)
        for name in columns:
            for pk in rows.filter(**{f"{name}__isnull": False}).values_list("pk", flat=True):
                self.change(model, pk, **{name: blank_of(model, name)})

    def rows_of(self, model: Model, column: str = "") -> list[int]:
        changed = self.changes.get(model, {})
        return [pk for pk, values in changed.items() if not column or column in values]

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter({model: len(rows) for model, rows in self.changes.items()})
        for rows in self.deletions:
            counts[rows.model] += rows.exclude(pk__in=self.rows_of(rows.model)).count()
        return {str(model._meta.verbose_name_plural): n for model, n in counts.items() if n}

    @property
    def claims_withdrawn(self) -> models.QuerySet[Claim]:
        erased = Claim.objects.filter(pk__in=self.rows_of(Claim, "quote"), private=False)
        return erased.none() if self.subject else erased


def searched_models() -> Iterator[Model]:
    """Every model but those that are spared, so that a new one is covered from the start."""
    for model in apps.get_models():
        meta = model._meta
        if meta.app_label not in _SPARED_APPS and meta.model_name not in _SPARED_MODELS:
            yield model


def texts(model: Model) -> list[str]:
    return [
        column.name
        for column in model._meta.concrete_fields
        if isinstance(column, models.TextField | models.JSONField) or column.name in _SHORT_TEXTS
        if column.name not in _SPARED_COLUMNS
    ]


def blank_of(model: Model, name: str) -> list[str] | str:
    return [] if isinstance(model._meta.get_field(name), models.JSONField) else ""
