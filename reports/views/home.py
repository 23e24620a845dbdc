from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from reports.forms import SearchForm
from reports.models import Edition
from reports.views.editions import kind_scores
from subjects import search

_MOST_LISTED = 20


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    query = form.cleaned_data["q"] if form.is_valid() else ""
    matches = _matching(query) if query else []
    editions = matches or Edition.objects.current()
    context = {
        "form": form,
        "query": query,
        "matches": len(matches),
        "listed": [(edition, kind_scores(edition)) for edition in editions[:_MOST_LISTED]],
        "page_title": f"Search for “{query}”" if query else "Public claims, checked in the open",
        "preview": "How often an organisation’s facts, promises and predictions turn out right. "
        "Scores are machine-generated and unreviewed, and every step is open to inspection.",
    }
    return render(request, "reports/home.html", context)


def _matching(query: str) -> list[Edition]:
    current = Edition.objects.current()
    rows = current.values_list("pk", "report__subject__name", "report__subject__aliases")
    found = search.find(query, ((pk, [name, *aliases]) for pk, name, aliases in rows))
    editions = Edition.objects.public().in_bulk(found)
    return [editions[pk] for pk in found if pk in editions]
