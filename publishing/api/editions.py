"""The routes for subjects and their reports."""

from collections.abc import Iterator
from typing import Annotated

from django.http import Http404, HttpRequest
from ninja import Path, Query, Router
from pydantic import Field

from claims.models import Chain
from publishing import listed
from publishing.addresses import address_of
from publishing.api import schemas, shapes
from publishing.api.paging import (
    LAST_EDITION,
    Day,
    Page,
    Paged,
    Slug,
    Unset,
    Words,
    page_of,
    start_of,
)
from publishing.api.protocol import listing, reading
from publishing.models import CurrentEdition
from reports.models import Edition
from reports.models.edition import Cause
from reports.output import Json, document_json
from reports.views.editions import edition_or_404
from subjects import directory
from subjects.models import Subject

router = Router()


class SubjectFilters(Paged):
    q: Words | Unset = Field(None, description="A name or an alias. Typing slips are forgiven.")
    wikidata_id: Slug | Unset = Field(None, description="Like Q42.")
    fictional: bool | Unset = None


class ReportFilters(Paged):
    subject: Slug | Unset = Field(None, description="A subject's slug.")
    current: bool | Unset = Field(None, description="Whether it is its subject's current edition.")
    cause: Cause | Unset = None
    engine: Slug | Unset = None
    since: Day | Unset = Field(None, description="Published on or after this day.")
    fictional: bool | Unset = None


class SubjectPage(Page[schemas.Subject]):
    pass


class ReportPage(Page[schemas.ReportSummary]):
    pass


@router.get("/subjects", **listing(SubjectPage))
def subjects(request: HttpRequest, asked: Query[SubjectFilters]) -> Json:
    """Those with a published report, by name. In a search, the likeliest come first."""
    lookups = asked.lookups(wikidata_id="wikidata_id__iexact", fictional="fictional")
    rows = listed.subjects().filter(**lookups)
    ids = rows.values_list("pk", flat=True)
    return page_of(request, asked, directory.find(asked.q, rows) if asked.q else ids, _subjects)


@router.get("/subjects/{slug}", **reading(schemas.Subject))
def subject(request: HttpRequest, slug: Path[Slug]) -> Json:
    """One subject, with the scores of its current edition."""
    ids = list(Subject.objects.filter(slug=slug).values_list("pk", flat=True))
    for found in _subjects(request, ids):
        return found
    raise Http404


@router.get("/reports", **listing(ReportPage))
def reports(request: HttpRequest, asked: Query[ReportFilters]) -> Json:
    """Every published edition, the latest first."""
    rows = Edition.objects.public().filter(
        **asked.lookups(
            subject="report__subject__slug",
            cause="cause",
            engine="report__engine",
            fictional="report__subject__fictional",
        )
    )
    if asked.since:
        rows = rows.filter(published_at__gte=start_of(asked.since))
    if asked.current is not None:
        current = CurrentEdition.objects.values("edition")
        rows = rows.filter(pk__in=current) if asked.current else rows.exclude(pk__in=current)
    return page_of(request, asked, rows.values_list("pk", flat=True), shapes.summaries)


@router.get("/reports/{slug}/{edition}", **reading(schemas.Report))
def report(
    request: HttpRequest,
    slug: Path[Slug],
    edition: Path[Annotated[int, Field(ge=1, le=LAST_EDITION)]],
) -> Json:
    """One edition, with its documents and all its claims as they stood in it."""
    found = edition_or_404(slug, edition)
    chain = Chain.objects.filter(report=found.report)
    return next(shapes.summaries(request, [found.pk])) | {
        "model_revisions": found.model_revisions,
        "ledger_head": chain.values_list("head", flat=True).first(),
        "documents": [document_json(row, with_text=False) for row in found.drawn],
        "claims": shapes.claims_in(request, found),
    }


def _subjects(request: HttpRequest, ids: list[int]) -> Iterator[Json]:
    current = CurrentEdition.objects.filter(pk__in=ids)
    summaries = shapes.summaries(request, list(current.values_list("edition", flat=True)))
    by_slug = {summary["subject_slug"]: summary for summary in summaries}
    for row in filter(None, map(Subject.objects.in_bulk(ids).get, ids)):
        if row.slug in by_slug:
            yield {
                **{n: getattr(row, n) for n in ("slug", "name", "aliases", "domains", "fictional")},
                "description": row.description or None,
                "wikidata_id": row.wikidata_id or None,
                "page": address_of(request, "subject", row.slug),
                "report": by_slug[row.slug],
            }
