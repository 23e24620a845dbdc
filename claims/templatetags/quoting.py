"""Showing other people's words and addresses, which are never trusted as markup."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from django import template
from django.utils.html import escape, format_html, format_html_join

from claims.models import Claim, Evidence
from method.quotes import locate

register = template.Library()

_CITATION = re.compile(r"(\[\d+\])")


@register.simple_tag
def source_link(url: str, title: str = "") -> str:
    """A page's title, as a link if its address is one that a browser could safely open."""
    if not is_openable(url):
        return format_html("<bdi>{}</bdi>", title or url or "[Erased]")
    return format_html('<a href="{}" rel="nofollow noopener"><bdi>{}</bdi></a>', url, title or url)


def is_openable(url: str) -> bool:
    """Addresses under .example are reserved for sample data, and lead nowhere."""
    return bool(name := host(url)) and not name.endswith(".example")


@register.filter
def host(url: str) -> str:
    """The host of an http or https address; nothing for any other."""
    if not url.lower().startswith(("http://", "https://")):
        return ""
    try:
        return (urlsplit(url).hostname or "").rstrip(".").removeprefix("www.")
    except ValueError:
        return ""


@register.simple_tag
def in_paragraph(claim: Claim) -> str:
    """The claim's paragraph with the quote marked, or the quote alone if it is not in there."""
    text = claim.paragraph
    span = locate(claim.quote, text) if claim.verified else None
    if span is None:
        return format_html("<mark>{}</mark>", claim.quote or "[Erased]")
    return format_html(
        "{}<mark>{}</mark>{}", text[: span.start], text[span.start : span.end], text[span.end :]
    )


@register.simple_tag
def with_citations(reasoning: str, evidence: Iterable[Evidence]) -> str:
    """The reasoning, with each "[2]" linked to the evidence of that number."""
    link = '<a href="#evidence-{0}" aria-label="Evidence [{0}]">[{0}]</a>'
    links = {f"[{item.number}]": format_html(link, item.number) for item in evidence}
    parts = _CITATION.split(reasoning)
    return format_html_join("", "{}", ((links.get(part) or escape(part),) for part in parts))
