from django.core.paginator import Paginator
from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from method import sampling
from method.register import Batch, Rule
from method.statements import CHECKABLE, Kind
from reports.models import Edition
from reports.steps import survey
from reports.views.editions import edition_or_404, frame
from reports.views.trail import trail_of

_PAGE_SIZE = 100
_PLACES_NAMED = 5


@require_safe
def sample(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """The candidates, and how the sample was drawn from them."""
    edition = edition_or_404(slug, number)
    drawn, by = list(edition.drawn), (edition.original or edition).constants
    candidates = edition.report.candidates.defer("statements")
    by_year = candidates.order_by(F("year").asc(nulls_last=True), "url")
    summary = f"How {edition.documents_read} of {edition.candidates_found} documents were drawn."
    for_plans = [
        place
        for place in range(1, min(edition.size, edition.candidates_found) + 1)
        if sampling.plan_places(place, by.places_per_plan)
        > sampling.plan_places(place - 1, by.places_per_plan)
    ]
    context = frame(edition, title="the sample", summary=summary) | {
        "drawn": drawn,
        "trail": trail_of(edition.report, None),
        "listed": edition.report.leads.count(),
        "most_read": {"own": survey.OWN_PAGES, "others": survey.OTHER_PAGES},
        "unreadable": sum(bool(candidate.error) for candidate in drawn),
        "places_for_plans": for_plans[:_PLACES_NAMED],
        "has_more_for_plans": len(for_plans) > _PLACES_NAMED,
        "register": _register(edition),
        "full_size": by.depths.get("full", sampling.DEPTHS["full"]),
        "facts_per_document": by.facts_per_document,
        "ticket": sampling.ticket(edition.report.seed, drawn[0].url) if drawn else "",
        "page": Paginator(by_year, _PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "reports/sample.html", context)


def _register(edition: Edition) -> list[dict[str, object]]:
    """For each kind in a full edition: its counts when checking stopped, and why it did."""
    if (last := edition.register) is None:
        return []
    dated = edition.claims.filter(kind__in=last.batches, status__in=CHECKABLE)
    made = dict(dated.order_by().values_list("kind").annotate(Count("pk")))
    return [
        {
            "kind": kind,
            "statements": made.get(kind, 0),
            "batch": batch,
            "not_sampled": batch.due - batch.checked,
            "stopped": _why_stopped(kind, batch, last.rule),
        }
        for kind, batch in last.batches.items()
    ]


def _why_stopped(kind: Kind, batch: Batch, rule: Rule) -> str:
    if not batch.due:
        return f"No {kind} was due."
    if batch.checked == batch.due:
        return f"Every {kind} that was due was checked."
    if batch.resolved >= rule.enough_resolved:
        return f"Checking of {kind}s stopped because at least {rule.enough_resolved} were resolved."
    return f"Checking of {kind}s stopped at the limit of {rule.most_checked}."
