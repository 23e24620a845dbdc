"""What the probes have found, as plain data for the public."""

from datetime import date
from typing import Any

from django.conf import settings
from django.db.models import Count, Max, Q

from reports.models import Service
from upkeep import link_rot, source_health

_FEEDS_LISTED = 50


def health(counted_ahead: dict[str, Any] | None = None) -> dict[str, Any]:
    """Every service is listed, and of the feeds only those that are in trouble."""
    rows = source_health.in_use()
    known = {service.name: service for service in rows.filter(is_feed=False)}
    services = [known.get(name, Service(name=name)) for name in source_health.services_in_use()]
    feeds, is_on = rows.filter(is_feed=True), Q(state=Service.State.ON)
    counts = feeds.aggregate(
        total=Count("pk"),
        failing=Count("pk", filter=is_on & Q(failures__gt=0)),
        off=Count("pk", filter=~is_on),
    )
    troubled = feeds.exclude(is_on, failures=0).order_by("state", "name")[:_FEEDS_LISTED]
    return {
        "failures_to_switch_off": source_health.FAILURES_TO_SWITCH_OFF,
        "services": list(map(_service, services)),
        "feeds": counts | {"in_trouble": list(map(_service, troubled))},
        "links": counted_ahead or links(),
    }


def _service(service: Service) -> dict[str, Any]:
    state = "failing" if service.failures else "working" if service.probed_on else "not_probed"
    is_off = service.state != Service.State.ON
    return {
        "name": service.name,
        "state": "off" if is_off else state,
        "off_by_staff": service.state == Service.State.STAFF,
        "off_since": _day(service.off_since),
        "failures": service.failures,
        "error": service.error or None,
        "probed_on": _day(service.probed_on),
    }


def links() -> dict[str, Any]:
    def pages(*conditions: Q) -> Count:
        return Count("url", distinct=True, filter=Q(*conditions) or None)

    is_dead = Q(link__is_dead=True)
    counts = link_rot.cited().aggregate(
        cited=pages(),
        probed=pages(Q(link__isnull=False)),
        missing_once=pages(Q(link__is_dead=False, link__missing_since__isnull=False)),
        dead=pages(is_dead),
        dead_with_copy=pages(is_dead, Q(link__captured__gt="") | Q(archived_url__gt="")),
        probed_on=Max("link__probed_on"),
    )
    a_night = settings.RELIABILITY_LINKS_A_NIGHT
    return counts | {"probed_on": _day(counts["probed_on"]), "a_night": a_night}


def _day(day: date | None) -> str | None:
    return day.isoformat() if day else None
