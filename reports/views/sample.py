from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from method import sampling
from reports.steps import survey
from reports.views.editions import edition_or_404, frame
from reports.views.trail import trail_of

_PAGE_SIZE = 100


@require_safe
def sample(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """The candidates, and how the sample was drawn from them."""
    edition = edition_or_404(slug, number)
    drawn = list(edition.drawn)
    candidates = edition.report.candidates.defer("statements")
    by_year = candidates.order_by(F("year").asc(nulls_last=True), "url")
    summary = f"How {edition.documents_read} of {edition.candidates_found} documents were drawn."
    context = frame(edition, title="the sample", summary=summary) | {
        "drawn": drawn,
        "trail": trail_of(edition.report, None),
        "listed": edition.report.leads.count(),
        "most_read": {"own": survey.OWN_PAGES, "others": survey.OTHER_PAGES},
        "unreadable": sum(bool(candidate.error) for candidate in drawn),
        "places_for_plans": [
            place
            for place in range(1, min(edition.size, edition.candidates_found) + 1)
            if sampling.plan_places(place) > sampling.plan_places(place - 1)
        ],
        "facts_per_document": sampling.FACTS_PER_DOCUMENT,
        "ticket": sampling.ticket(edition.report.seed, drawn[0].url) if drawn else "",
        "page": Paginator(by_year, _PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "reports/sample.html", context)
