from itertools import groupby

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from reports.forms import StatementFilters
from reports.views.editions import edition_or_404, frame, standings_of, statements_in

_PAGE_SIZE = 50


@require_safe
def statements(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """The statements that were counted but not scored, by status."""
    edition = edition_or_404(slug, number)
    filters = StatementFilters(request.GET)
    _, unscored = statements_in(edition)
    wanted = filters.chosen().get("status")
    ids = [each for status in unscored if wanted in (None, status) for each in unscored[status]]
    page = Paginator(ids, _PAGE_SIZE).get_page(request.GET.get("page"))
    groups = groupby(standings_of(edition, list(page)), key=lambda standing: standing.status)
    summary = "The statements that were counted but not scored, each with the reason."
    context = frame(edition, title="statements not scored", summary=summary) | {
        "filters": filters,
        "page": page,
        "groups": [(status, len(unscored[status]), list(members)) for status, members in groups],
    }
    return render(request, "reports/statements.html", context)
