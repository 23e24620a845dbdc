"""What `reliability doctor` looks at. Each check really uses the part that it is about."""

import os
import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from django.conf import settings
from django.core.checks.security.base import check_secret_key
from django.core.mail import get_connection
from django.db import DatabaseError, connection
from django.db.models import Q
from django.utils import timezone

from engines.hosted.config import Config
from engines.interface import EngineUnavailable
from reliability.broker import open_broker
from reliability.environment import is_loopback, public_hosts
from reliability.launch import database_fault, prepare_database
from reliability.operator_details import PREFIX
from reports import outside, resources, tasks
from reports.errors import ReportError
from reports.models import Job, Report
from reports.steps.stamp import stamp_of
from reports.version import current_version
from sources.web import Outage, SourceError, UnreadablePage
from subjects.lookup import configured_wikidata
from upkeep import source_health

_Client = TypeVar("_Client")


class Health(StrEnum):
    GOOD = "ok"
    NOTE = "note"  # it works, but could work better
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    part: str
    health: Health
    words: str


def examine(*, wait: float) -> Iterator[Finding]:
    """`wait` is the seconds that a worker has to answer."""
    yield (database := _database())
    yield (broker := _broker())
    has_database = database.health is Health.GOOD
    if has_database and broker.health is Health.GOOD:
        yield _worker(wait)
    else:
        yield Finding("Worker", Health.NOTE, "Not checked: it needs the database and the broker.")
    hosted = settings.RELIABILITY_HOSTED
    yield from _hosted_models(hosted) if hosted else [_local_models()]
    yield from _exposure()
    yield _contact()
    yield _operator()
    yield _mail()
    if has_database:
        yield from _services()
        yield from _switched_off()
        yield from _failed_jobs()
    else:
        yield Finding("Search", Health.NOTE, "Not checked: it needs the database.")


def _database() -> Finding:
    try:
        prepare_database()
    except (DatabaseError, OSError) as error:
        return Finding("Database", Health.FAULT, database_fault(error))
    name = connection.settings_dict["NAME"]
    return Finding("Database", Health.GOOD, f"{connection.display_name}, {name}, is up to date.")


def _broker() -> Finding:
    try:
        open_broker()
    except ReportError as error:
        return Finding("Broker", Health.FAULT, str(error))
    kind = settings.CELERY_BROKER_URL.partition(":")[0].removeprefix("sqla+")
    return Finding("Broker", Health.GOOD, f"The {kind} broker takes messages.")


def _worker(wait: float) -> Finding:
    theirs, ours = tasks.version_of_a_worker(seconds=wait), current_version()
    if theirs == ours:
        return Finding("Worker", Health.GOOD, f"A worker answered. It follows method {ours}.")
    if theirs:
        words = (
            f"A worker follows method {theirs}, not {ours}, so it will take none of this site's "
            "jobs. Restart it with the same release, RELIABILITY_MODEL and RELIABILITY_JUDGES."
        )
        return Finding("Worker", Health.FAULT, words)
    if Job.objects.in_hand().exclude(report__attendant__gt="").exists():
        return Finding("Worker", Health.NOTE, "None was free to answer, but one is running a job.")
    words = (
        "None answered, so reports that visitors ask for will wait. Run `reliability serve`, or "
        "`celery -A reliability.celery worker`, with this DATABASE_URL and CELERY_BROKER_URL."
    )
    return Finding("Worker", Health.FAULT, words)


def _local_models() -> Finding:
    try:
        revisions = resources.prepare_engine()
    except EngineUnavailable as error:
        return Finding("Models", Health.FAULT, str(error))
    words = f"The local engine has its {len(revisions)} models, and needs no key."
    return Finding("Models", Health.GOOD, words)


def _hosted_models(config: Config) -> Iterator[Finding]:
    from engines.hosted.engine import HostedEngine

    for role, model, problem in HostedEngine(config).check():
        health = Health.FAULT if problem else Health.GOOD
        yield Finding(role.capitalize(), health, problem or f"{model} answered.")


def _exposure() -> Iterator[Finding]:
    home = settings.RELIABILITY_HOME
    if os.name == "posix" and home.stat().st_mode & 0o007:
        words = f"Other users can look into it, and it holds private text. Run: chmod 700 {home}"
        yield Finding("Home", Health.NOTE, words)
    if all(map(is_loopback, public_hosts())) and not settings.RELIABILITY_SITE_URL:
        return
    gaps = []
    if not settings.RELIABILITY_SITE_URL:
        gaps.append("Links in emails take any host that a visitor names: set RELIABILITY_SITE_URL.")
    if not settings.SECURE_SSL_REDIRECT:
        gaps.append("It can be used without TLS: set RELIABILITY_HTTPS_ONLY=on.")
    if not settings.RELIABILITY_PROXIES:
        gaps.append(
            "If a proxy is in front, set RELIABILITY_PROXIES, or all visitors share one address "
            "and a redirect to TLS never ends."
        )
    if check_secret_key(None):
        gaps.append("RELIABILITY_SECRET_KEY is weak: give it 50 random characters or more.")
    health = Health.NOTE if gaps else Health.GOOD
    yield Finding("Public site", health, " ".join(gaps) or "It insists on TLS, behind a proxy.")


def _contact() -> Finding:
    if contact := settings.RELIABILITY_CONTACT:
        return Finding("Contact", Health.GOOD, f"Sites are told: {contact}")
    words = (
        "Sites can't tell who is asking, so Wikidata and Wikipedia are asked slowly. Set "
        "RELIABILITY_CONTACT to your web or email address."
    )
    return Finding("Contact", Health.NOTE, words)


def _operator() -> Finding:
    details = settings.RELIABILITY_OPERATOR
    if unset := [PREFIX + part.upper() for part, value in details.items() if not value]:
        words = f"The privacy and terms pages say that details are missing. Set {', '.join(unset)}."
        return Finding("Operator", Health.NOTE, words)
    return Finding("Operator", Health.GOOD, f"The privacy and terms pages name {details['name']}.")


def _switched_off() -> Iterator[Finding]:
    off = source_health.in_use().filter(is_feed=False, off_since__isnull=False)
    if names := ", ".join(map(str, off)):
        words = f"{names}. Switch on again in the admin, under Services and feeds."
        yield Finding("Switched off", Health.NOTE, words)


def _failed_jobs() -> Iterator[Finding]:
    """Only those that staff can have tried again."""
    reports = Report.objects.public().filter(method_version=current_version())
    failed = Job.objects.failed().filter(Q(report=None) | Q(report__in=reports))
    if counts := Counter(job.get_stage_display() for job in failed.only("stage")):
        listed = ", ".join(f"{stage} ({count})" for stage, count in counts.items())
        yield Finding("Failed jobs", Health.NOTE, f"{listed}. See why in the admin, under Jobs.")


def _mail() -> Finding:
    if folder := getattr(settings, "EMAIL_FILE_PATH", None):
        words = f"It is written to {folder}, and reaches no one. Set RELIABILITY_SMTP_URL."
        return Finding("Mail", Health.NOTE, words)
    try:
        with get_connection():
            return Finding("Mail", Health.GOOD, f"{settings.EMAIL_HOST} let us in.")
    except OSError as error:
        return Finding("Mail", Health.FAULT, f"{error}. Check RELIABILITY_SMTP_URL.")


def _services() -> Iterator[Finding]:
    web = outside.live_web()
    wikidata = configured_wikidata(web.fetcher, outside.storage())
    word = secrets.token_hex(4)  # so that no answer is in a cache
    yield _service("Wikidata", "RELIABILITY_WIKIDATA_URL", wikidata, lambda it: it.search(word))
    yield _service(
        "Wikipedia", "RELIABILITY_WIKIPEDIA_URL", web.wikipedia, lambda it: it.search(word, limit=1)
    )
    yield _service(
        "Wayback Machine",
        "RELIABILITY_WAYBACK_URL",
        web.wayback,
        lambda it: it.listing("example.org", 2020, limit=1),
    )
    yield _service(
        "Crossref",
        "RELIABILITY_CROSSREF_URL",
        web.crossref,
        lambda it: it.abstracts("water", until=timezone.localdate(), limit=1),
    )
    keys = "TAVILY_API_KEY, BRAVE_API_KEY or SEARXNG_URL"
    yield _service("Web search", keys, web.searcher, lambda it: it.search("water", limit=1))
    authority = settings.RELIABILITY_TSA_URL or None
    yield _service("Timestamps", "RELIABILITY_TSA_URL", authority, lambda _: stamp_of(word))


def _service(
    part: str, setting: str, client: _Client | None, probe: Callable[[_Client], object]
) -> Finding:
    if client is None:
        return Finding(part, Health.NOTE, f"It is off. To use it, set {setting}.")
    try:
        probe(client)
    except Outage as outage:
        advice = f"Check this machine's connection and {setting}, or try again later."
        return Finding(part, Health.FAULT, f"{outage} {advice}")
    except (ReportError, SourceError, UnreadablePage) as error:
        return Finding(part, Health.FAULT, str(error))
    return Finding(part, Health.GOOD, "It answered.")
