from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from claims.models import Claim, Evidence
from method.answers import Verdict
from method.statements import CHECKABLE, Kind, Status
from reports.models import Edition
from reports.views.editions import frame
from reports.views.trail import trail_of

_HEADINGS = {
    Kind.FACTUAL: "A statement of fact by",
    Kind.PROMISE: "A promise by",
    Kind.PREDICTION: "A prediction by",
}


@require_safe
def claim(request: HttpRequest, public_id: str) -> HttpResponse:
    """Any statement that an edition has published, whatever its status."""
    found = get_object_or_404(Claim.objects.public().with_findings(), public_id=public_id)
    holding = Edition.objects.holding(found)
    edition = holding.current().first() or holding.first()
    if edition is None:
        raise Http404
    status, test, verdict = Status(found.status), found.test, found.verdict
    evidence = sorted(test.evidence.all(), key=_in_date_order) if test else []
    # The repeats that a report still in the making has found are not yet published.
    published = Claim.objects.filter(editions=edition).with_verdicts()
    outcome = Verdict(verdict.answer).label if verdict else f"{status.label}, not scored"
    mark = "" if found.verified else "unverified quote "
    context = frame(
        edition,
        title=f"{mark}“{Truncator(found.quote).chars(70)}”",
        summary=f"{outcome}: “{Truncator(found.quote).chars(160)}”",
    ) | {
        "claim": found,
        "heading": _heading(found),
        "status": status,
        "test": test,
        "verdict": verdict,
        "evidence": evidence,
        "trail": trail_of(edition.report, test) if test else None,
        "counts_instead": published.filter(pk=found.repeat_of_id) if found.repeat_of_id else [],
        "repeats": published.filter(repeat_of=found),
    }
    return render(request, "claims/claim.html", context)


def _heading(claim: Claim) -> str:
    if not claim.verified:
        return "Unverified words attributed to"
    return (
        _HEADINGS[Kind(claim.kind)]
        if claim.kind and claim.status in CHECKABLE
        else "A statement by"
    )


def _in_date_order(item: Evidence) -> tuple[date, int]:
    return item.dated or item.document.published or date.max, item.number
