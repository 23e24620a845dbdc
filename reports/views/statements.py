from itertools import groupby

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from claims.models import Claim
from method.statements import Status
from reports.forms import StatementFilters
from reports.views.editions import edition_or_404, frame, oldest_first, status_counts

_PAGE_SIZE = 50


@require_safe
def statements(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """The statements that were counted but not scored, by status."""
    edition = edition_or_404(slug, number)
    filters = StatementFilters(request.GET)
    unscored = Claim.objects.filter(editions=edition, **filters.chosen()).exclude(
        status=Status.CHECKED
    )
    order = list(Status)
    claims = sorted(
        oldest_first(unscored.with_verdicts()), key=lambda c: order.index(Status(c.status))
    )
    page = Paginator(claims, _PAGE_SIZE).get_page(request.GET.get("page"))
    counts = status_counts(edition)
    groups = groupby(page, key=lambda claim: Status(claim.status))
    summary = "The statements that were counted but not scored, each with the reason."
    context = frame(edition, title="statements not scored", summary=summary) | {
        "filters": filters,
        "page": page,
        "groups": [(status, counts[status], list(members)) for status, members in groups],
    }
    return render(request, "reports/statements.html", context)
