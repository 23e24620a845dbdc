from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from quality.how_it_works import figures
from reports.version import current_version


@require_safe
def how_it_works(request: HttpRequest) -> HttpResponse:
    context = figures() | {
        "method_version": current_version(),
        "held_engines": settings.RELIABILITY_HELD_ENGINES,
        "page_title": "How it works",
        "preview": "How claims are sampled, tested, judged and scored, and the limits of it all.",
    }
    return render(request, "quality/how_it_works.html", context)
