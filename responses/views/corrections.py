from datetime import MAXYEAR, MINYEAR

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from claims.models import Review
from reports.models import Edition
from responses.models import DEADLINE, Removal

_PAGE_SIZE = 50


@require_safe
def register(request: HttpRequest, year: int | None = None) -> HttpResponse:
    """With no year, the latest that has any."""
    is_published = Exists(Edition.objects.public().filter(claims=OuterRef("claim")))
    made = Review.objects.corrections().filter(is_published)
    days = (*made.dates("decided_at", "year"), *Removal.objects.dates("ordered_at", "year"))
    years = sorted({day.year for day in days}, reverse=True)
    if year is None:
        year = years[0] if years else timezone.now().year
    if not MINYEAR < year < MAXYEAR:
        raise Http404
    made = made.filter(decided_at__year=year).order_by("-pk")
    rows = made.select_related("claim__subject", "verdict", "result")
    times = made.values_list("raised_at", "decided_at")
    context = {
        "page_title": f"Corrections in {year}",
        "preview": "Every correction that staff have made, with its reason and the time it took.",
        "year": year,
        "years": years,
        "page": Paginator(rows, _PAGE_SIZE).get_page(request.GET.get("page")),
        "in_time": sum(decided - raised <= DEADLINE for raised, decided in times),
        "removals": Removal.objects.filter(ordered_at__year=year),
    }
    return render(request, "responses/corrections.html", context)
