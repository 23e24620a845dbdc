from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import conditional_page, require_safe

from claims.models import Claim
from publishing import ical, listed, marks
from publishing.addresses import address_of

MOST_EVENTS = 1000
_SHOWN = (
    *("public_id", "quote", "verified", "kind", "due", "created_at"),
    *("subject__name", "subject__fictional"),
)


@require_safe
@conditional_page
def calendar(request: HttpRequest, slug: str = "") -> HttpResponse:
    due, name = listed.coming_due(), "Reliability: coming due"
    if slug:
        subject = get_object_or_404(listed.subjects(), slug=slug)
        due, name = due.about(pk=subject.pk), marks.titled(subject, "coming due")
    soonest = Claim.objects.filter(pk__in=list(due.values_list("pk", flat=True)[:MOST_EVENTS]))
    rows = listed.with_engine(soonest).order_by("due", "pk").only(*_SHOWN)
    events = (_event(request, claim) for claim in rows.iterator(100))
    return HttpResponse(ical.calendar(name, events), content_type="text/calendar; charset=utf-8")


def _event(request: HttpRequest, claim: Claim) -> ical.Event:
    assert claim.due is not None
    url = address_of(request, "claim", claim.public_id)
    notice = marks.unreviewed(marks.subject_of(claim), vars(claim)["engine"])  # it has no verdict
    kind = claim.get_kind_display() or "Claim"
    return ical.Event(
        uid=f"reliability-claim-{claim.public_id}",
        day=claim.due,
        made_at=claim.created_at,
        summary=marks.titled(marks.subject_of(claim), f"{marks.quoted(claim, 120)} falls due"),
        description=f"{notice}\n\n{kind}: {marks.quoted(claim)}\n\n{url}",
        url=url,
    )
