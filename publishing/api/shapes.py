"""Editions and claims as plain data, with the marks that must travel with them."""

from collections.abc import Iterable, Iterator
from functools import cache

from django.http import HttpRequest

from claims.calibration import scale_of
from claims.models import Claim
from claims.standing import Standing
from publishing.addresses import address_of
from publishing.listed import for_rows, standing_of
from publishing.marks import notice_of, noticed, subject_of
from publishing.models import CurrentEdition
from reports.claim_output import Json, claim_json, loaded
from reports.models import Edition
from subjects.models import Subject


def about(subject: Subject, notice: str) -> Json:
    return {
        "subject": subject.name,
        "subject_slug": subject.slug,
        "fictional": subject.fictional,
        "notice": notice,
    }


def summaries(request: HttpRequest, ids: list[int]) -> Iterator[Json]:
    rows = Edition.objects.public().with_reviews().select_related("changed").in_bulk(ids)
    current = set(CurrentEdition.objects.filter(edition__in=ids).values_list("edition", flat=True))
    for edition in filter(None, map(rows.get, ids)):
        report, subject = edition.report, subject_of(edition.report)
        place = subject.slug, edition.number
        links = {"page": "edition", "json_url": "api:report", "csv_url": "edition-csv"}
        yield {
            **about(subject, noticed(subject, edition.notice)),
            **{name: address_of(request, view, *place) for name, view in links.items()},
            "edition": edition.number,
            "current": edition.pk in current,
            "as_of": edition.as_of,
            "published_at": edition.published_at,
            "cause": edition.cause,
            "changed": edition.changed.public_id if edition.changed else None,
            "method_version": edition.method_version,
            "engine": report.engine,
            "depth": edition.depth,
            "size": edition.size,
            "seed": report.seed,
            "candidates": edition.candidates_found,
            "checkable_share": edition.checkable_share,
            "scores": edition.shown_scores,
        }


def claims_now(request: HttpRequest, ids: Iterable[int]) -> list[Json]:
    claims = loaded(for_rows(Claim.objects.filter(pk__in=ids).defer("paragraph")))
    return _claims(request, map(standing_of, claims))


def claims_in(request: HttpRequest, edition: Edition) -> list[Json]:
    """As they stood in it, but for any that has been withdrawn since."""
    claims = loaded(for_rows(Claim.objects.filter(editions=edition)))
    return _claims(request, edition.standings(c for c in claims if not Standing.now(c).withdrawn))


def _claims(request: HttpRequest, standings: Iterable[Standing]) -> list[Json]:
    scale, shaped = cache(scale_of), []
    for standing in standings:
        claim, verdict = standing.claim, standing.verdict
        if standing.withdrawn:
            continue
        engine = verdict.engine if verdict else vars(claim)["engine"]
        shaped.append(
            claim_json(standing, claim.document.url, scale(engine))
            | about(subject_of(claim), notice_of(standing, engine))
            | {
                "page": address_of(request, "claim", claim.public_id),
                "published": claim.document.published,
                "label": standing.label,
                "outdated": standing.outdated,
            }
        )
    return shaped
