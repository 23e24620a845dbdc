from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from analyses import keeping
from analyses.marking import excerpts
from analyses.models import Analysis
from claims.models import Document
from claims.standing import Standing
from intake import asking
from intake.addresses import address_of
from intake.views.guards import unlisted
from intake.views.progress import progress_page
from method import credibility as rules
from method.answers import Verdict
from method.statements import CHECKABLE, Status
from reports import uploads
from reports.claim_output import loaded
from reports.credibility import credibility
from reports.models import Report
from reports.output import analysis_json
from reports.version import current_version

_PAGE_SIZE = 60


@require_http_methods(["GET", "HEAD", "POST"])
@unlisted
def result(request: HttpRequest, token: str) -> HttpResponse:
    if (analysis := _open(token)) is None:
        return _gone(request)
    report = analysis.report
    if "delete" in request.POST:
        keeping.end(analysis)
        return redirect(analysis)
    if report.state != Report.State.FINISHED and report.method_version != current_version():
        if not keeping.renew(analysis):
            return _gone(request, is_outdated=True)
        report = analysis.report
    if request.method == "POST":
        asking.try_again(report=report, address=address_of(request))
        return redirect(analysis)
    context: dict[str, object] = {
        "analysis": analysis,
        "subject": analysis.subject,
        "report": report,
    }
    if report.state != Report.State.FINISHED or request.headers.get("HX-Request"):
        return progress_page(request, report, context | {"noun": "analysis"})
    row = report.candidates.select_related("document").get()
    context |= {"row": row, "is_upload": bool(uploads.path_of(row.url))}
    if row.document and not row.error:
        context |= _findings(request, report, row.document)
    return render(request, "analyses/result.html", context)


@require_safe
@unlisted
def as_json(request: HttpRequest, token: str) -> HttpResponse:
    analysis = _open(token)
    if analysis is None or analysis.report.state != Report.State.FINISHED:
        return JsonResponse({"error": "There is no finished analysis at this address."}, status=404)
    made = analysis_json(analysis.report, with_text=False)
    return JsonResponse(made | {"fictional": analysis.subject.fictional})


def _open(token: str) -> Analysis | None:
    return Analysis.objects.open().select_related("report", "subject").filter(token=token).first()


def _gone(request: HttpRequest, *, is_outdated: bool = False) -> HttpResponse:
    response = render(request, "analyses/gone.html", {"is_outdated": is_outdated}, status=404)
    if request.headers.get("HX-Request"):
        response["HX-Refresh"] = "true"  # htmx would ignore the error, and poll on
    return response


def _findings(request: HttpRequest, report: Report, document: Document) -> dict[str, object]:
    claims = loaded(report.claims.all())
    claims.sort(key=lambda claim: (claim.start is None, claim.start or 0, claim.pk))
    standings = list(map(Standing.now, claims))
    everything = "all" in request.GET or not any(each.status in CHECKABLE for each in standings)
    numbered = [
        (number, standing)
        for number, standing in enumerate(standings, start=1)
        if everything or standing.status in CHECKABLE or standing.claim.disclosures.all()
    ]
    page = Paginator(numbered, _PAGE_SIZE).get_page(request.GET.get("page"))
    answers = Counter(each.verdict.answer for each in standings if each.verdict)
    return {
        "document": document,
        "credibility": credibility(document, claims) if claims else None,
        "rules": rules,
        "statements": len(claims),
        "left_out": len(claims) - len(numbered),
        "over_the_limit": sum(claim.status == Status.NOT_SAMPLED for claim in claims),
        "set_aside": report.jobs.set_aside().exists(),
        "answers": [(answer, answers[answer]) for answer in Verdict if answers[answer]],
        "page": page,
        "excerpts": list(excerpts(document, list(page))),
        "speaker_is_assumed": any(claim.speaker_is_assumed for claim in claims),
    }
