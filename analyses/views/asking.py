from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from analyses import keeping
from analyses.forms import AnalysisForm
from analyses.scoping import Unsettled, covered_subject
from intake.addresses import address_of
from intake.limits import LimitReached


@require_http_methods(["GET", "HEAD", "POST"])
def analyse(request: HttpRequest) -> HttpResponse:
    form, limit = AnalysisForm(initial={"subject": request.GET.get("subject")}), None
    if request.method == "POST":
        form = AnalysisForm(request.POST, request.FILES)
    if form.is_valid():
        given, address = form.cleaned_data, address_of(request)
        try:
            subject = covered_subject(given["subject"], picked=given["picked"], address=address)
            return redirect(
                keeping.start(
                    subject=subject,
                    document=form.document,
                    said_on=given["said_on"],
                    address=address,
                )
            )
        except Unsettled as doubt:
            form.offer(doubt.choices)
            form.add_error("picked" if doubt.choices else "subject", str(doubt))
        except LimitReached as reached:
            limit = reached
            form.add_error(None, f"{limit} The count begins again at {limit.until:%H:%M} UTC.")
    if form.is_bound and "file" in request.FILES and "file" not in form.errors:
        form.add_error("file", "Choose the file again: a browser does not keep it.")
    context = {
        "form": form,
        "page_title": "Analyse a document",
        "days": settings.RELIABILITY_ANALYSIS_DAYS,
        "most_claims": settings.RELIABILITY_ANALYSIS_CLAIMS,
        "is_hosted": bool(settings.RELIABILITY_HOSTED),
        "sends_sound": bool(settings.RELIABILITY_HOSTED_WHISPER),
    }
    response = render(request, "analyses/form.html", context)
    return limit.mark(response) if limit else response
