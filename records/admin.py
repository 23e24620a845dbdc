import re
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from simple_history.admin import SimpleHistoryAdmin

from method.evidence import BEST_RATING
from records.models import RATINGS, Source
from records.registry import host_of, shipped


class _SourceForm(forms.ModelForm):
    def clean_domain(self) -> str:
        typed = self.cleaned_data["domain"]
        host = host_of(typed if "://" in typed else "//" + typed.lstrip("*."))
        if not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", host):
            raise forms.ValidationError(f"“{typed}” is not a domain, like example.org.")
        return host.removeprefix("www.")


@admin.register(Source)
class SourceAdmin(SimpleHistoryAdmin):
    form = _SourceForm
    object_history_list_template = "admin/history_list.html"
    list_display = ["domain", "source_class", "weight", "is_satire", "is_anonymous", "by_staff"]
    list_filter = ["source_class", "is_satire", "is_anonymous", "by_staff"]
    search_fields = ["domain", "note"]
    fieldsets = [
        (None, {"fields": ["domain", "source_class", "proximity", "open_method"]}),
        ("Left out", {"fields": ["is_satire", "is_anonymous"]}),
        (
            "Rating",
            {
                "fields": [*RATINGS, "note"],
                "description": f"Each from 0 to {BEST_RATING}. Evidence already found keeps the "
                "weight that it had.",
            },
        ),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Source | None = None) -> list[str]:
        return ["domain"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Source | None = None) -> bool:
        """A shipped entry would go on applying without its row. It can be reclassed instead."""
        is_shipped = obj is not None and obj.domain in shipped()
        return not is_shipped and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: Source, form: Any, change: bool) -> None:
        obj.by_staff = True
        super().save_model(request, obj, form, change)
