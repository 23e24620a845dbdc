from typing import Any

from django import forms
from django.contrib import admin
from django.urls import reverse
from simple_history.admin import SimpleHistoryAdmin

from subjects.admin_links import related_rows
from subjects.models import Subject


class _Lines(forms.CharField):
    """A list of texts, typed one to a line."""

    def __init__(self, help_text: str) -> None:
        widget = forms.Textarea(attrs={"rows": 4})
        super().__init__(required=False, widget=widget, help_text=f"{help_text} One to a line.")

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return (initial or []) != (data or "").splitlines()


class _SubjectForm(forms.ModelForm):
    aliases = _Lines("Its other names.")
    domains = _Lines("The domains that it owns, like example.org.")
    affiliates = _Lines("The domains of its parents, subsidiaries and partners.")


@admin.register(Subject)
class SubjectAdmin(SimpleHistoryAdmin):
    form = _SubjectForm
    object_history_list_template = "admin/history_list.html"
    list_display = ["name", "scope", "fictional", "consent_withdrawn_on", "created_at"]
    list_filter = ["scope", "fictional"]
    search_fields = ["name", "key", "aliases", "domains"]
    readonly_fields = ["slug", "created_at", "related"]
    fieldsets = [
        (None, {"fields": ["name", "aliases", "domains", "affiliates", "fictional"]}),
        ("Scope", {"fields": ["scope", "scope_note", "consent_given_on", "consent_withdrawn_on"]}),
        ("Record", {"fields": readonly_fields}),
    ]
    related = staticmethod(related_rows)

    def view_on_site(self, subject: Subject) -> str | None:
        shown = Subject.objects.covered().filter(pk=subject.pk, reports__editions__isnull=False)
        return reverse("subject", args=[subject.slug]) if shown.exists() else None
