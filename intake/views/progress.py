import hashlib
from collections.abc import Mapping
from datetime import timedelta

from django.db.models import Max, Min
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from intake import asking
from intake.addresses import address_of
from intake.views.guards import unlisted
from reports.models import Report
from reports.progress import progress_of
from reports.requests import requested_report
from reports.upgrades import remake
from subjects.models import Subject

_LONG_WAIT = timedelta(minutes=2)


@require_http_methods(["GET", "HEAD", "POST"])
@unlisted
def progress(request: HttpRequest, slug: str) -> HttpResponse:
    subject = Subject.objects.covered().filter(slug=slug).first()
    report = _report_of(subject) if subject else None
    polling = request.headers.get("HX-Request") == "true"
    if polling and report is None:
        return HttpResponseClientRefresh()  # htmx would ignore an error, and poll on
    if subject is None or not (report or subject.requests.exists()):
        raise Http404
    if request.method == "POST":
        return _start(subject, report, address_of(request))
    if report is None:
        return render(request, "intake/not_started.html", {"subject": subject})
    if report.state == Report.State.FINISHED and not polling:
        return redirect("subject", slug)
    return progress_page(request, report, {"subject": subject, "noun": "report"})


def progress_page(
    request: HttpRequest, report: Report, about: Mapping[str, object]
) -> HttpResponse:
    """`about` has the `subject`, and the `noun` for what is being made."""
    steps = progress_of(report)
    shown = {
        "state": report.state,
        "steps": steps,
        "has_an_edition": report.editions.exists(),
        "trouble": report.trouble,
        "unattended": _is_unattended(report),
    }
    # A poll that finds nothing new changes nothing, so a screen reader has nothing to repeat.
    seen = hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
    if request.headers.get("HX-Request") and request.GET.get("seen") == seen:
        return HttpResponse(status=204)
    context = {
        **about,
        "report": report,
        "seen": seen,
        "still": "still" in request.GET,
        "current": next((step for step in steps if step.state == "working"), None),
    }
    return render(request, "intake/progress.html", shown | context)


def _report_of(subject: Subject) -> Report | None:
    """After an upgrade, a visitor may be here before any worker has begun the report again."""
    if report := requested_report(subject):
        return report
    under_way = Report.objects.filter(subject=subject, archive_path="", state=Report.State.WORKING)
    return requested_report(subject) if remake(under_way) else None


def _start(subject: Subject, report: Report | None, address: str) -> HttpResponse:
    if report:
        asking.try_again(report=report, address=address)
        return redirect("progress", subject.slug)
    if not subject.wikidata_id:
        return redirect(asking.ask_for_subject(subject=subject, address=address))
    try:
        return redirect(asking.ask_for_item(item_id=subject.wikidata_id, address=address))
    except asking.NoSuchItem as error:
        raise Http404 from error


def _is_unattended(report: Report) -> bool:
    """Whether work has long been due, and no worker has touched the report."""
    now = timezone.now()
    if report.state != Report.State.WORKING:
        return False
    if lease := report.jobs.running().aggregate(latest=Max("lease_until"))["latest"]:
        return lease <= now - _LONG_WAIT
    due = report.jobs.due(now).aggregate(since=Min("next_run"))["since"]
    done = report.jobs.aggregate(last=Max("finished_at"))["last"]
    return due is not None and now - max(due, done or due) > _LONG_WAIT
