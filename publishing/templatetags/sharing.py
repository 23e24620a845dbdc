"""What a page offers to those who link to it or cite it."""

import json
from typing import Any

from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import mark_safe

from claims.standing import Standing
from publishing import marks
from publishing.addresses import address_of, site_of
from publishing.claim_review import claim_review

register = template.Library()

_TRACKERS = ("utm_", "fbclid", "gclid", "mc_")
_OUT_OF_SCRIPT = {ord(char): f"\\u{ord(char):04x}" for char in "<>&"}


@register.inclusion_tag("publishing/preview.html")
def link_preview(request: HttpRequest) -> dict[str, str]:
    """The query stays, because it can be what a page is about, as in a comparison."""
    query = [(k, v) for k, v in request.GET.lists() if any(v) and not k.startswith(_TRACKERS)]
    root, path = site_of(request), request.get_full_path().partition("?")[0]
    return {
        "address": f"{root}{path}{'?' if query else ''}{urlencode(query, doseq=True)}",
        "image": root + static("site/preview.png"),
    }


@register.simple_tag
def claim_markup(request: HttpRequest, standing: Standing) -> str:
    if standing.withdrawn:
        return mark_safe('<meta name="robots" content="noindex">')
    if (review := claim_review(request, standing)) is None:
        return ""
    data = mark_safe(json.dumps(review).translate(_OUT_OF_SCRIPT))
    return format_html('<script type="application/ld+json">{}</script>', data)


@register.inclusion_tag("publishing/citation.html")
def claim_citation(request: HttpRequest, standing: Standing, engine: str) -> dict[str, Any]:
    claim = standing.claim
    return {
        "standing": standing,
        "quote": marks.quoted(claim),
        "notice": marks.notice_of(standing, engine),
        "address": address_of(request, "claim", claim.public_id),
    }
