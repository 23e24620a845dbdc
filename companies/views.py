from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from companies.listing import pairs_of, rows_by_subject, with_records
from subjects.forms import MOST_IN_A_LIST, SubjectField
from subjects.models import Subject

_PAGE_SIZE = 20
_Rows = dict[int, list[int]]
_NO_RECORDS = "Choose a company that has records."


class _PairForm(forms.Form):
    def __init__(self, data: Any, rows: _Rows, first: str = "") -> None:
        super().__init__(data, initial={"first": first}, label_suffix="")
        self._rows, among = rows, Subject.objects.covered()
        errors = {"required": "Choose a company.", "invalid_choice": _NO_RECORDS}
        for name in ("first", "second"):
            field = SubjectField(label=f"{name.capitalize()} company", error_messages=errors)
            is_short = len(rows) <= MOST_IN_A_LIST
            field.offer(among.filter(pk__in=list(rows)) if is_short else among, blank="Choose one")
            self.fields[name] = field

    def clean(self) -> None:
        for name, subject in list(self.cleaned_data.items()):
            if subject.pk not in self._rows:
                self.add_error(name, _NO_RECORDS)
        if not self.errors and self.cleaned_data["first"] == self.cleaned_data["second"]:
            self.add_error("second", "Choose two different companies.")


@require_safe
def companies(request: HttpRequest) -> HttpResponse:
    rows = rows_by_subject()
    page = Paginator(list(rows), _PAGE_SIZE).get_page(request.GET.get("page"))
    subjects = list(Subject.objects.filter(pk__in=list(page)))
    context = {"page": page, "form": _PairForm(None, rows), "can_compare": len(rows) > 1}
    return render(request, "companies/list.html", context | _records(subjects, rows))


@require_safe
def company(request: HttpRequest, slug: str) -> HttpResponse:
    rows, subject = rows_by_subject(), get_object_or_404(Subject, slug=slug)
    if subject.pk not in rows:
        raise Http404
    form = _PairForm(None, rows, first=slug)
    context = {"subject": subject, "form": form, "can_compare": len(rows) > 1}
    return render(request, "companies/company.html", context | _records([subject], rows))


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    rows = rows_by_subject()
    form = _PairForm(request.GET or None, rows)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        first, second = form.cleaned_data["first"], form.cleaned_data["second"]
        context |= _records([first, second], rows) | {"first": first, "second": second}
        context["pairs"] = pairs_of(*(records for _, records in context["records"]))
    return render(request, "companies/compare.html", context)


def _records(subjects: list[Subject], rows: _Rows) -> dict[str, Any]:
    reported = Subject.objects.filter(
        pk__in=[each.pk for each in subjects],
        reports__editions__isnull=False,
        reports__erased=False,
    )
    return {"records": with_records(subjects, rows), "reported": set(reported)}
