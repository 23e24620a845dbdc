"""The daily probe of search services and feeds: one job, which does one of them at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from reports import outside, switches
from reports.errands import ask_for
from reports.models import Errand, Job, Report, Search, Service
from reports.steps import Save
from sources.web import Outage, SourceError, UnreadablePage

FAILURES_TO_SWITCH_OFF = 5


@dataclass(frozen=True)
class _Probe:
    setting: str  # it is in use if this has a value
    ask: Callable[[Any], object]  # is given the LiveWeb
    chosen: str = ""  # of the web searches, the one that the setting must name

    @property
    def is_in_use(self) -> bool:
        value = getattr(settings, self.setting)
        return value.get("name") == self.chosen if self.chosen else bool(value)


def _search(web: Any) -> object:
    return web.searcher.search("water", limit=1)


# By the name that a report's trail gives each, which is how the pipeline knows that it is off.
_PROBES = {
    "Tavily": _Probe("RELIABILITY_SEARCH", _search, "tavily"),
    "Brave": _Probe("RELIABILITY_SEARCH", _search, "brave"),
    "SearXNG": _Probe("RELIABILITY_SEARCH", _search, "searxng"),
    "Wikipedia": _Probe(
        "RELIABILITY_WIKIPEDIA_URL", lambda web: web.wikipedia.search("water", limit=1)
    ),
    "Crossref": _Probe(
        "RELIABILITY_CROSSREF_URL",
        lambda web: web.crossref.abstracts("water", until=timezone.localdate(), limit=1),
    ),
    switches.WAYBACK: _Probe(
        "RELIABILITY_WAYBACK_URL", lambda web: web.wayback.listing("example.org", 2020, limit=1)
    ),
}


def services_in_use() -> list[str]:
    return [name for name, probe in _PROBES.items() if probe.is_in_use]


def web_search() -> str:
    """The name of the one in use, if any."""
    return next((name for name in services_in_use() if _PROBES[name].chosen), "")


def in_use() -> QuerySet[Service]:
    feeds = Q(is_feed=True, name__in=_feeds_used().values("query"))
    return Service.objects.filter(feeds | Q(is_feed=False, name__in=services_in_use()))


def run(job: Job) -> Save:
    today = timezone.localdate()
    if not Service.objects.filter(probed_on=today).exists():
        _enrol()
    waiting = in_use().exclude(probed_on__gte=today).exclude(state=Service.State.STAFF)
    if (service := waiting.first()) is None:
        return lambda: None
    error = _fault(service)

    def save() -> None:
        _note(service, error, today)
        ask_for(Errand.HEALTH)

    return save


def switch_on(services: QuerySet[Service]) -> None:
    services.update(state=Service.State.ON, off_since=None, failures=0)


def switch_off(services: QuerySet[Service]) -> None:
    services.filter(off_since=None).update(off_since=timezone.localdate())
    services.update(state=Service.State.STAFF)


def _feeds_used() -> QuerySet[Search]:
    reports = Report.objects.public().filter(fictional=False, subject__fictional=False)
    return Search.objects.filter(
        report__in=reports, test=None, service=switches.FEEDS, outcome=Search.Outcome.RESULTS
    )


def _enrol() -> None:
    domains = set(_feeds_used().values_list("query", flat=True))
    rows = [Service(name=name) for name in services_in_use()]
    rows += [Service(name=domain, is_feed=True) for domain in domains]
    Service.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)


def _fault(service: Service) -> str:
    """In words for the public. Empty if it works."""
    web = outside.live_web()
    try:
        if not service.is_feed:
            _PROBES[service.name].ask(web)
        elif not web.site_files("feeds", service.name, limit=1).results:
            return "No feed could be found that lists a page."
    except Outage as outage:
        return str(outage)
    except (SourceError, UnreadablePage):  # these messages tell of the operator's set-up
        return "It refused the request."
    return ""


def _note(service: Service, error: str, today: date) -> None:
    row = Service.objects.filter(pk=service.pk)
    if not error:
        row.update(probed_on=today, answered_on=today, failures=0, error="")
        return
    row.update(probed_on=today, failures=F("failures") + 1, error=error)
    spent = row.filter(state=Service.State.ON, failures__gte=FAILURES_TO_SWITCH_OFF)
    spent.update(state=Service.State.FAILED, off_since=today)
