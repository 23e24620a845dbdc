from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from claims.models import Verdict
from reports.bundles import bundle_of
from reports.models import Report
from reports.views.editions import edition_or_404, frame


@require_safe
def bundle(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """The whole chain of the edition's report, as it stands now."""
    edition = edition_or_404(slug, number)
    made = None if holds_a_verdict(edition.report) else bundle_of(edition.report)
    if made is None or holds_a_verdict(edition.report):  # one may have been added meanwhile
        context = frame(edition, title="evidence bundle", summary="")
        return render(request, "reports/bundle_held.html", context, status=409)
    headers = {
        "Content-Disposition": f'attachment; filename="{slug}-{made.head[:8]}.json"',
        "X-Robots-Tag": "noindex",
    }
    return HttpResponse(made.as_text(), content_type="application/json", headers=headers)


def holds_a_verdict(report: Report) -> bool:
    return Verdict.objects.in_force().held().filter(test__claim__reports=report).exists()
