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
from reports.views.editions import KindScore, kind_scores
from subjects import search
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
        "listed": _with_scores(list(Edition.objects.current().with_reviews()[:_MOST_LISTED])),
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
        editions = [] if wider else _published(query)
        begun = [] if wider else _under_way(query, besides=editions)
        context |= {
            "wider": wider,
            "matches": len(editions) + len(begun),
            "listed": _with_scores(editions[:_MOST_LISTED]),
            "under_way": begun,
            "more": len(editions) > _MOST_LISTED,
        }
        if not editions and not begun:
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


def _published(query: str) -> list[Edition]:
    current = Edition.objects.current()
    rows = current.values_list("pk", "report__subject__name", "report__subject__aliases")
    found = search.find(query, ((pk, [name, *aliases]) for pk, name, aliases in rows))
    editions = Edition.objects.public().with_reviews().in_bulk(found)
    return [editions[pk] for pk in found if pk in editions]


def _under_way(query: str, *, besides: list[Edition]) -> list[Report]:
    begun = Subject.objects.filter(pk__in=Report.objects.public().unfinished().values("subject"))
    begun = begun.exclude(pk__in=[edition.report.subject_id for edition in besides])
    found = search.find(query, ((subject, subject.profile.names) for subject in begun))
    return list(filter(None, map(requested_report, found[:_MOST_LISTED])))


def _with_scores(editions: list[Edition]) -> list[tuple[Edition, list[KindScore]]]:
    return [(edition, kind_scores(edition)) for edition in editions]
