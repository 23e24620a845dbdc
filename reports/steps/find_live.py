"""Step 1 on the live web: list addresses, with one job for each place to look."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import product
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.conf import settings

from method.subjects import Relation
from reports import outside, switches
from reports.models import Job, Lead, Report
from reports.steps import Save
from reports.steps.trail import Trail
from sources.addresses import page_key
from sources.live import leads
from sources.live.opened import Opened, Outcome
from sources.web import Blocked, Outage
from subjects.names import name_key

if TYPE_CHECKING:
    from sources.live.web import LiveWeb

_MOST_DOMAINS = 3
_YEARS_BACK = 15
_FROM_SITE_FILES = 5000
_FROM_WAYBACK_A_YEAR = 500
_FROM_WIKIPEDIA = 300
_FROM_A_SEARCH = 15


def items(report: Report) -> list[str]:
    """Each is a source, then which domain or query it is for, then any year."""
    domains = range(len(report.domains[:_MOST_DOMAINS]))
    years = range(report.as_of.year - _YEARS_BACK + 1, report.as_of.year + 1)
    jobs = [f"{source} {domain}" for domain in domains for source in ("feeds", "sitemaps")]
    if settings.RELIABILITY_WIKIPEDIA_URL:
        jobs.append("wikipedia")
    if settings.RELIABILITY_SEARCH:
        jobs += [f"search {number}" for number in range(len(leads.finding_queries(report.name)))]
    if settings.RELIABILITY_WAYBACK_URL:
        jobs += [f"wayback {domain} {year}" for domain in domains for year in years]
    return jobs


def run(job: Job) -> Save:
    report, trail = job.report, Trail(job.report)
    source, *numbers = job.item.split()
    found = _SOURCES[source](outside.live_web(), job, trail, *map(int, numbers))

    def save() -> None:
        trail.save()
        Lead.objects.bulk_create(
            (_row(report, lead) for lead in found), batch_size=500, ignore_conflicts=True
        )

    return save


def listed_today(report: Report) -> list[leads.Lead]:
    """What the subject's feeds and sitemaps hold now, for a follow-up. It can do without them."""
    web, found = outside.live_web(), []
    for domain, kind in product(report.domains[:_MOST_DOMAINS], ("sitemaps", "feeds")):
        if kind == "feeds" and switches.is_off(switches.FEEDS, domain):
            continue
        with suppress(Outage):
            found += leads.leads_of(web.site_files(kind, domain, limit=_FROM_SITE_FILES).results)
    return found


def _site_files(kind: str, web: "LiveWeb", job: Job, trail: Trail, number: int) -> list[leads.Lead]:
    """A site's own files are often broken for good, so in the end the report does without them."""
    domain = job.report.domains[number]

    def ask() -> list[leads.Lead]:
        listing = web.site_files(kind, domain, limit=_FROM_SITE_FILES)
        faults = {Outcome.BLOCKED: listing.blocked, Outcome.FAILED: listing.failed}
        for outcome, files in faults.items():
            trail.note([Opened(leads.Lead(url), outcome, reason) for url, reason in files])
        return leads.leads_of(listing.results)

    with suppress(*[Outage] if job.is_last_attempt else []):
        return trail.search(f"The site’s {kind}", domain, ask)
    return []


def _wikipedia(web: "LiveWeb", job: Job, trail: Trail) -> list[leads.Lead]:
    report, wikipedia = job.report, web.wikipedia
    if wikipedia is None:
        return []

    def ask() -> list[leads.Lead]:
        title = report.subject.wikipedia_title if report.subject else ""
        if not title:
            names = set(map(name_key, report.profile.names))
            articles = wikipedia.search(report.name, limit=5)
            title = next((a.title for a in articles if name_key(a.title) in names), "")
        return leads.leads_of(wikipedia.cited(title, limit=_FROM_WIKIPEDIA))

    return trail.search("Pages that Wikipedia cites", report.name, ask)


def _search(web: "LiveWeb", job: Job, trail: Trail, number: int) -> list[leads.Lead]:
    if (searcher := web.searcher) is None:
        return []
    query = leads.finding_queries(job.report.name)[number]
    return trail.search(
        searcher.name, query, lambda: leads.leads_of(searcher.search(query, limit=_FROM_A_SEARCH))
    )


def _wayback(web: "LiveWeb", job: Job, trail: Trail, number: int, year: int) -> list[leads.Lead]:
    domain, wayback = job.report.domains[number], web.wayback
    if wayback is None:
        return []

    def ask() -> list[leads.Lead]:
        rows = wayback.listing(domain, year, limit=_FROM_WAYBACK_A_YEAR)
        return leads.worth_reading(leads.Lead(row.url, "", year, row.timestamp) for row in rows)

    try:
        return trail.search(switches.WAYBACK, f"{domain} in {year}", ask)
    except Blocked as refusal:
        trail.note([Opened(leads.Lead(f"https://{domain}/"), Outcome.BLOCKED, str(refusal))])
        return []
    except Outage:
        # Its index can be too slow for one year of a large site, however often it is asked.
        years = job.report.jobs.filter(stage=job.stage, item__startswith="wayback ")
        if job.is_last_attempt and 2 * years.unfinished().count() < years.count():
            return []
        raise


_SOURCES: dict[str, Callable[..., list[leads.Lead]]] = {
    "feeds": partial(_site_files, "feeds"),
    "sitemaps": partial(_site_files, "sitemaps"),
    "wikipedia": _wikipedia,
    "search": _search,
    "wayback": _wayback,
}


def _row(report: Report, lead: leads.Lead) -> Lead:
    return Lead(
        report=report,
        key=hashlib.sha256(page_key(lead.url).encode()).hexdigest(),
        is_own=report.profile.relation_of(urlsplit(lead.url).hostname or "") is Relation.OWN,
        **vars(lead),
    )
