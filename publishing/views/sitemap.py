"""What search engines are told: robots.txt, and the sitemap with its index."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from io import BytesIO
from math import ceil
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import conditional_page, require_safe

from claims.models import Claim
from publishing import listed
from publishing.addresses import address_of
from publishing.models import ListedClaim
from records.countries import countries_on_record
from subjects.models import Subject

PAGE_SIZE = 10_000  # the protocol allows 50,000
_FIXED = (
    *("home", "coming-due", "corrections", "analyse", "companies", "indicators", "countries"),
    *("how-it-works", "methodology", "calibration", "privacy", "terms", "crawler"),
)
_UNCRAWLED = ("/admin/", "/api/", "/search/")
_SCHEMA = "http://www.sitemaps.org/schemas/sitemap/0.9"


@dataclass
class _Few:
    keys: Sequence[str]

    def numbers(self) -> range:
        return range(1, ceil(len(self.keys) / PAGE_SIZE) + 1)

    def part(self, number: int) -> Iterable[str]:
        return self.keys[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]


@dataclass
class _ById:
    """A part is a span of ids, so that nothing is counted and an address stays in its part."""

    listed: QuerySet[Any]
    keyed: "QuerySet[Any, str]"

    def numbers(self) -> range:
        ids = self.listed.order_by("pk").values_list("pk", flat=True)
        first, last = ids.first(), ids.last()
        return (
            range(ceil(first / PAGE_SIZE), ceil(last / PAGE_SIZE) + 1)
            if first and last
            else range(0)
        )

    def part(self, number: int) -> Iterable[str]:
        span = (number - 1) * PAGE_SIZE + 1, number * PAGE_SIZE
        listed = self.listed.filter(pk__range=span)
        return self.keyed.filter(pk__range=span, pk__in=listed).order_by("pk").iterator()


_SLUGS = Subject.objects.values_list("slug", flat=True)
_PUBLIC_IDS = Claim.objects.values_list("public_id", flat=True)
# Each one's route, and what fills that route in.
_SECTIONS: dict[str, tuple[str, Callable[[], _Few | _ById]]] = {
    "pages": ("", lambda: _Few(_FIXED)),
    "subjects": ("subject", lambda: _ById(listed.subjects(), _SLUGS)),
    "countries": ("country", lambda: _Few([code.lower() for code in countries_on_record()])),
    "claims": ("claim", lambda: _ById(ListedClaim.objects.public(), _PUBLIC_IDS)),
}


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    rules = "".join(f"Disallow: {path}\n" for path in _UNCRAWLED)
    text = f"User-agent: *\n{rules}\nSitemap: {address_of(request, 'sitemap')}\n"
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@require_safe
@conditional_page
def index(request: HttpRequest) -> HttpResponse:
    parts = (
        address_of(request, "sitemap-part", section, number)
        for section, (_, keys) in _SECTIONS.items()
        for number in keys().numbers()
    )
    return _xml("sitemapindex", "sitemap", map(escape, parts))


@require_safe
@conditional_page
def part(request: HttpRequest, section: str, number: int) -> HttpResponse:
    if section not in _SECTIONS:
        raise Http404
    route, keys = _SECTIONS[section]
    if number not in (found := keys()).numbers():
        raise Http404
    if not route:
        return _xml("urlset", "url", (escape(address_of(request, k)) for k in found.part(number)))
    # Reversing each address would take most of the time. No key needs escaping.
    before, _, after = escape(address_of(request, route, "key")).rpartition("key")
    return _xml("urlset", "url", (f"{before}{key}{after}" for key in found.part(number)))


def _xml(whole: str, each: str, addresses: Iterable[str]) -> HttpResponse:
    """The addresses are escaped already."""
    body = BytesIO()
    body.write(f'<?xml version="1.0" encoding="utf-8"?>\n<{whole} xmlns="{_SCHEMA}">'.encode())
    body.writelines(f"<{each}><loc>{address}</loc></{each}>".encode() for address in addresses)
    body.write(f"</{whole}>".encode())
    return HttpResponse(body.getvalue(), content_type="application/xml; charset=utf-8")
