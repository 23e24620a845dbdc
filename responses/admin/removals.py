"""Ordering an erasure: first what it would reach, then the deed."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac

from claims.admin_base import ReadOnlyAdmin, link_to
from responses.admin.forms import reason_field
from responses.admin.screens import permitted, screen
from responses.erasing import finding
from responses.erasing.carrying_out import erase
from responses.erasing.plan import CannotErase, Plan
from responses.fields import Words
from responses.models import Removal
from subjects.models import Subject


class _RemovalForm(forms.Form):
    words = Words(
        "Words to erase",
        2000,
        rows=3,
        help_text="The whole sentence, name or address. Case and punctuation make no difference.",
    )
    subject = forms.ModelChoiceField(
        Subject.objects.none(),
        label="Or everything about",
        required=False,
        empty_label="No subject",
        help_text="Only a subject that was refused, or whose consent is withdrawn.",
    )
    reason = reason_field("It is kept for good, for staff, so it must not repeat what is erased.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["subject"].queryset = Subject.objects.barred()  # type: ignore[attr-defined]

    def plan(self) -> Plan:
        words, subject, reason = (self.cleaned_data[name] for name in self.fields)
        if bool(words) == bool(subject):
            raise CannotErase("Give either some words or a subject.")
        if subject:
            return finding.of_subject(subject)
        if finding.pattern_of(words).search(reason):
            raise CannotErase("The reason repeats the words that are to be erased.")
        return finding.of_words(words)

    def mark(self) -> str:
        """Ties the confirmation to the very order that was previewed."""
        return salted_hmac("removal", repr(self.cleaned_data)).hexdigest()


@admin.register(Removal)
class RemovalAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("subject"), "reason", "ordered_by", "ordered_at"]
    list_select_related = ["subject", "ordered_by"]
    search_fields = ["reason"]
    readonly_fields = ["ordered_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("responses.add_removal")

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        user = permitted(request, "add_removal")
        form, preview = _RemovalForm(request.POST or None), {}
        try:
            if form.is_valid() and request.POST.get("confirmed") == form.mark():
                removal = erase(form.plan, reason=form.cleaned_data["reason"], by=user)
                self.log_addition(request, removal, "Erased.")
                self.message_user(request, "The text is erased.", messages.SUCCESS)
                return redirect("admin:index")
            if form.is_valid():
                preview = {"plan": form.plan(), "mark": form.mark()}
        except CannotErase as error:
            form.add_error(None, str(error))
        return screen(self, request, "removal", "Erase text", form=form, **preview)
