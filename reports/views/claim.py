from datetime import date

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from claims.calibration import scale_of, shown_confidence
from claims.models import Claim, Evidence, FixedTest, Verdict
from claims.models.findings import BY_STAFF
from claims.standing import Standing, is_held
from claims.timelines import timeline_of, updates_of
from method.statements import CHECKABLE, Kind
from reports.claim_output import LINKS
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
    claims = Claim.objects.filter(private=False, public_id=public_id)
    found = get_object_or_404(
        claims.with_findings()
        .select_related("subject")
        .prefetch_related("reviews__verdict", "reviews__result", *LINKS)
    )
    holding = Edition.objects.holding(found).with_reviews()
    edition = holding.current().first() or holding.first()
    erasure = found.erasures.last()
    if edition is None:
        if erasure:
            return render(request, "claims/removed.html", {"erasure": erasure}, status=410)
        raise Http404
    said = _said_with(found, edition)
    here = next((each for each in said if each.claim == found), None)
    standing = Standing.now(found)
    if here and here.has_come_to_count and not standing.is_listed:
        standing = here
    status, test, verdict = standing.status, found.test, standing.verdict
    evidence = sorted(test.evidence.all(), key=_in_date_order) if test else []
    outcome = standing.label if verdict else f"{standing.label}, not scored"
    unreviewed = f"Machine-generated and unreviewed ({edition.report.engine} engine)."
    mark = "" if found.verified else "unverified quote "
    title = f"{mark}“{Truncator(found.quote).chars(70)}”"
    summary = f"{outcome}: “{Truncator(found.quote).chars(160)}”"
    context = frame(
        edition,
        title="a withdrawn claim" if standing.withdrawn else title,
        summary=f"{outcome}." if standing.withdrawn else summary,
        notice=standing.notice or unreviewed,
    ) | {
        "claim": found,
        "heading": _heading(found),
        "standing": standing,
        "erasure": erasure,
        "panel": test.panel if test and verdict else None,
        "is_scaled": bool(scale := scale_of(verdict.engine) if verdict else None),
        "confidence": shown_confidence(verdict, scale) if verdict else None,
        "earlier": _earlier(standing),
        "status": status,
        "test": test,
        "verdict": verdict,
        "evidence": evidence,
        "trail": trail_of(edition.report, test) if test else None,
        "counts_instead": [s for s in said if here and s.claim.public_id == here.repeat_of],
        "repeats": [each for each in said if each.repeat_of == found.public_id],
        "timeline": timeline_of(standing),
        "updates": updates_of(standing),
        "watch": getattr(found, "watch", None),
        "marks_dead_links": True,
        "was_fixed_ahead": bool(test and found.due and test.fixed_at.date() <= found.due),
        "is_overdue": bool(found.due and found.due < timezone.localdate()),
    }
    return render(request, "claims/claim.html", context)


def _said_with(claim: Claim, edition: Edition) -> list[Standing]:
    """The claim as it stood in the edition, with its repeats or the one that it repeats."""
    repeats = [pk for pk, instead in edition.repeats.items() if instead == claim.public_id]
    others = Q(pk__in=repeats) | Q(public_id=edition.repeats.get(claim.pk, ""))
    said = [claim, *Claim.objects.filter(others).with_verdicts()]
    return edition.standings(c for c in said if c.kind == claim.kind and c.status in CHECKABLE)


def _earlier(standing: Standing) -> list[tuple[FixedTest, list[Verdict]]]:
    """Each test, with the machine's verdicts that a review has put out of force.

    To void or withdraw is to give no answer, so neither releases a verdict that was held.
    """
    claim, earlier = standing.claim, []
    shown = None if standing.withdrawn or not claim.test else claim.test.panel
    for test in claim.tests.all():
        verdicts = [v for v in test.verdicts.all() if v != shown and v.engine != BY_STAFF]
        if standing.withdrawn or test != claim.test:
            verdicts = [verdict for verdict in verdicts if not is_held(claim, verdict)]
        if verdicts or test != claim.test:
            earlier.append((test, verdicts))
    return earlier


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
