"""The ORM's side of append-only: a clear error, early. The triggers are what enforce it."""

from typing import Any, ClassVar, TypeVar

from django.db import IntegrityError, models


class AppendOnlyError(IntegrityError):
    def __init__(self, model: type[models.Model], what: str) -> None:
        super().__init__(
            f"The record is append-only: {model._meta.verbose_name_plural} can't be {what}. "
            "A correction is a new row that supersedes the old one."
        )


class AppendOnly(models.Model):
    changeable: ClassVar[frozenset[str]] = frozenset()
    # The lookup that is true of rows of a private analysis, which alone may be deleted.
    private_flag: ClassVar[str | None] = None

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        fields = kwargs.get("update_fields")
        if not self._state.adding and (fields is None or not set(fields) <= self.changeable):
            raise AppendOnlyError(type(self), "changed")
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        return AppendOnlyQuerySet(type(self)).filter(pk=self.pk).delete()


_Row = TypeVar("_Row", bound=AppendOnly)


class AppendOnlyQuerySet(models.QuerySet[_Row]):
    def update(self, **values: Any) -> int:
        if not values.keys() <= self.model.changeable:
            raise AppendOnlyError(self.model, "changed")
        return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        flag = self.model.private_flag
        if (self.exclude(**{flag: True}) if flag else self).exists():
            raise AppendOnlyError(self.model, "deleted")
        return super().delete()

    # As in Django, so that `Model.objects.delete()` does not exist.
    delete.queryset_only = True  # type: ignore[attr-defined]
