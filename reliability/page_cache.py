"""Public pages, kept in each web process's memory until anything in the database changes."""

import re
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotModified
from django.utils import timezone
from django.utils.cache import set_response_etag
from django.utils.http import parse_etags

from subjects import changes

# The routes whose answers depend only on the address, the database and the day.
PUBLIC = frozenset(
    {"home", "subject", "edition", "statements", "sample", "provenance", "claim", "compare"}
    | {"search", "coming-due", "corrections", "edition-csv", "how-it-works"}
    | {"companies", "company", "compare-companies", "indicators", "countries", "country"}
    | {"calendar", "subject-calendar", "site-feed", "subject-feed", "corrections-feed"}
    | {"sitemap", "sitemap-part", "api:subjects", "api:subject", "api:reports", "api:report"}
    | {"api:claims", "api:claim", "api:evidence", "api:corrections"}
)
_UNWATCHED = re.compile("|".join(changes.UNWATCHED))
_NOT_SHARED = re.compile("private|no-store")
_LEFT_TO_THE_VIEW = ("HTTP_AUTHORIZATION", "HTTP_IF_MATCH", "HTTP_IF_UNMODIFIED_SINCE")
_SHARE_FOR_ONE_PAGE = 4
_OVERHEAD = 2000  # bytes that a page takes besides its address and its body

_State = tuple[int, date]


@dataclass(frozen=True)
class _Page:
    state: _State
    headers: dict[str, str]
    body: bytes
    size: int


class _Shelf:
    """When it is full, the page that was last read longest ago makes room."""

    def __init__(self, room: int) -> None:
        self._room, self._used = room, 0
        self._pages: OrderedDict[str, _Page] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, address: str) -> _Page | None:
        with self._lock:
            if page := self._pages.get(address):
                self._pages.move_to_end(address)
            return page

    def put(self, address: str, page: _Page) -> None:
        if page.size * _SHARE_FOR_ONE_PAGE > self._room:
            return
        with self._lock:
            if replaced := self._pages.pop(address, None):
                self._used -= replaced.size
            self._pages[address] = page
            self._used += page.size
            while self._used > self._room:
                self._used -= self._pages.popitem(last=False)[1].size


class _Making:
    """Follows the queries behind one page, to see that `state` speaks for all that it read."""

    def __init__(self) -> None:
        self.state: _State | None = None
        self.read_unwatched = False

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        self.read_unwatched = self.read_unwatched or bool(_UNWATCHED.search(sql))
        return execute(sql, *rest)


class PageCache:
    """It goes outside the session and CSRF middleware, so that it sees what they add."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        if not settings.RELIABILITY_PAGE_CACHE_BYTES:
            raise MiddlewareNotUsed
        self._get_response = get_response
        self._shelf = _Shelf(settings.RELIABILITY_PAGE_CACHE_BYTES)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not _is_anyones(request):
            return self._get_response(request)
        address = f"{request.scheme}://{request.get_host()}{request.get_full_path()}"
        page = self._shelf.get(address)
        if page and page.state == _state():
            return _answer(request, page)
        vars(request)["_making"] = making = _Making()
        with connection.execute_wrapper(making):
            response = self._get_response(request)
        if making.state and not making.read_unwatched and _may_be_shared(response):
            assert isinstance(response, HttpResponse)
            page = _page_of(response, making.state, address)
            self._shelf.put(address, page)
            if _has_already(request, page):
                return _answer(request, page)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        """The state is read first, so a write during the view leaves the page already outdated."""
        making, route = vars(request).get("_making"), request.resolver_match
        if making and route and route.view_name in PUBLIC:
            making.state = _state()


def _state() -> _State:
    return changes.state_of(), timezone.localdate()


def _is_anyones(request: HttpRequest) -> bool:
    return (
        request.method in ("GET", "HEAD")
        and settings.SESSION_COOKIE_NAME not in request.COOKIES
        and not any(header in request.META for header in _LEFT_TO_THE_VIEW)
    )


def _may_be_shared(response: HttpResponseBase) -> bool:
    """Reading the session or making a CSRF token adds a `Vary`."""
    return (
        response.status_code == HTTPStatus.OK
        and not (response.streaming or response.cookies or response.has_header("Vary"))
        and not _NOT_SHARED.search(response.get("Cache-Control", ""))
    )


def _page_of(response: HttpResponse, state: _State, address: str) -> _Page:
    if not response.has_header("ETag"):
        set_response_etag(response)
    response.headers.setdefault("Cache-Control", "no-cache")  # browsers must ask each time
    body = response.content
    return _Page(state, dict(response.headers), body, len(body) + len(address) + _OVERHEAD)


def _has_already(request: HttpRequest, page: _Page) -> bool:
    """A proxy that compresses a page marks its ETag as weak."""
    known = parse_etags(request.META.get("HTTP_IF_NONE_MATCH", ""))
    return any(tag.removeprefix("W/") in (page.headers.get("ETag"), "*") for tag in known)


def _answer(request: HttpRequest, page: _Page) -> HttpResponse:
    if _has_already(request, page):
        kept = {k: v for k, v in page.headers.items() if not k.startswith("Content-")}
        return HttpResponseNotModified(headers=kept)
    return HttpResponse(page.body, headers=page.headers)
