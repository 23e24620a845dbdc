"""The two lists of claims across subjects: search, and what is coming due."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from method.answers import GRADED
from publishing import listed
from publishing.forms import SearchForm, SubjectFilter
from publishing.models import ListedClaim
from publishing.models.listing import ListedQuerySet
from publishing.search import MOST_COUNTED, matching
from reports.forms import GRADED_ONLY
from subjects.models import Subject

PAGE_SIZE = 25


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    context: dict[str, Any] = {
        "page_title": "Search claims",
        "preview": "Search what organisations have said, and see how it turned out.",
        "form": form,
    }
    if form.is_valid() and (chosen := form.chosen()):
        words = chosen.pop("q", "")
        found = _filtered(**chosen)
        if words:
            ids = _matching(found, words)
            context |= _page(request, ids[:MOST_COUNTED]) | {"has_more": len(ids) > MOST_COUNTED}
        else:
            context |= _page(request, _CurrentFirst(found))
    return render(request, "publishing/search.html", context)


def _filtered(
    answer: str = "", subject: Subject | None = None, **columns: object
) -> ListedQuerySet:
    found = _about(subject, ListedClaim.objects.public().filter(**columns))
    if answer:
        found = found.unheld().filter(answer__in=[*GRADED] if answer == GRADED_ONLY else [answer])
    return found


def _matching(found: ListedQuerySet, words: str) -> list[int]:
    """In the order of `_CurrentFirst`, and one more than is counted if there are so many."""
    ids: list[int] = []
    for half in (True, False):
        if room := MOST_COUNTED + 1 - len(ids):
            ids += matching(found.filter(is_current=half), words, most=room, latest=True)
    return ids


class _CurrentFirst:
    """Ids, the latest first in each half. An index gives those, as it could not the whole."""

    def __init__(self, found: ListedQuerySet) -> None:
        self._ids = found.order_by("-pk").values_list("pk", flat=True)

    def __len__(self) -> int:
        return self._ids.count()

    def __getitem__(self, span: slice) -> list[int]:
        current, earlier = (self._ids.filter(is_current=half) for half in (True, False))
        ids = list(current[span])
        if missing := span.stop - span.start - len(ids):
            passed = 0 if ids or not span.start else max(span.start - current.count(), 0)
            ids += earlier[passed : passed + missing]
        return ids


@require_safe
def coming_due(request: HttpRequest) -> HttpResponse:
    filters = SubjectFilter(request.GET)
    only = filters.chosen().get("subject")
    due = _about(only, listed.coming_due()).values_list("pk", flat=True)
    context = _page(request, due) | {
        "page_title": "Coming due",
        "preview": "The promises and predictions that fall due next, as a machine read them.",
        "filters": filters,
        "only": only,
        "today": timezone.localdate(),
    }
    return render(request, "publishing/coming_due.html", context)


def _about(subject: Subject | None, found: ListedQuerySet) -> ListedQuerySet:
    return found.about(pk=subject.pk) if subject else found


def _page(request: HttpRequest, ids: Any) -> dict[str, Any]:
    page = Paginator(ids, PAGE_SIZE).get_page(request.GET.get("page"))
    standings = listed.standings_of(page)
    return {
        "page": page,
        "standings": standings,
        "engines": sorted({vars(each.claim)["engine"] for each in standings}),
        "across_subjects": True,
    }
