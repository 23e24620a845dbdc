"""What every route shares: one shape of error, ETags, HEAD, OPTIONS and CORS."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers, get_conditional_response, set_response_etag
from django.views.decorators.csrf import csrf_exempt

from publishing.api.schemas import Error

LARGEST_BODY = 10_000

View = Callable[..., HttpResponse]


def answers(good: dict[int, Any], *errors: int) -> dict[str, Any]:
    """The arguments that declare a route's answers."""
    return {"response": good | dict.fromkeys(errors, Error)}


def reading(shape: type, *errors: int) -> dict[str, Any]:
    return answers({200: shape, 304: None}, 404, *errors)


def listing(shape: type) -> dict[str, Any]:
    return answers({200: shape, 304: None}, 400)


def error(status: int, message: str, **headers: str) -> HttpResponse:
    return JsonResponse({"error": message}, status=status, headers=headers)


def public(view: View) -> View:
    """For what anyone may read, from any origin.

    The ETag is a hash of the answer and caches must check it each time. So a hold, a correction
    or an erasure shows at once.
    """

    @csrf_exempt
    @wraps(view)
    def served(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = _answer(view, request, kwargs)
        response["Cache-Control"] = "no-cache"
        if response.status_code == HTTPStatus.OK:
            set_response_etag(response)
            checked = get_conditional_response(request, response["ETag"], response=response)
            response = checked or response
        if response.status_code == HTTPStatus.PRECONDITION_FAILED:
            response = error(412, "It has changed since that ETag.")
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Expose-Headers"] = "ETag"
        if request.method == "OPTIONS":
            response["Access-Control-Allow-Methods"] = "GET, HEAD"
            response["Access-Control-Allow-Headers"] = "If-None-Match, Content-Type"
        return response

    return served


def unlisted(view: View) -> View:
    """For requests, which no cache keeps and no other site's script may read."""

    @csrf_exempt  # no cookie counts here
    @wraps(view)
    def served(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > LARGEST_BODY:
            response = error(413, f"The body is over {LARGEST_BODY:,} bytes.")
        else:
            response = _answer(view, request, kwargs)
        response["X-Robots-Tag"] = "noindex, nofollow"
        add_never_cache_headers(response)
        return response

    return served


def _answer(view: View, request: HttpRequest, kwargs: dict[str, Any]) -> HttpResponse:
    method = request.method
    request.method = "GET" if method == "HEAD" else method
    try:
        response = view(request, **kwargs)
    finally:
        request.method = method
    if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED:
        return response
    allowed = "GET, HEAD, OPTIONS" if "GET" in response["Allow"] else "POST, OPTIONS"
    if method == "OPTIONS":
        return HttpResponse(status=204, headers={"Allow": allowed})
    return error(405, f"Use {allowed.partition(',')[0]}.", Allow=allowed)
