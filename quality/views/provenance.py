from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from method.statements import Kind
from quality import provenance
from reports.methodology import keeping
from reports.views.editions import edition_or_404, frame, kind_scores


@require_safe
def of_edition(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    edition = edition_or_404(slug, number)
    kind = request.GET.get("kind", "") if request.GET.get("kind") in list(Kind) else ""
    made_by = keeping.find(edition.report.method_version)
    steps = provenance.steps_of(edition, made_by)
    if edition.method_version != edition.report.method_version:  # it was scored again since
        steps[-1] = provenance.steps_of(edition, keeping.find(edition.method_version))[-1]
    standings = provenance.behind_score(edition, kind)
    summary = "For each step: its rules or prompts, its models, and the pages that fed it."
    context = frame(edition, title="provenance", summary=summary) | {
        "kind": kind,
        "scores": kind_scores(edition),
        "is_kept": made_by is not None,
        "steps": steps,
        "searches": provenance.searches_of(edition),
        "drawn": list(edition.drawn.readable()),
        "standings": standings,
        "documents": list(dict.fromkeys(each.claim.document for each in standings)),
    }
    return render(request, "methodology/provenance.html", context)
