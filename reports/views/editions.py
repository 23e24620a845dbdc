"""What every page of an edition shares."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Exists, OuterRef
from django.http import Http404

from claims.models import Claim
from claims.standing import Standing
from method.statements import Kind, Status
from reports.models import Edition
from subjects.models import Subject, SubjectQuerySet

OVERALL_HEADING = "Overall, a weaker signal"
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


def has_an_edition() -> Exists:
    return Exists(Edition.objects.filter(report__subject=OuterRef("pk"), report__erased=False))


def with_editions() -> SubjectQuerySet:
    """The subjects that have a report to show."""
    return Subject.objects.covered().filter(has_an_edition())


def find_edition(slug: str, number: int | None) -> Edition | None:
    """The subject's edition of that number or, with no number, its current one."""
    editions = Edition.objects.current()
    if number is not None:
        editions = Edition.objects.public().filter(number=number)
    return editions.with_reviews().filter(report__subject__slug=slug).first()


def edition_or_404(slug: str, number: int | None) -> Edition:
    if (edition := find_edition(slug, number)) is None:
        raise Http404
    return edition


def subject_of(edition: Edition) -> Subject:
    assert edition.report.subject is not None  # a public report always has one
    return edition.report.subject


def frame(edition: Edition, *, title: str, summary: str, notice: str = "") -> dict[str, object]:
    """The context for reports/frame.html.

    Notices open the link preview, because previews are cut short at the end.
    """
    subject = subject_of(edition)
    title = f"{subject.name}: {title}"
    notice = notice or edition.notice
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
    return [KindScore(kind, *_HEADINGS[kind], edition.shown_scores[kind]) for kind in Kind]


def standings_in(edition: Edition) -> list[Standing]:
    """Every statement of the edition, the oldest first."""
    claims = Claim.objects.filter(editions=edition).with_verdicts()
    return edition.standings(sorted(claims, key=lambda c: (c.document.published or date.max, c.pk)))


def unscored_by_status(standings: Iterable[Standing]) -> dict[Status, list[Standing]]:
    """The statuses that occur, in the method's order."""
    groups: dict[Status, list[Standing]] = {status: [] for status in Status}
    for standing in standings:
        if not standing.is_listed:
            groups[standing.status].append(standing)
    return {status: members for status, members in groups.items() if members}
