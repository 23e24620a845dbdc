"""The routes for claims, their evidence and their corrections, all as they stand now.

A filter looks only at what the answer would show, so that no count gives away anything else.
"""

from collections.abc import Iterator
from typing import Any, Literal

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from ninja import Path, Query, Router
from ninja.errors import HttpError
from pydantic import Field

from claims.models import Action, Evidence, Review
from method import answers
from method.evidence import SourceClass, Stance
from method.levels import Level
from method.statements import Kind, Status
from method.subjects import Relation
from method.topics import ClaimType, Theme
from publishing import listed
from publishing.api import schemas, shapes
from publishing.api.paging import Day, Page, Paged, Slug, Unset, Words, page_of, start_of
from publishing.api.protocol import listing, reading
from publishing.marks import noticed, subject_of
from publishing.models import ListedClaim, ListedPassage
from publishing.models.listing import ListedQuerySet
from publishing.search import MOST_COUNTED, matching
from reports.output import Json
from responses.queue import reviewable

router = Router()

_BY_STAFF = "Decided by staff. A verdict that it replaced may have been machine-generated."


class _OfSubjects(Paged):
    subject: Slug | Unset = Field(None, description="A subject's slug.")
    fictional: bool | Unset = None

    def of_subject(self) -> dict[str, Any]:
        return self.lookups(subject="slug", fictional="fictional")

    def among(self, rows: ListedQuerySet) -> ListedQuerySet:
        return rows.public().about(**self.of_subject())


class ClaimFilters(_OfSubjects):
    q: Words | Unset = Field(None, description="Words, or quoted phrases, that it must have.")
    current: bool | Unset = Field(None, description="Whether its subject's current edition has it.")
    kind: Kind | Unset = None
    type: ClaimType | Unset = None
    theme: Theme | Unset = None
    status: Status | Unset = None
    verdict: answers.Verdict | Unset = Field(None, description="A held claim matches none.")
    level: Level | Unset = Field(None, description="On the eight-level scale.")
    corroborated: bool | Unset = Field(None, description="Only for claims that show a verdict.")
    held: bool | Unset = None
    due_from: Day | Unset = Field(None, description="Due on or after this day.")
    due_to: Day | Unset = Field(None, description="Due on or before this day.")


class EvidenceFilters(_OfSubjects):
    claim: Slug | Unset = Field(None, description="A claim's id.")
    relation: Relation | Unset = None
    source_class: SourceClass | Unset = None
    stance: Stance | Unset = Field(None, description="Only for claims that show a verdict.")
    verified: bool | Unset = None


class CorrectionFilters(_OfSubjects):
    claim: Slug | Unset = Field(None, description="A claim's id.")
    action: Literal["correct", "void", "withdraw"] | Unset = None
    since: Day | Unset = Field(None, description="Decided on or after this day.")


class ClaimPage(Page[schemas.Claim]):
    count: int | None = Field(  # type: ignore[assignment]
        description=f"On all pages. Null if a search with q finds more than {MOST_COUNTED:,}."
    )


class EvidencePage(Page[schemas.Evidence]):
    pass


class CorrectionPage(Page[schemas.Correction]):
    pass


@router.get("/claims", **listing(ClaimPage))
def claims(request: HttpRequest, asked: Query[ClaimFilters]) -> Json:
    """Every published statement that has not been withdrawn, in the order stored."""
    lookups = asked.lookups(kind="kind", type="type", theme="theme", status="status")
    lookups |= asked.lookups(current="is_current", due_from="due__gte", due_to="due__lte")
    rows = asked.among(ListedClaim.objects.filter(**lookups))
    if asked.held is not None:
        rows = rows.held() if asked.held else rows.unheld()
    of_verdict = asked.lookups(verdict="answer", level="level")
    if asked.corroborated is not None:  # SQLite uses no index for a bare flag
        of_verdict["corroborated__in"] = [asked.corroborated]
    if of_verdict:
        rows = rows.unheld().filter(**of_verdict)
    if not asked.q:
        return page_of(request, asked, _ids(rows), shapes.claims_now)
    # One more tells whether there is a next page, and whether these are all.
    ids = matching(rows, asked.q, most=max(MOST_COUNTED, asked.offset + asked.limit) + 1)
    page = page_of(request, asked, ids, shapes.claims_now)
    return page | {"count": None} if len(ids) > MOST_COUNTED else page


@router.get("/claims/{id}", **reading(schemas.Claim, 410))
def claim(request: HttpRequest, id: Path[Slug]) -> Json:
    """One statement, with its test, evidence, votes and reviews. 410 once it is withdrawn."""
    ids = list(reviewable().filter(public_id=id).values_list("pk", flat=True))
    if not ids:
        raise Http404
    for found in shapes.claims_now(request, ids):
        return found
    raise HttpError(410, "Staff withdrew this claim. The list of corrections says why.")


@router.get("/evidence", **listing(EvidencePage))
def evidence(request: HttpRequest, asked: Query[EvidenceFilters]) -> Json:
    """The passages found for each claim under its test in force, in the order stored."""
    lookups = asked.lookups(relation="relation", stance="stance", verified="verified")
    lookups |= asked.lookups(source_class="source_class")
    rows = asked.among(ListedPassage.objects.filter(**lookups))
    if asked.claim:
        rows = rows.filter(pk__in=Evidence.objects.filter(test__claim__public_id=asked.claim))
    return page_of(request, asked, _ids(rows.unheld() if asked.stance else rows), _passages)


@router.get("/corrections", **listing(CorrectionPage))
def corrections(request: HttpRequest, asked: Query[CorrectionFilters]) -> Json:
    """The latest first. Of a withdrawn claim, only the withdrawal is listed."""
    rows = listed.corrections(**asked.of_subject())
    rows = rows.filter(**asked.lookups(claim="claim__public_id", action="action"))
    if asked.since:
        rows = rows.filter(decided_at__gte=start_of(asked.since))
    rows = rows.select_related("claim__subject", "verdict", "result")
    return page_of(request, asked, rows, _corrections)


def _ids(rows: ListedQuerySet) -> QuerySet[Any]:
    return rows.order_by("pk").values_list("pk", flat=True)


def _passages(request: HttpRequest, ids: list[int]) -> Iterator[Json]:
    """Taken from their claims, so that a passage shows no more here than it does there."""
    found = Evidence.objects.filter(pk__in=ids).order_by("pk")
    places = list(found.values_list("test__claim", "test__claim__public_id", "number"))
    shaped = {each["id"]: each for each in shapes.claims_now(request, {pk for pk, *_ in places})}
    for _, public_id, number in places:
        of = shaped.get(public_id, {})
        for passage in of.get("evidence", [])[number - 1 : number]:
            marks = {name: of[name] for name in schemas.About.model_fields}
            yield passage | marks | {"claim": public_id, "number": number}


def _corrections(request: HttpRequest, reviews: list[Review]) -> Iterator[Json]:
    for review in reviews:
        before, after, subject = review.verdict, review.result, subject_of(review.claim)
        yield shapes.about(subject, noticed(subject, _BY_STAFF)) | {
            "claim": review.claim.public_id,
            "quote": None if review.action == Action.WITHDRAW else review.claim.quote,
            "verified": review.claim.verified,
            # To void or withdraw is to give no answer, so neither releases one that was held.
            "verdict_before": before.answer if before and after else None,
            "verdict_after": after.answer if after else None,
            **{n: getattr(review, n) for n in ("action", "reason", "raised_at", "decided_at")},
        }
