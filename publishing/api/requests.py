"""The routes for asking for a report and following it, under the same rules as the form."""

from dataclasses import asdict
from typing import Annotated, Literal, Self

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Path, Router, Status
from ninja.errors import HttpError
from ninja.security import HttpBearer
from pydantic import BaseModel, ConfigDict, Field, model_validator

from intake import asking
from intake.forms import public_name
from intake.limits import LimitReached
from intake.models import ReportRequest
from method.scope import Outcome
from publishing.addresses import address_of
from publishing.api import schemas, shapes
from publishing.api.paging import Slug, Unset
from publishing.api.protocol import answers, error
from publishing.models import ApiClient
from reports.models import Report
from reports.output import Json
from reports.progress import progress_of
from reports.requests import requested_report
from subjects.names import LONGEST_NAME, clean_item_id

router = Router()

_ItemId = Annotated[str, Field(pattern=r"^ *[Qq][1-9][0-9]{0,9} *$")]
_Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> ApiClient | None:
        return ApiClient.objects.bearing(request).first()


class Asked(BaseModel):
    """Give one of the two."""

    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"minProperties": 1, "maxProperties": 1}
    )

    wikidata_id: _ItemId | Unset = Field(None, description="Like Q42. The scope rules decide.")
    name: _Name | Unset = Field(None, description="For a subject with no item. Staff decide.")

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if len(self.model_fields_set) != 1 or not (self.wikidata_id or self.name):
            raise ValueError("Give either wikidata_id or name")
        return self


class Step(BaseModel):
    label: str
    state: Literal["waiting", "working", "done", "stopped"]
    done: int
    total: int
    note: str


class Request(BaseModel):
    id: str
    json_url: schemas.Link
    page: schemas.Link
    name: str
    state: Literal["waiting", "refused", "not_started", "working", "paused", "failed", "finished"]
    reason: str | None = Field(description="Why it waits for staff, was refused or is held up.")
    steps: list[Step]
    report: schemas.ReportSummary | None = Field(
        description="Its last edition so far. A quick one may be followed by a full one."
    )


@router.post("/requests", auth=Token(), **answers({202: Request}, 400, 401, 404, 409, 413, 429))
def ask(request: HttpRequest, asked: Asked, response: HttpResponse) -> Status[Json] | HttpResponse:
    """Ask for a report. Asking again joins the same request, or retries a failed report.

    A quick edition comes first, and a full one follows if a kind of claim has no score.
    404 means that Wikidata has no such item, and 409 that the name is not one we can store.
    """
    holder = f"API client {vars(request)['auth'].pk}"
    try:
        if asked.wikidata_id:
            made = asking.ask_for_item(item_id=clean_item_id(asked.wikidata_id), address=holder)
        else:
            made = asking.ask_by_name(name=public_name(asked.name or ""), address=holder)
        if report := _report_of(made):
            asking.try_again(report=report, address=holder)
    except ValidationError as refusal:
        raise HttpError(409, " ".join(refusal.messages)) from None
    except asking.NoSuchItem as missing:
        raise HttpError(404, str(missing)) from None
    except LimitReached as limit:
        return limit.mark(error(429, str(limit).replace("Your network address", "This token")))
    shown = _shown(request, made)
    response["Location"] = shown["json_url"]
    return Status(202, shown)


@router.get("/requests/{id}", **answers({200: Request}, 404))
def follow(request: HttpRequest, id: Path[Slug]) -> Json:
    """How far a request has come. Its id is all that is needed."""
    return _shown(request, get_object_or_404(ReportRequest, token=id))


def _report_of(asked: ReportRequest) -> Report | None:
    covered = asked.outcome is Outcome.COVERED
    return requested_report(asked.subject) if asked.subject and covered else None


def _shown(request: HttpRequest, asked: ReportRequest) -> Json:
    outcome, report, summary = asked.outcome, _report_of(asked), None
    if report:
        state, reason = report.state, report.trouble
        latest = report.editions.order_by("-size", "-pk").values_list("pk", flat=True)
        summary = next(shapes.summaries(request, list(latest[:1])), None)
    elif outcome is Outcome.COVERED:
        state, reason = "not_started", "It is covered. Ask again to start its report."
    else:
        state = "waiting" if outcome is Outcome.WAITING else "refused"
        reason = asked.public_reason
    return {
        "id": asked.token,
        "json_url": address_of(request, "api:follow", asked.token),
        "page": address_of(request, "request", asked.token),
        "name": asked.title,
        "state": state,
        "reason": reason or None,
        "steps": list(map(asdict, progress_of(report))) if report else [],
        "report": summary,
    }
