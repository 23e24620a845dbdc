from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import conditional_page, require_safe

from claims.models import Claim
from claims.standing import Standing
from publishing import ical, listed, marks
from publishing.addresses import address_of

MOST_EVENTS = 1000


@require_safe
@conditional_page
def calendar(request: HttpRequest, slug: str = "") -> HttpResponse:
    due, name = listed.coming_due(), "Reliability: coming due"
    if slug:
        subject = get_object_or_404(listed.subjects(), slug=slug)
        due, name = due.filter(subject=subject), marks.titled(subject, "coming due")
    events = (_event(request, claim) for claim in listed.for_rows(due)[:MOST_EVENTS])
    return HttpResponse(ical.calendar(name, events), content_type="text/calendar; charset=utf-8")


def _event(request: HttpRequest, claim: Claim) -> ical.Event:
    assert claim.due is not None
    url = address_of(request, "claim", claim.public_id)
    notice = marks.notice_of(Standing.now(claim), vars(claim)["engine"])
    kind = claim.get_kind_display() or "Claim"
    return ical.Event(
        uid=f"reliability-claim-{claim.public_id}",
        day=claim.due,
        made_at=claim.created_at,
        summary=marks.titled(marks.subject_of(claim), f"{marks.quoted(claim, 120)} falls due"),
        description=f"{notice}\n\n{kind}: {marks.quoted(claim)}\n\n{url}",
        url=url,
    )
