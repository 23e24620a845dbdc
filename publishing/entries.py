"""What the feeds say of each edition and each correction."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from uuid import NAMESPACE_URL, uuid5

from django.db.models import OuterRef, Subquery
from django.urls import reverse
from django.utils.dateformat import format as format_date

from claims.models import Claim, Review, Verdict
from claims.standing import Standing, is_held
from publishing import listed, marks
from reports.models import Edition
from reports.models.edition import Cause, EditionQuerySet
from reports.output import score_words, verdict_words
from reports.views.editions import kind_scores

MOST_ENTRIES = 50


@dataclass(frozen=True)
class Entry:
    key: str  # never changes, even if the site moves
    title: str
    path: str
    paragraphs: list[str]
    published: datetime
    updated: datetime

    @property
    def id(self) -> str:
        return uuid5(NAMESPACE_URL, self.key).urn


def of_editions(editions: EditionQuerySet) -> Iterator[Entry]:
    earlier = Edition.objects.public().filter(pk__lt=OuterRef("pk")).values("pk")
    reviews = Review.objects.filter(claim__editions=OuterRef("pk")).order_by("-decided_at")
    latest = list(
        Edition.objects.public()
        .filter(pk__in=list(editions.values_list("pk", flat=True)[:MOST_ENTRIES]))
        .with_reviews()
        .annotate(
            last_of_subject=Subquery(
                earlier.filter(report__subject=OuterRef("report__subject"))[:1]
            ),
            last_of_sample=Subquery(
                earlier.filter(report=OuterRef("report"), size=OuterRef("size"))[:1]
            ),
            reviewed_at=Subquery(reviews.values("decided_at")[:1]),
        )
    )
    follows = {e: vars(e)["last_of_sample"] or vars(e)["last_of_subject"] for e in latest}
    before = Edition.objects.with_reviews().in_bulk([*filter(None, follows.values())])
    changes = _changes(latest)
    for edition in latest:
        subject = marks.subject_of(edition.report)
        why = Cause(edition.cause).label.lower()
        yield Entry(
            key=f"edition {edition.pk} {edition.published_at.isoformat()}",
            title=marks.titled(subject, f"edition {edition.number}, {why}"),
            path=reverse("edition", args=[subject.slug, edition.number]),
            paragraphs=[
                marks.noticed(subject, edition.notice),
                _what_changed(edition, changes.get(edition.pk)),
                *_scores(edition, before.get(follows[edition])),
            ],
            published=edition.published_at,
            # A review can release a held verdict, or correct one that the entry gave.
            updated=max(filter(None, [edition.published_at, vars(edition)["reviewed_at"]])),
        )


def _changes(editions: list[Edition]) -> dict[int, Standing]:
    """The claim that brought each edition about, as it stood there."""
    changed = {edition.pk: edition.changed_id for edition in editions if edition.changed_id}
    claims = Claim.objects.with_verdicts().in_bulk(changed.values())
    counted = Verdict.objects.filter(editions__in=changed, test__claim__in=claims)
    pairs = list(counted.values_list("editions", "pk"))
    return {
        edition: now
        if (now := Standing.now(claims[claim])).withdrawn
        else Standing.then(now.claim, {v for e, v in pairs if e == edition}, withdrawn=False)
        for edition, claim in changed.items()
    }


def _what_changed(edition: Edition, standing: Standing | None) -> str:
    as_of = f"As of {format_date(edition.as_of, 'j F Y')}."
    if standing is None:
        read = edition.documents_read
        return f"{as_of} A sample of {read} document{'' if read == 1 else 's'} was read."
    if standing.withdrawn:
        return f"{as_of} This concerns a claim that staff have withdrawn."
    how = "Staff reviewed" if edition.cause == Cause.REVIEW else "We followed up"
    outcome = "It has since been corrected" if standing.outdated else standing.label
    return f"{as_of} {how} {marks.quoted(standing.claim)} {outcome}."


def _scores(edition: Edition, before: Edition | None) -> Iterator[str]:
    for each in kind_scores(edition):
        line = f"{each.heading}: {score_words(each.score)}."
        if before is None or each.score["held"]:
            yield line
        elif (was := score_words(before.shown_scores[each.kind])) == score_words(each.score):
            yield f"{line} Unchanged."
        else:
            yield f"{line} In edition {before.number}: {was}."


def of_corrections() -> Iterator[Entry]:
    """Of a withdrawn claim there is only the withdrawal, without the claim's words."""
    corrections = listed.corrections().select_related("verdict", "result")
    tests = ("verdict__test__verdicts", "result__test__verdicts")
    reviews = list(corrections.prefetch_related(*tests)[:MOST_ENTRIES])
    claims = listed.for_rows(Claim.objects.all()).in_bulk([review.claim_id for review in reviews])
    for review in reviews:
        claim = claims[review.claim_id]
        subject, standing = marks.subject_of(claim), Standing.now(claim)
        paragraphs = [marks.noticed(subject, "Staff withdrew a machine-generated finding.")]
        updated = review.decided_at
        if not standing.withdrawn:
            paragraphs = [
                marks.notice_of(standing, vars(claim)["engine"]),
                marks.quoted(claim),
                f"{_correction(claim, review)} It now stands as: {standing.label}.",
            ]
            updated = max(each.decided_at for each in (*claim.reviews.all(), claim.verdict) if each)
        yield Entry(
            key=f"review {claim.public_id} {review.pk}",
            title=marks.titled(subject, review.get_action_display().lower()),
            path=f"{reverse('claim', args=[claim.public_id])}#review-{review.pk}",
            paragraphs=[*paragraphs, f"The reason: {review.reason or '[Erased]'}"],
            published=review.decided_at,
            updated=updated,
        )


def _correction(claim: Claim, review: Review) -> str:
    if not (review.verdict and review.result):
        return f"{review.get_action_display()}."
    was = "" if is_held(claim, review.verdict) else f" from “{_answer(review.verdict)}”"
    return f"{review.get_action_display()}{was} to “{_answer(review.result)}”."


def _answer(verdict: Verdict) -> str:
    return verdict_words(verdict.answer, verdict.timing)
