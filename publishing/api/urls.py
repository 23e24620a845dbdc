"""The routes put together, with each kind of failure made into JSON."""

import logging
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, is_valid_path, path, re_path
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.operation import Operation

from publishing.api import editions, findings, method, reference, requests
from publishing.api.protocol import error, public, unlisted

_NOTHING = "Nothing is published at this address."
_log = logging.getLogger(__name__)


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__


api = _Api(
    title="Reliability",
    version="1",
    description="How often organisations' facts, promises and predictions turned out right. "
    "Most findings are machine-generated and unreviewed: keep each one's notice with it.",
    urls_namespace="api",
    openapi_url=None,
)
for module in (editions, findings, method, requests):
    api.add_router("", module.router)


def _failure(request: HttpRequest, failure: Any) -> HttpResponse:
    match failure:
        case AuthenticationError():
            message = "Send an API client's token, as “Authorization: Bearer TOKEN”."
            return error(401, message, **{"WWW-Authenticate": "Bearer"})
        case HttpError():
            return error(failure.status_code, failure.message)
        case ValidationError() if all(fault["loc"][0] != "path" for fault in failure.errors):
            return error(400, _in_words(failure.errors))
        case ValidationError() | Http404():
            return error(404, _NOTHING)
        case SuspiciousOperation():
            return error(400, "The request is too large, or names a host that is not this site.")
    _log.error("%s failed", request.path, exc_info=failure)
    return error(500, "Something went wrong on our side.")


def _in_words(faults: list[dict[str, Any]]) -> str:
    """A field that may be left out has a second fault, for not being null. That one is noise.

    Some faults are placed under the route's argument, which is always called `asked`.
    """
    first: dict[str, str] = {}
    for fault in faults:
        source, *within = fault["loc"]
        name = str(next((part for part in within if part != "asked"), source))[:40]
        first.setdefault(name, fault["msg"].removeprefix("Value error, "))
    return " ".join(f"{name}: {message}." for name, message in first.items())


for kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, _failure)


@require_safe
def _schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(api.get_openapi_schema())


@require_safe
def _docs(request: HttpRequest) -> HttpResponse:
    return render(request, "publishing/api.html", reference.context(api.get_openapi_schema()))


@require_safe
def _root(request: HttpRequest) -> HttpResponse:
    return redirect("api:docs")


def _elsewhere(request: HttpRequest) -> HttpResponse:
    """The site's pages end in a slash, so people will add one here."""
    bare = request.path_info.rstrip("/")
    if (found := is_valid_path(bare)) and found.url_name != "elsewhere":
        query = request.META.get("QUERY_STRING", "")
        return redirect(bare + (query and f"?{query}"), permanent=True, preserve_request=True)
    return error(404, _NOTHING)


def _routes() -> list[URLPattern]:
    routes = [r for r in api.urls[0] if isinstance(r, URLPattern) and r.name != "api-root"]
    for route in routes:
        wrap = unlisted if str(route.pattern).startswith("requests") else public
        route.callback = wrap(route.callback)
    return routes


app_name = "api"
urlpatterns = [
    path("", public(_root), name="api-root"),
    path("docs", public(_docs), name="docs"),
    path("openapi.json", public(_schema), name="schema"),
    *_routes(),
    re_path("", public(_elsewhere), name="elsewhere"),
]
