"""Two routes for whatever supervises the site. They answer under any host name, and over http."""

from collections.abc import Callable
from functools import cache

from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponseBase, JsonResponse

_View = Callable[[HttpRequest], HttpResponseBase]


def health_routes(get_response: _View) -> _View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        route = request.path_info.rstrip("/")
        if route not in ("/healthz", "/readyz"):
            return get_response(request)
        fault = _fault() if route == "/readyz" else ""
        headers = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}
        return JsonResponse(
            {"status": fault or "ok"}, status=503 if fault else 200, headers=headers
        )

    return middleware


def _fault() -> str:
    """The broker and workers are not asked: the site serves and takes requests without them."""
    try:
        applied = MigrationRecorder(connection).applied_migrations()
    except Error:
        return "the database does not answer"
    return (
        "" if _latest_migrations() <= applied.keys() else "the database needs `reliability migrate`"
    )


@cache
def _latest_migrations() -> frozenset[tuple[str, str]]:
    return frozenset(MigrationLoader(None).graph.leaf_nodes())
