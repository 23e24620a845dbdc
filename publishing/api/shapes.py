"""Editions and claims as plain data, with the marks that must travel with them."""

from collections.abc import Iterable, Iterator
from functools import cache

from django.conf import settings
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest
from django.urls import reverse

from claims.calibration import scale_of
from claims.models import Claim
from claims.models.claim import ClaimQuerySet
from claims.standing import Standing
from reports.models import Edition, Report
from reports.output import Json
from reports.output import _claim as claim_json
from subjects.models import Subject


def absolute(request: HttpRequest, path: str) -> str:
    return (settings.RELIABILITY_SITE_URL or request.build_absolute_uri("/")).rstrip("/") + path


def about(subject: Subject | None, notice: str) -> Json:
    assert subject is not None  # whatever is public has one
    return {
        "subject": subject.name,
        "subject_slug": subject.slug,
        "fictional": subject.fictional,
        "notice": notice,
    }


def summaries(request: HttpRequest, ids: list[int]) -> Iterator[Json]:
    rows = Edition.objects.public().with_reviews().select_related("changed").in_bulk(ids)
    current = set(Edition.objects.current().filter(pk__in=ids).values_list("pk", flat=True))
    for edition in filter(None, map(rows.get, ids)):
        report = edition.report
        heading = about(report.subject, edition.notice)
        place = [heading["subject_slug"], edition.number]
        links = {"page": "edition", "json_url": "api:report", "csv_url": "edition-csv"}
        yield {
            **heading,
            **{name: absolute(request, reverse(view, args=place)) for name, view in links.items()},
            "edition": edition.number,
            "current": edition.pk in current,
            "as_of": edition.as_of,
            "published_at": edition.published_at,
            "cause": edition.cause,
            "changed": edition.changed.public_id if edition.changed else None,
            "method_version": report.method_version,
            "engine": report.engine,
            "depth": edition.depth,
            "size": edition.size,
            "seed": report.seed,
            "candidates": edition.candidates_found,
            "checkable_share": edition.checkable_share,
            "scores": edition.shown_scores,
        }


def claims_now(request: HttpRequest, ids: Iterable[int]) -> list[Json]:
    claims = loaded(_with_engines(Claim.objects.filter(pk__in=ids)))
    return _claims(request, map(Standing.now, claims))


def claims_in(request: HttpRequest, edition: Edition) -> list[Json]:
    """As they stood in it, but for any that has been withdrawn since."""
    claims = loaded(_with_engines(Claim.objects.filter(editions=edition)))
    return _claims(request, edition.standings(c for c in claims if not Standing.now(c).withdrawn))


def loaded(claims: ClaimQuerySet) -> list[Claim]:
    rows = claims.with_findings().select_related("repeat_of")
    return list(rows.prefetch_related("tests__searches", "tests__visits"))


def _with_engines(claims: ClaimQuerySet) -> ClaimQuerySet:
    engines = Report.objects.filter(claims=OuterRef("pk")).values("engine")
    return claims.select_related("subject").annotate(engine=Subquery(engines[:1]))


def _claims(request: HttpRequest, standings: Iterable[Standing]) -> list[Json]:
    scale, shaped = cache(scale_of), []
    for standing in standings:
        claim, verdict = standing.claim, standing.verdict
        if standing.withdrawn:
            continue
        engine = verdict.engine if verdict else vars(claim)["engine"]
        notice = standing.notice or f"Machine-generated and unreviewed ({engine} engine)."
        data = claim_json(standing, claim.document.url, scale(engine))
        if not verdict:  # one that is still to come may be held, and stances would foretell it
            data["evidence"] = [passage | {"stance": None} for passage in data["evidence"]]
        shaped.append(
            data
            | about(claim.subject, notice)
            | {
                "page": absolute(request, reverse("claim", args=[claim.public_id])),
                "published": claim.document.published,
                "label": standing.label,
                "outdated": standing.outdated,
            }
        )
    return shaped
