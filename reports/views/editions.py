"""What every page of an edition shares."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Count
from django.http import Http404

from claims.models import Claim
from method.statements import Kind, Status
from reports.models import Edition

_HEADINGS = {
    Kind.FACTUAL: ("Facts", "How often they held up"),
    Kind.PROMISE: ("Promises", "How often they were delivered"),
    Kind.PREDICTION: ("Predictions", "How often they came true"),
}


@dataclass(frozen=True)
class KindScore:
    kind: Kind
    heading: str
    measures: str
    score: dict[str, Any]


def edition_or_404(slug: str, number: int | None) -> Edition:
    """The subject's edition of that number or, with no number, its current one."""
    editions = Edition.objects.current()
    if number is not None:
        editions = Edition.objects.public().filter(number=number)
    edition = editions.filter(report__subject__slug=slug).first()
    if edition is None:
        raise Http404
    return edition


def frame(edition: Edition, *, title: str, summary: str) -> dict[str, object]:
    """The context for reports/frame.html.

    Notices open the link preview, because previews are cut short at the end.
    """
    subject = edition.report.subject
    assert subject is not None  # a public report always has one
    title = f"{subject.name}: {title}"
    notice = f"Machine-generated and unreviewed ({edition.report.engine} engine)."
    if subject.fictional:
        title, notice = f"[Fictional] {title}", f"A fictional subject. {notice}"
    return {
        "edition": edition,
        "report": edition.report,
        "subject": subject,
        "current": edition_or_404(subject.slug, None),
        "page_title": title,
        "preview": f"{notice} {summary}",
    }


def kind_scores(edition: Edition) -> list[KindScore]:
    return [KindScore(kind, *_HEADINGS[kind], edition.scores[kind]) for kind in Kind]


def status_counts(edition: Edition) -> dict[Status, int]:
    """How many statements have each status that occurs, in the method's order."""
    counts = dict(edition.claims.order_by().values_list("status").annotate(Count("pk")))
    return {status: counts[status] for status in Status if status in counts}


def oldest_first(claims: Iterable[Claim]) -> list[Claim]:
    return sorted(claims, key=lambda claim: (claim.document.published or date.max, claim.pk))
