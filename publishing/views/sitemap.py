"""What search engines are told: robots.txt, and the sitemap with its index."""

from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from django.core.paginator import InvalidPage, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import conditional_page, require_safe

from publishing import listed
from publishing.addresses import address_of
from records.countries import countries_on_record

PAGE_SIZE = 10_000  # the protocol allows 50,000
_FIXED = (
    *("home", "coming-due", "corrections", "analyse", "companies", "indicators", "countries"),
    *("how-it-works", "methodology", "calibration", "privacy", "terms", "crawler"),
)
_UNCRAWLED = ("/admin/", "/api/", "/search/")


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
        for section, (_, pages) in _sections().items()
        for number in pages.page_range
    )
    return _xml("sitemapindex", "sitemap", parts)


@require_safe
@conditional_page
def part(request: HttpRequest, section: str, number: int) -> HttpResponse:
    try:
        route, pages = _sections()[section]
        keys = pages.page(number)
    except (KeyError, InvalidPage):
        raise Http404 from None
    found = (address_of(request, route, key) if route else address_of(request, key) for key in keys)
    return _xml("urlset", "url", found)


def _sections() -> dict[str, tuple[str, "Paginator[Any]"]]:
    """Each one's route, and what fills that route in."""
    keys: dict[str, tuple[str, Any]] = {
        "pages": ("", _FIXED),
        "subjects": ("subject", listed.subjects().order_by("pk").values_list("slug", flat=True)),
        "countries": ("country", [code.lower() for code in countries_on_record()]),
        "claims": ("claim", listed.claims().values_list("public_id", flat=True)),
    }
    return {
        section: (route, Paginator(rows, PAGE_SIZE, allow_empty_first_page=False))
        for section, (route, rows) in keys.items()
    }


def _xml(whole: str, each: str, addresses: Iterable[str]) -> HttpResponse:
    root = Element(whole, xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for address in addresses:
        SubElement(SubElement(root, each), "loc").text = address
    body = tostring(root, "utf-8", xml_declaration=True)
    return HttpResponse(body, content_type="application/xml; charset=utf-8")
