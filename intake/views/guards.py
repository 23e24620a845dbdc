"""What the pages that take requests share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from intake.limits import LimitReached

_View = Callable[..., HttpResponse]


def unlisted(view: _View) -> _View:
    """Keeps a page out of search engines and shared caches, and gives a limit its own page."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            response = view(request, *args, **kwargs)
        except LimitReached as limit:
            response = limit.mark(render(request, "intake/limit.html", {"limit": limit}))
        response["X-Robots-Tag"] = "noindex, nofollow"
        add_never_cache_headers(response)
        return response

    return guarded
