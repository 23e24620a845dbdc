"""The route for the method, which takes every figure from the rules that make the reports."""

from dataclasses import asdict

from django.conf import settings
from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from method import grading, panel, quotes, sampling, scores
from method.answers import Side, Verdict
from method.statements import CHECKABLE, Kind, Status
from publishing.addresses import address_of
from publishing.api.protocol import reading
from publishing.api.schemas import Link
from reports.output import Json
from reports.version import current_version

router = Router()


class Term(BaseModel):
    code: str
    label: str


class Answer(Term):
    meaning: str
    value: float | None = Field(description="What it adds to a score.")
    side: Side | None


class StatusTerm(Term):
    meaning: str
    checkable: bool


class ConfidenceLevel(BaseModel):
    confidence: scores.Confidence
    fewest_claims: int
    widest_range: int | None


class Constants(BaseModel):
    depths: dict[str, int] = Field(description="The documents in a sample of each depth.")
    facts_per_document: int
    longest_quote: int
    fewest_judges: int
    grace_days: int = Field(description="How late a promise can be, and still be mostly true.")
    exact_tolerance: list[float] = Field(description="For a figure: true, then mostly true.")
    about_tolerance: list[float] = Field(description="The same, for “about” a figure.")
    fewest_claims: int = Field(description="With fewer, there is no score.")
    prior_held: int
    prior_failed: int
    range_share: float


class Method(BaseModel):
    version: str = Field(description="The one running now. Each report names its own.")
    page: Link
    held_engines: list[str] = Field(description="Their failed verdicts wait for a reviewer.")
    constants: Constants
    kinds: list[Term]
    verdicts: list[Answer]
    statuses: list[StatusTerm]
    confidence_levels: list[ConfidenceLevel]


@router.get("/method", **reading(Method))
def method(request: HttpRequest) -> Json:
    """The version, constants and labels of the running method."""
    return {
        "version": current_version(),
        "page": address_of(request, "how-it-works"),
        "held_engines": settings.RELIABILITY_HELD_ENGINES,
        "constants": {
            "depths": sampling.DEPTHS,
            "facts_per_document": sampling.FACTS_PER_DOCUMENT,
            "longest_quote": quotes.LONGEST_QUOTE,
            "fewest_judges": panel.FEWEST_JUDGES,
            "grace_days": grading.GRACE_DAYS,
            "exact_tolerance": list(map(float, grading.EXACT_TOLERANCE)),
            "about_tolerance": list(map(float, grading.ABOUT_TOLERANCE)),
            "fewest_claims": scores.FEWEST_CLAIMS,
            "prior_held": scores.PRIOR_HELD,
            "prior_failed": scores.PRIOR_FAILED,
            "range_share": scores.RANGE_SHARE,
        },
        "kinds": [_term(kind) for kind in Kind],
        "verdicts": [
            _term(v) | {"meaning": v.meaning, "value": v.worth, "side": v.side} for v in Verdict
        ],
        "statuses": [
            _term(s) | {"meaning": s.meaning, "checkable": s in CHECKABLE} for s in Status
        ],
        "confidence_levels": list(map(asdict, scores.LEVELS)),
    }


def _term(term: Kind | Verdict | Status) -> Json:
    return {"code": term.value, "label": term.label}
