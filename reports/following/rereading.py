"""Reading a source page again, to see whether it still has the words that we quoted."""

from datetime import timedelta

from django.utils import timezone

from claims.models import Document, Watch
from claims.models.following import SourceState
from method.following import SOURCE_DAYS
from method.quotes import locate
from reports import outside, resources
from reports.errors import PERMANENT
from reports.following import links
from reports.models import Job, Report
from reports.steps import Save
from sources.alterations import rewording_of
from sources.net.fetcher import DeadLink
from sources.pages import Page
from sources.web import Outage, UnreadablePage

_Seen = tuple[SourceState, str]  # and what the page now reads


def run(job: Job) -> Save:
    document, today = Document.objects.get(pk=job.item), timezone.localdate()
    watches = Watch.objects.filter(claim__document=document).exclude(fetch_on=None)
    seen: dict[int, _Seen] = {}
    copies: dict[str, Page | SourceState | None] = {}  # by archive
    for report in Report.objects.public().filter(claims__document=document).distinct():
        if report.archive_path not in copies:
            copies[report.archive_path] = _as_it_is_now(document, report)
        for row in watches.filter(claim__reports=report).select_related("claim"):
            if isinstance(now := copies[report.archive_path], Page) and row.claim.quote:
                seen[row.pk] = _compare(row.claim.quote, document, now)

    def save() -> None:
        if (live := copies.get("")) is SourceState.GONE:
            links.note_suspect(document.pk, today)
        elif live:
            links.note_there([document.pk], today)
        watches.update(fetch_on=today + timedelta(days=SOURCE_DAYS))
        if not Document.objects.filter(pk=document.pk, fingerprint=document.fingerprint).exists():
            return  # text was erased from it meanwhile
        for pk, (state, words) in seen.items():
            row = Watch.objects.filter(pk=pk)
            row.exclude(source=state).update(source=state, noticed_on=today)
            row.update(fetched_on=today, now_reads=words)

    return save


def _as_it_is_now(document: Document, report: Report) -> Page | SourceState | None:
    """None where nothing can be told: a page that won't load has not been shown to have changed."""
    if not document.url or document.archived_url:
        return None
    try:
        if report.is_live:
            return outside.live_web().reader.read_afresh(document.url)
        web = resources.web_today(report)
        return None if web.identity == report.archive_identity else web.read(document.url)
    except DeadLink:
        return SourceState.GONE
    except (UnreadablePage, Outage, *PERMANENT):
        return None


def _compare(quote: str, stored: Document, now: Page) -> _Seen:
    # The same bytes may be cleaned differently by a later release.
    if now.sha256 == stored.sha256 or locate(quote, now.text):
        return SourceState.UNCHANGED, ""
    words = rewording_of(quote, before=stored.text, after=now.text)
    was_erased = stored.claims.exclude(erasures=None).exists()  # so they must not come back
    return SourceState.EDITED if words else SourceState.REMOVED, "" if was_erased else words
