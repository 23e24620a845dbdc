from datetime import MAXYEAR, MINYEAR
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from claims.models import Review
from responses.models import DEADLINE, Removal
from responses.queue import published_corrections

_PAGE_SIZE = 50


@require_safe
def register(request: HttpRequest, year: int | None = None) -> HttpResponse:
    """With no year, the latest that has any."""
    made = published_corrections().order_by("-pk").values_list("pk", "raised_at", "decided_at")
    days = (*(decided for *_, decided in made), *Removal.objects.dates("ordered_at", "year"))
    years = sorted({day.year for day in days}, reverse=True)
    if year is None:
        year = years[0] if years else timezone.now().year
    if not MINYEAR < year < MAXYEAR:
        raise Http404
    took = {pk: decided - raised for pk, raised, decided in made if decided.year == year}
    page: Page[Any] = Paginator(list(took), _PAGE_SIZE).get_page(request.GET.get("page"))
    rows = Review.objects.select_related("claim__subject", "verdict", "result")
    page.object_list = list(rows.filter(pk__in=page.object_list).order_by("-pk"))
    context = {
        "page_title": f"Corrections in {year}",
        "preview": "Every correction that staff have made, with its reason and the time it took.",
        "year": year,
        "years": years,
        "page": page,
        "in_time": sum(time <= DEADLINE for time in took.values()),
        "removals": Removal.objects.filter(ordered_at__year=year),
    }
    return render(request, "responses/corrections.html", context)
