"""The admin for what the pipeline wrote: open to inspection, and to no change by anyone."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from subjects.admin_links import related_rows


class ReadOnlyAdmin(admin.ModelAdmin):
    # Long columns of related rows, which a list has no need to load.
    deferred: tuple[str, ...] = ()
    ordering = ["-pk"]
    readonly_fields = ["related"]
    related = staticmethod(related_rows)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # `related_rows` links across many-to-many relations, which Django refuses by default.
        shared = {field.name for field in self.opts.get_fields() if field.many_to_many}
        return lookup in shared or super().lookup_allowed(lookup, value, request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer(*self.deferred)


def link_to(path: str) -> Callable[[Model], str]:
    """A column that links to the related row at `path`, such as "test__claim"."""
    steps = path.split("__")

    @admin.display(description=steps[-1], ordering=path)
    def column(row: Model) -> str:
        for step in steps:
            row = getattr(row, step)
            if row is None:
                return "-"
        url = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
        return format_html('<a href="{}">{}</a>', url, Truncator(str(row)).chars(60))

    return column
