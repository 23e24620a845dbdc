from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from simple_history.admin import SimpleHistoryAdmin

from claims.admin_base import ReadOnlyAdmin, link_to
from companies import matching
from companies.findings import bring_up_to_date
from companies.models import Disclosure, Match
from records.models import Company, DataSet
from subjects.models import Subject


def _lists(subject: Subject, source: str) -> list[DataSet]:
    lists = matching.current_lists(fictional=subject.fictional)
    return [each for each in lists if each.source == source]


def _candidates(subject: Subject, source: str) -> list[int]:
    """The rows that the rules would give or doubt, in the current lists."""
    found = (matching.find(matching.sought(subject), d, None) for d in _lists(subject, source))
    return [row.pk for each in found for row in ((each.row,) if each.row else each.doubts)]


def _described(company: Company) -> str:
    codes = (company.isin and f"ISIN {company.isin}", company.lei and f"LEI {company.lei}")
    about = ", ".join(filter(None, (company.country, company.sector, *codes)))
    return f"{company.name} (row {company.row}{about and ': '}{about})"


class _MatchForm(forms.ModelForm):
    choice = forms.ChoiceField(label="It is", widget=forms.RadioSelect)
    number = forms.IntegerField(
        label="Another row's number",
        required=False,
        min_value=1,
        max_value=2**31 - 1,
        help_text="As a spreadsheet numbers it, in the current list.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        match = self.instance
        if "choice" not in self.fields:
            return
        ids = [match.company_id, *_candidates(match.subject, match.source)] if match.pk else []
        self.fields["choice"].choices = [  # type: ignore[attr-defined]
            *((str(each.pk), _described(each)) for each in Company.objects.filter(pk__in=ids)),
            ("other", "Another row, whose number is below"),
            (Match.Answer.NONE.value, "Not in this list"),
        ]
        if match.answer != Match.Answer.WAITING:
            self.initial["choice"] = str(match.company_id or match.answer)

    def clean(self) -> None:
        super().clean()
        match, given = self.instance, self.cleaned_data
        subject = match.subject if match.pk else given.get("subject")
        if not (subject and (source := match.source or given.get("source")) and "choice" in given):
            return
        if subject.is_person:
            raise forms.ValidationError("A person is given no company's record.")
        if given["choice"] == Match.Answer.NONE:
            match.answer, match.company = Match.Answer.NONE, None
            return
        number = given.get("number") or 0
        rows = Company.objects.filter(data_set__in=_lists(subject, source), row=number)
        if given["choice"] != "other":
            rows = Company.objects.filter(pk=given["choice"])
        if len(rows) != 1:
            raise forms.ValidationError({"number": "Give the number of one company's row."})
        match.answer, match.company = Match.Answer.ROW, rows[0]


class _IsOpen(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("open", "Needs an answer")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return queryset.exclude(doubt="") if self.value() else queryset


@admin.register(Match)
class MatchAdmin(SimpleHistoryAdmin):
    form = _MatchForm
    object_history_list_template = "admin/history_list.html"
    fields = ["subject", "source", "doubt", "choice", "number"]
    autocomplete_fields = ["subject"]
    list_display = ["subject", "source", "doubt", "answer", "company"]
    list_filter = [_IsOpen, "source"]
    list_select_related = ["subject", "company"]
    ordering = ["-doubt", "-pk"]
    search_fields = ["subject__name"]

    def get_readonly_fields(self, request: HttpRequest, obj: Match | None = None) -> list[str]:
        return ["subject", "source", "doubt"] if obj else ["doubt"]

    def save_model(self, request: HttpRequest, obj: Match, form: Any, change: bool) -> None:
        obj.doubt = ""
        super().save_model(request, obj, form, change)
        obj.offered.add(*_candidates(obj.subject, obj.source))
        bring_up_to_date(obj.subject)

    def delete_model(self, request: HttpRequest, obj: Match) -> None:
        self.delete_queryset(request, Match.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        subjects = {match.subject for match in queryset}
        queryset.delete()
        for subject in subjects:
            bring_up_to_date(subject)


@admin.register(Disclosure)
class DisclosureAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("claim"), "topic", "listing", "data_set", "made_at"]
    list_filter = ["finding", "listing", "data_set__is_current"]
    list_select_related = ["claim", "data_set"]
    search_fields = ["claim__subject__name"]
    actions = ["look_up_again"]

    def has_match_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("companies.change_match")

    @admin.action(description="Look these subjects up in the current lists", permissions=["match"])
    def look_up_again(self, request: HttpRequest, queryset: QuerySet[Disclosure]) -> None:
        subjects = Subject.objects.filter(pk__in=queryset.values("claim__subject"))
        added = sum(bring_up_to_date(each, to_current_list=True) for each in subjects)
        self.message_user(request, f"Findings added: {added}. The earlier ones stay on record.")
