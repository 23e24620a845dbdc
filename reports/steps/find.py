"""Step 1: list every page that holds the subject's words, before anything is drawn."""

import logging
from collections.abc import Iterator
from datetime import date
from urllib.parse import urlsplit

from engines.interface import Engine
from engines.speakers import is_sure_record
from method.statements import Status
from method.subjects import Profile, Relation
from reports import resources
from reports.errors import PERMANENT
from reports.models import Candidate, Job, Report
from reports.steps import Save, find_live
from reports.steps.extract import engine_fault, language_fault
from sources.pages import Page
from sources.web import UnreadablePage, Web

_log = logging.getLogger(__name__)


def items(report: Report) -> list[str]:
    if report.is_live:
        # An analysis reads its documents first, and lists addresses only if research needs them.
        to_check = report.claims.filter(status=Status.PENDING).exclude(tests=None)
        return [] if report.private and not to_check.exists() else find_live.items(report)
    return [] if report.private else [""]


def run(job: Job) -> Save:
    report = job.report
    if report.is_live:
        return find_live.run(job)
    found = list(candidates(resources.web_of(report), report.profile, as_of=report.as_of))

    def save() -> None:
        if not report.candidates.exists():
            for candidate in found:
                candidate.report = report
            Candidate.objects.bulk_create(sorted(found, key=lambda c: c.url), batch_size=500)

    return save


def candidates(web: Web, subject: Profile, *, as_of: date) -> Iterator[Candidate]:
    engine = resources.engine()
    pages = resources.pages_as_of(web, as_of)
    for page in pages:
        if candidate := candidate_of(engine, page, subject):
            yield candidate
    # The subject's own unreadable pages take part in the draw, so that the report owns up to them.
    for url in sorted(set(web.addresses()) - {page.url for page in pages}):
        if subject.relation_of(_host(url)) is Relation.OWN:
            try:
                web.read(url)
            except UnreadablePage as error:
                yield Candidate(url=url, error=str(error))


def candidate_of(engine: Engine, page: Page, subject: Profile) -> Candidate | None:
    year = page.published.year if page.published else None
    candidate = Candidate(url=page.url, title=page.title, year=year)
    try:
        if not (is_sure_record(page, subject) and engine.holds_words(page, subject)):
            return None
        candidate.error = language_fault(engine, page)
        candidate.is_plan = not candidate.error and engine.is_plan(page, subject)
    except (*PERMANENT, MemoryError, OSError):
        raise  # the machine's faults, which must not change the draw
    except Exception as error:
        _log.exception("The engine failed on %s", page.url)
        candidate.error = engine_fault(error)
    return candidate


def _host(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
