from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from companies.listing import pairs_of, rows_of, with_records
from subjects.models import Subject

_PAGE_SIZE = 20


class _PairForm(forms.Form):
    first = forms.ChoiceField(label="First company")
    second = forms.ChoiceField(label="Second company")

    def __init__(self, data: Any, subjects: list[Subject], first: str = "") -> None:
        super().__init__(data, initial={"first": first}, label_suffix="")
        choices = [("", "Choose one"), *((each.slug, _label(each)) for each in subjects)]
        for field in self.fields.values():
            field.choices = choices  # type: ignore[attr-defined]
            field.error_messages["required"] = "Choose a company."
            field.error_messages["invalid_choice"] = "Choose a company that has records."

    def clean_second(self) -> str:
        if self.cleaned_data["second"] == self.cleaned_data.get("first"):
            raise forms.ValidationError("Choose two different companies.")
        return self.cleaned_data["second"]


@require_safe
def companies(request: HttpRequest) -> HttpResponse:
    rows = rows_of(Subject.objects.all())
    page = Paginator(list(rows), _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "form": _PairForm(None, list(rows)), "can_compare": len(rows) > 1}
    return render(request, "companies/list.html", context | _records(list(page), rows))


@require_safe
def company(request: HttpRequest, slug: str) -> HttpResponse:
    rows = rows_of(Subject.objects.all())
    if (subject := next((each for each in rows if each.slug == slug), None)) is None:
        raise Http404
    form = _PairForm(None, list(rows), first=slug)
    context = {"subject": subject, "form": form, "can_compare": len(rows) > 1}
    return render(request, "companies/company.html", context | _records([subject], rows))


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    rows = rows_of(Subject.objects.all())
    form = _PairForm(request.GET or None, list(rows))
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        by_slug = {each.slug: each for each in rows}
        first, second = (by_slug[form.cleaned_data[name]] for name in ("first", "second"))
        context |= _records([first, second], rows) | {"first": first, "second": second}
        context["pairs"] = pairs_of(*(records for _, records in context["records"]))
    return render(request, "companies/compare.html", context)


def _records(subjects: list[Subject], rows: dict[Subject, list[int]]) -> dict[str, Any]:
    reported = Subject.objects.filter(
        pk__in=[each.pk for each in subjects],
        reports__editions__isnull=False,
        reports__erased=False,
    )
    return {"records": with_records(subjects, rows), "reported": set(reported)}


def _label(subject: Subject) -> str:
    return f"{subject.name} (fictional)" if subject.fictional else subject.name
