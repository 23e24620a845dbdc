"""What every page of an edition shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, OuterRef
from django.http import Http404

from claims.models import Claim, Review, Verdict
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


def statements_in(edition: Edition) -> tuple[list[Standing], dict[Status, list[int]]]:
    """Its listed claims, and the ids of the rest by status in the method's order. Oldest first.

    A full edition has thousands that no one has judged or reviewed, and those are not loaded.
    """
    is_judged = Exists(Verdict.objects.filter(test__claim=OuterRef("pk")))
    has_findings = is_judged | Exists(Review.objects.filter(claim=OuterRef("pk")))
    claims = edition.claims.order_by(F("document__published").asc(nulls_last=True), "pk")
    rows = claims.annotate(found=has_findings).values_list("pk", "status", "repeat_of", "found")
    repeats = edition.repeats
    changed = [pk for pk, _, first, found in rows if found or (first and pk not in repeats)]
    standings = {each.claim.pk: each for each in standings_of(edition, changed)}
    listed: list[Standing] = []
    unscored: dict[Status, list[int]] = {status: [] for status in Status}
    for pk, status, _, _ in rows:
        if (standing := standings.get(pk)) is None:
            unscored[Status.REPEAT if pk in repeats else Status(status)].append(pk)
        elif standing.is_listed:
            listed.append(standing)
        else:
            unscored[standing.status].append(pk)
    return listed, {status: ids for status, ids in unscored.items() if ids}


def standings_of(edition: Edition, ids: Sequence[int]) -> list[Standing]:
    claims = {claim.pk: claim for claim in Claim.objects.filter(pk__in=ids).with_verdicts()}
    return edition.standings(claims[pk] for pk in ids)
