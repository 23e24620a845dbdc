"""The two lists of claims across subjects: search, and what is coming due."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import BooleanField, ExpressionWrapper
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from claims.models.claim import ClaimQuerySet
from claims.standing import Standing
from method.answers import GRADED
from publishing import listed
from publishing.forms import SearchForm, SubjectFilter
from publishing.search import matching
from reports.forms import GRADED_ONLY

PAGE_SIZE = 25


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    context = {
        "page_title": "Search claims",
        "preview": "Search what organisations have said, and see how it turned out.",
        "form": form,
    }
    if form.is_valid() and (chosen := form.chosen()):
        context |= _page(request, _found(**chosen))
    return render(request, "publishing/search.html", context)


def _found(q: str = "", answer: str = "", **columns: object) -> ClaimQuerySet:
    found = listed.claims().filter(**columns)
    if q:
        found = matching(found, q)
    if answer:
        found = found.filter(listed.answered([*GRADED] if answer == GRADED_ONLY else [answer]))
    earlier = ExpressionWrapper(~listed.is_current(), BooleanField())
    return found.annotate(is_earlier=earlier).order_by("is_earlier", "-pk")


@require_safe
def coming_due(request: HttpRequest) -> HttpResponse:
    filters = SubjectFilter(request.GET)
    chosen = filters.chosen()
    context = _page(request, listed.coming_due().filter(**chosen)) | {
        "page_title": "Coming due",
        "preview": "The promises and predictions that fall due next, as a machine read them.",
        "filters": filters,
        "only": chosen.get("subject"),
        "today": timezone.localdate(),
    }
    return render(request, "publishing/coming_due.html", context)


def _page(request: HttpRequest, found: ClaimQuerySet) -> dict[str, Any]:
    page = Paginator(listed.for_rows(found), PAGE_SIZE).get_page(request.GET.get("page"))
    return {
        "page": page,
        "standings": [Standing.now(claim) for claim in page],
        "engines": sorted({vars(claim)["engine"] for claim in page}),
        "across_subjects": True,
    }
