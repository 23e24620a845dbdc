import logging

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from intake import asking, limits
from intake.addresses import address_of
from intake.forms import NameForm, SearchForm, public_name
from intake.views.guards import unlisted
from reports.models import Edition, Report
from reports.requests import requested_report
from reports.views.editions import KindScore, has_an_edition, kind_scores, with_editions
from subjects import directory
from subjects.lookup import LOOK_UP_FAILURES
from subjects.models import Subject

_MOST_LISTED = 20

_log = logging.getLogger(__name__)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    if not form.is_valid() or form.cleaned_data["q"]:
        return _search(request, form)
    context = {
        "form": form,
        "listed": _with_scores(Edition.objects.current().with_reviews().first_few(_MOST_LISTED)),
        "page_title": "Public claims, checked in the open",
        "preview": "How often an organisation’s facts, promises and predictions turn out right. "
        "Scores are machine-generated and unreviewed unless marked. Every step is open.",
    }
    return render(request, "intake/home.html", context)


@unlisted
def _search(request: HttpRequest, form: SearchForm) -> HttpResponse:
    context: dict[str, object] = {"form": form, "page_title": "Search"}
    if form.is_valid():
        query = form.cleaned_data["q"]
        context |= {"query": query, "page_title": f"Search for “{query}”"}
        wider = "elsewhere" in request.GET
        published, begun = ([], []) if wider else _matches(query)
        context |= {
            "wider": wider,
            "matches": len(published) + len(begun),
            "listed": _with_scores(_current_of(published[:_MOST_LISTED])),
            "under_way": begun,
            "more": len(published) > _MOST_LISTED,
        }
        if not published and not begun:
            context |= _look_up(request, form, query)
    return render(request, "intake/search.html", context)


def _look_up(request: HttpRequest, form: SearchForm, query: str) -> dict[str, object]:
    try:
        name = public_name(query)
    except ValidationError as error:
        form.add_error("q", error)
        return {}
    context: dict[str, object] = {"ask_staff": NameForm(initial={"name": name})}
    if not settings.RELIABILITY_WIKIDATA_URL:
        return context | {"look_up": "off"}
    limits.spend_look_up(address=address_of(request))
    try:
        return context | {"look_up": "done", "items": asking.wikidata().search(name)}
    except LOOK_UP_FAILURES as error:
        _log.warning("A name could not be looked up: %s", error)
        return context | {"look_up": "failed"}


def _current_of(subjects: list[int]) -> list[Edition]:
    editions = Edition.objects.current().filter(report__subject__in=subjects).with_reviews()
    return sorted(editions, key=lambda edition: subjects.index(edition.report.subject_id or 0))


def _matches(query: str) -> tuple[list[int], list[Report]]:
    """The subjects that have a report, and the first reports of others that are under way."""
    begun = Subject.objects.filter(pk__in=Report.objects.public().unfinished().values("subject"))
    published, new = directory.find_in_each(query, with_editions(), begun.exclude(has_an_edition()))
    return published, list(filter(None, map(requested_report, directory.first_of(new))))


def _with_scores(editions: list[Edition]) -> list[tuple[Edition, list[KindScore]]]:
    return [(edition, kind_scores(edition)) for edition in editions]
