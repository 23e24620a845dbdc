from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from simple_history.admin import SimpleHistoryAdmin

from subjects.admin_links import related_rows
from subjects.identifiers import clean_isin, clean_lei
from subjects.models import SET_BY_RULE, Subject, Supplier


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
    mail_domains = _Lines(
        "Domains at which you have confirmed that only its own people have email addresses. "
        "A reply from one is marked as a verified representative's."
    )

    # Longer than the columns, as a code is often pasted with spaces in it.
    isin = forms.CharField(label="ISIN", required=False, help_text="Of its shares.")
    lei = forms.CharField(label="LEI", required=False, help_text="Its legal entity identifier.")

    def clean_isin(self) -> str:
        return self.cleaned_data["isin"] and clean_isin(self.cleaned_data["isin"])

    def clean_lei(self) -> str:
        return self.cleaned_data["lei"] and clean_lei(self.cleaned_data["lei"])

    def clean_scope(self) -> str:
        scope = self.cleaned_data["scope"]
        if scope in SET_BY_RULE and scope != self.instance.scope:
            raise forms.ValidationError("Only the rules set this. Choose a decision by staff.")
        return scope


@admin.register(Subject)
class SubjectAdmin(SimpleHistoryAdmin):
    form = _SubjectForm
    object_history_list_template = "admin/history_list.html"
    list_display = ["name", "description", "scope", "consent_withdrawn_on", "created_at"]
    list_filter = ["scope", "supplied_by", "fictional"]
    search_fields = ["name", "key", "aliases", "domains", "=wikidata_id"]
    readonly_fields = ["supplied_by", "rule_reason", "in_wikidata", "slug", "created_at", "related"]
    fieldsets = [
        (None, {"fields": ["name", "description", "is_person", "fictional"]}),
        ("Names and domains", {"fields": [*Subject.SUPPLIED, "supplied_by"]}),
        ("Wikidata", {"fields": ["wikidata_id", "in_wikidata", "wikipedia_title", "rule_reason"]}),
        ("As a company", {"fields": ["isin", "lei"]}),
        ("Scope", {"fields": ["scope", "scope_note", "consent_given_on", "consent_withdrawn_on"]}),
        ("Replies", {"fields": ["mail_domains"]}),
        ("Record", {"fields": ["slug", "created_at", "related"]}),
    ]
    related = staticmethod(related_rows)

    @admin.display(description="Its page there")
    def in_wikidata(self, subject: Subject) -> str:
        link = '<a href="https://www.wikidata.org/wiki/{0}" rel="noreferrer">{0}</a>'
        return format_html(link, subject.wikidata_id) if subject.wikidata_id else "-"

    def save_model(self, request: HttpRequest, obj: Subject, form: Any, change: bool) -> None:
        # Against the stored row, not the form: going back to an old version is an edit too.
        stored = Subject.objects.filter(pk=obj.pk).first()
        if stored and any(getattr(stored, each) != getattr(obj, each) for each in obj.SUPPLIED):
            obj.supplied_by = Supplier.STAFF
        super().save_model(request, obj, form, change)

    def view_on_site(self, subject: Subject) -> str | None:
        shown = Subject.objects.covered().filter(pk=subject.pk, reports__editions__isnull=False)
        return reverse("subject", args=[subject.slug]) if shown.exists() else None
