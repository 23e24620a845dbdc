"""The methodology page, each version of the method, and the same as JSON."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from method.answers import Verdict
from publishing.api.protocol import error, public
from quality import methodology
from reports.methodology import keeping
from reports.methodology.differences import differences
from reports.models import MethodVersion
from reports.version import current_version


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = methodology.live() | {
        "answers": list(Verdict),
        "page_title": "Methodology",
        "preview": "The whole method, and how well the site is keeping to it.",
    }
    return render(request, "methodology/live.html", context)


@require_safe
def version(request: HttpRequest, version: str) -> HttpResponse:
    if (kept := keeping.find(version)) is None:
        return _not_kept(request, version)
    context = {
        "method": methodology.method_of(kept),
        "files": sorted(kept.files),
        "versions": methodology.versions(),
        "is_running": version == current_version(),
        "page_title": f"The method at version {version}",
    }
    return render(request, "methodology/version.html", context)


@require_safe
def rule_file(request: HttpRequest, version: str, name: str) -> HttpResponse:
    kept = keeping.find(version)
    if kept is None or name not in kept.files:
        raise Http404
    text = kept.files[name].encode(errors="replace")
    headers = {"X-Robots-Tag": "noindex"}
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)


@require_safe
def changes(request: HttpRequest) -> HttpResponse:
    pair = _pair(request)
    if isinstance(pair, str):
        return _not_kept(request, pair)
    context = differences(*pair) | {
        "versions": methodology.versions(),
        "page_title": "What differs between two versions",
    }
    response = render(request, "methodology/changes.html", context)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


@public
@require_safe
def as_json(request: HttpRequest) -> HttpResponse:
    return JsonResponse(methodology.live())


@public
@require_safe
def version_as_json(request: HttpRequest, version: str) -> HttpResponse:
    if (kept := keeping.find(version)) is None:
        return error(404, "No version of that name is kept.")
    return JsonResponse(methodology.method_of(kept) | {"files": sorted(kept.files)})


@public
@require_safe
def changes_as_json(request: HttpRequest) -> HttpResponse:
    pair = _pair(request)
    if isinstance(pair, str):
        return error(404, "Give two versions that are kept, as from and to.")
    return JsonResponse(differences(*pair))


def _pair(request: HttpRequest) -> tuple[MethodVersion, MethodVersion] | str:
    """The two versions, or else the name of one that is not kept."""
    # A plus sign that is typed into an address arrives as a space.
    names = [request.GET.get(end, "").strip().replace(" ", "+") for end in ("from", "to")]
    names = [name.replace("\0", "") or current_version() for name in names]
    before, after = map(keeping.find, names)
    return (before, after) if before and after else names[before is not None]


def _not_kept(request: HttpRequest, version: str) -> HttpResponse:
    context = {
        "version": version,
        "versions": methodology.versions(),
        "page_title": "No such version",
    }
    return render(request, "methodology/not_kept.html", context, status=404)
