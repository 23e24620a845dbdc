"""Noting that a cited page was there, or was not. Its claims' watches are kept in step."""

from collections.abc import Sequence
from datetime import date

from claims.models import Watch
from claims.models.following import SourceState
from reports.models import Link


def note_probed(documents: Sequence[int], today: date) -> None:
    Link.objects.bulk_create(
        [Link(document_id=pk, probed_on=today) for pk in documents],
        update_conflicts=True,
        unique_fields=["document"],
        update_fields=["probed_on"],
    )


def note_there(documents: Sequence[int], today: date) -> None:
    """A page that has come back may say something else, so it is read again."""
    links = Link.objects.filter(document__in=documents)
    links.update(answered_on=today, missing_since=None, is_dead=False)
    gone = Watch.objects.filter(claim__document__in=documents, source=SourceState.GONE)
    gone.exclude(fetch_on=None).update(fetch_on=today)
    gone.update(source="", noticed_on=None)


def note_missing(documents: Sequence[int], today: date) -> None:
    """It is dead only if it was missing on an earlier day too."""
    links = Link.objects.filter(document__in=documents)
    links.filter(missing_since=None).update(missing_since=today)
    links.filter(missing_since__lt=today).update(is_dead=True)
    for link in links.filter(is_dead=True):
        Watch.objects.filter(claim__document=link.document_id).update(
            source=SourceState.GONE, noticed_on=link.missing_since, fetched_on=today, now_reads=""
        )


def note_suspect(document: int, today: date) -> None:
    """Leaves it to the next night's probe to confirm."""
    if not Link.objects.filter(document=document).exclude(missing_since=None).exists():
        note_probed([document], today)
        note_missing([document], today)
