import re
from collections.abc import Iterable
from datetime import UTC, datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html_join
from django.views.decorators.http import conditional_page, require_safe

from publishing import entries, listed, marks
from publishing.addresses import site_of
from reports.models import Edition

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Feed(Atom1Feed):
    def latest_post_date(self) -> datetime:
        """Django dates an empty feed now, which would give it a new ETag each time."""
        return super().latest_post_date() if self.items else datetime.fromtimestamp(0, UTC)


@require_safe
@conditional_page
def site(request: HttpRequest) -> HttpResponse:
    found = entries.of_editions(Edition.objects.public())
    return _atom(request, "Reliability: all reports", reverse("home"), found)


@require_safe
@conditional_page
def subject(request: HttpRequest, slug: str) -> HttpResponse:
    covered = get_object_or_404(listed.subjects(), slug=slug)
    found = entries.of_editions(Edition.objects.public().filter(report__subject=covered))
    title = marks.titled(covered, "reports by Reliability")
    return _atom(request, title, reverse("subject", args=[slug]), found)


@require_safe
@conditional_page
def corrections(request: HttpRequest) -> HttpResponse:
    found = entries.of_corrections()
    return _atom(request, "Reliability: corrections", reverse("corrections"), found)


def _atom(
    request: HttpRequest, title: str, path: str, found: Iterable[entries.Entry]
) -> HttpResponse:
    """It has no Last-Modified, as an erasure or a hold changes a feed without a later date."""
    root = site_of(request)
    feed = _Feed(
        title=_legal(title),
        link=root + path,
        description="",
        language="en-GB",
        author_name="Reliability",
        feed_url=root + request.path,
        feed_guid=root + request.path,
    )
    for entry in found:
        html = format_html_join("", "<p>{}</p>", ([text] for text in entry.paragraphs))
        feed.add_item(
            title=_legal(entry.title),
            link=root + entry.path,
            description=_legal(html),
            unique_id=entry.id,
            pubdate=entry.published,
            updateddate=entry.updated,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)


def _legal(text: str) -> str:
    return _NOT_XML.sub(" ", text)
