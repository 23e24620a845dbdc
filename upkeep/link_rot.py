"""The nightly probe of cited pages.

It is one job, which does a few pages and then goes to the back of the queue.
"""

import re
from datetime import date
from time import monotonic

from django.conf import settings
from django.db.models import Case, Exists, F, OuterRef, QuerySet, When
from django.utils import timezone

from claims.models import Action, Document, Evidence, Review
from claims.models.findings import TABLE_ORIGIN
from reports import outside, switches
from reports.errands import ask_for
from reports.following import links
from reports.models import Edition, Errand, Job, Link, Service
from reports.steps import Save
from sources.web import Outage, UnreadablePage
from upkeep.probing import Seen, probe

_PAGES_A_JOB = 10
_SECONDS_A_JOB = 10  # after which it starts on no further page


def cited() -> QuerySet[Document]:
    """The pages of the live web that published claims about real subjects rest on."""
    editions = Edition.objects.public().filter(
        report__archive_path="", report__fictional=False, report__subject__fictional=False
    )
    withdrawn = Review.objects.filter(action=Action.WITHDRAW).values("claim")
    members = Edition.claims.through.objects.filter(edition__in=editions)
    members = members.exclude(claim__in=withdrawn)
    is_source = Exists(members.filter(claim__document=OuterRef("pk")))
    published = Exists(members.filter(claim=OuterRef("test__claim")))
    # A table is cited by its hash. Its address is a download, whose file changes with each release.
    passages = Evidence.objects.exclude(origin__startswith=TABLE_ORIGIN)
    is_evidence = Exists(passages.filter(published, document=OuterRef("pk")))
    return Document.objects.filter(is_source | is_evidence, url__istartswith="http")


def run(job: Job) -> Save:
    today, began = timezone.localdate(), monotonic()
    seen: dict[str, Seen] = {}
    copies: dict[str, str | None] = {}
    for url in _next(today):
        seen[url] = probe(outside.fetcher(), url)
        uncopied = Link.objects.filter(
            document__url=url, document__archived_url="", missing_since__lt=today, captured=""
        )
        if seen[url] in (Seen.MISSING, Seen.NO_HOST) and (link := uncopied.first()):
            copies[url] = _copy(link.document)
        if monotonic() - began > _SECONDS_A_JOB:
            break

    def save() -> None:
        is_online = Seen.THERE in seen.values() or _has_reached_the_web(today)
        for url, outcome in seen.items():
            documents = list(cited().filter(url=url).values_list("pk", flat=True))
            links.note_probed(documents, today)
            if outcome is Seen.THERE:
                links.note_there(documents, today)
            elif outcome is Seen.MISSING or (outcome is Seen.NO_HOST and is_online):
                links.note_missing(documents, today)
                if (captured := copies.get(url)) is not None:
                    rows = Link.objects.filter(document__in=documents, captured="")
                    rows.update(captured=captured, sought_on=today)
        if seen:
            ask_for(Errand.LINKS)

    return save


def _next(today: date) -> list[str]:
    """Those that have just gone missing, and then those that have waited longest."""
    done = Link.objects.filter(probed_on=today).values("document__url").distinct().count()
    room = min(max(settings.RELIABILITY_LINKS_A_NIGHT - done, 0), _PAGES_A_JOB)
    waiting = cited().exclude(link__probed_on__gte=today)
    just_missed = Case(When(link__missing_since=F("link__probed_on"), then=0), default=1)
    in_order = waiting.order_by(just_missed, F("link__probed_on").asc(nulls_first=True), "pk")
    return list(dict.fromkeys(in_order.values_list("url", flat=True)[:room]))


def _has_reached_the_web(today: date) -> bool:
    """To a machine that is offline, every name can seem to have gone."""
    return any(model.objects.filter(answered_on=today).exists() for model in (Service, Link))


def _copy(document: Document) -> str | None:
    """The capture nearest to our reading. Empty if there is none; None if we could not ask."""
    web = outside.live_web()
    if web.wayback is None or switches.is_off(switches.WAYBACK):
        return None
    try:
        if web.fetcher.known_to_forbid(document.url):
            return None
        copy = web.wayback.capture(document.url, near=f"{document.stored_at:%Y%m%d%H%M%S}")
    except UnreadablePage:
        return ""
    except Outage:
        return None
    stamp = re.search(r"/web/([0-9]{1,14})/", copy.archived_url) if copy else None
    return stamp[1] if stamp else ""
