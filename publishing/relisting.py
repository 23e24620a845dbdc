"""Keeping the tables of `models/listing.py` true, in the transaction that changes the record."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.db import connection, transaction
from django.db.models import Exists, Model, OuterRef, QuerySet

from claims.counting import repeats_among
from claims.models import Action, Claim, Evidence, Review, Verdict
from claims.models.claim import ClaimQuerySet
from claims.models.findings import FAILED
from method import answers
from method.levels import level_of_status, level_of_verdict
from method.statements import FOLLOWED, Kind, Status
from publishing.levels import with_marks
from publishing.models import CurrentEdition, ListedClaim, ListedCorrection, ListedPassage
from reports.models import Edition
from subjects.models import Subject

_AT_A_TIME = 100
_Row = dict[str, Any]
_MEMBERS = Edition.claims.through.objects
_NO_VERDICT = {"answer": "", "corroborated": None, "holdable_for": ""}


def after_findings(claims: Collection[int], **signal: Any) -> None:
    if subjects := set(_MEMBERS.filter(claim__in=claims).values_list("claim__subject", flat=True)):
        relist(subjects)


def after_publishing(instance: Edition, action: str, **signal: Any) -> None:
    """For the signal that an edition has been given its claims, which is not sent for none."""
    if action == "post_add" and instance.report.subject_id:
        relist([instance.report.subject_id])


def after_editing(instance: Subject, **signal: Any) -> None:
    """It may have ceased to be covered, or be covered again."""
    if CurrentEdition.objects.filter(pk=instance.pk).exists():
        relist([instance.pk])


def after_saving(instance: Edition, **signal: Any) -> None:
    if instance.report.subject_id and not instance.report.claims.exists():
        relist([instance.report.subject_id])


def catch_up(**signal: Any) -> None:
    """After migrating, and at each start in case that was cut short.

    To have every subject listed afresh, a migration empties CurrentEdition.
    """
    if CurrentEdition._meta.db_table not in connection.introspection.table_names():
        return
    unlisted = Edition.objects.exclude(report__subject__in=CurrentEdition.objects.values("pk"))
    subjects = sorted(
        set(unlisted.filter(report__erased=False).values_list("report__subject", flat=True))
    )
    for start in range(0, len(subjects), _AT_A_TIME):
        relist(subjects[start : start + _AT_A_TIME])


@transaction.atomic
def relist(subjects: Collection[int]) -> None:
    """Works out these subjects' rows from the record, and writes those that differ."""
    # The lock of `Report.lock`, which a writer of findings has already, in an erasure's order.
    in_order = Subject.objects.filter(pk__in=subjects).order_by("pk")
    list(in_order.select_for_update(no_key=True).values("pk"))
    editions = Edition.objects.filter(report__subject__in=subjects)
    current = dict(editions.foremost().values_list("report__subject", "pk"))
    rows = ({"id": subject, "edition_id": edition} for subject, edition in current.items())
    _make_equal(CurrentEdition.objects.filter(pk__in=subjects), rows)
    is_shown = Exists(_MEMBERS.filter(claim=OuterRef("pk"), edition__report__erased=False))
    published = Claim.objects.public().filter(is_shown, subject__in=subjects)
    claims = {row["id"]: row for row in _claims(published, current.values())}
    theirs = {"report__subject__in": subjects}
    _make_equal(ListedClaim.objects.filter(**theirs), claims.values())
    _make_equal(ListedPassage.objects.filter(**theirs), _passages(subjects, claims))
    _make_equal(ListedCorrection.objects.filter(**theirs), _corrections(published, claims))


def _claims(published: ClaimQuerySet, current: Iterable[int]) -> Iterator[_Row]:
    withdrawals = Review.objects.filter(claim__in=published, action=Action.WITHDRAW)
    withdrawn = set(withdrawals.values_list("claim", flat=True))
    repeats = repeats_among(published, withdrawn=withdrawn)
    in_current = set(_MEMBERS.filter(edition__in=current).values_list("claim", flat=True))
    verdicts = dict(_verdicts(published))
    judged = Exists(Verdict.objects.filter(test__claim=OuterRef("pk")))
    columns = ("pk", "reports", "reports__as_of", "kind", "type", "theme", "status", "due", judged)
    for pk, report, as_of, kind, type_, theme, stored, due, was_judged in published.values_list(
        *columns
    ):
        if pk in withdrawn:
            continue
        status = Status.PENDING if stored == Status.CHECKED else Status(stored)
        was_ahead = due and (stored != Status.PENDING or due >= as_of)
        is_followed = kind != Kind.FACTUAL and stored in FOLLOWED and pk not in repeats
        is_awaited = was_ahead and is_followed and pk in in_current and not was_judged
        yield {
            "id": pk,
            "report_id": report,
            "is_current": pk in in_current,
            "kind": kind,
            "type": type_,
            "theme": theme,
            "due": due,
            "awaited_on": due if is_awaited else None,
            "repeat_of": repeats.get(pk, "") if pk in verdicts else "",
        } | verdicts.get(
            pk, _NO_VERDICT | {"status": status, "level": level_of_status(status) or ""}
        )


def _verdicts(claims: ClaimQuerySet) -> Iterator[tuple[int, _Row]]:
    in_force = Verdict.objects.in_force().filter(test__claim__in=claims)
    accusing = in_force.filter(answer__in=FAILED).unreviewed()
    holdable = dict(accusing.values_list("test__claim", "engine"))
    marked = with_marks(in_force).values_list("test__claim", "answer", "backed", "lacking")
    for claim, answer, backed, lacking in marked:
        level = level_of_verdict(
            answers.Verdict(answer), corroborated=backed, missing_context=lacking
        )
        row = {"status": Status.CHECKED, "answer": answer, "level": level, "corroborated": backed}
        yield claim, row | {"holdable_for": holdable.get(claim, "")}


def _passages(subjects: Collection[int], claims: dict[int, _Row]) -> Iterator[_Row]:
    found = Evidence.objects.filter(test__claim__subject__in=subjects, test__superseded_by=None)
    for row in found.values("id", "relation", "source_class", "stance", "verified", "test__claim"):
        claim = claims.get(row.pop("test__claim"))
        if claim and claim["status"] != Status.NOT_YET_DUE:
            shared = {name: claim[name] for name in ("report_id", "holdable_for")}
            yield row | shared | {"stance": row["stance"] if claim["answer"] else ""}


def _corrections(published: ClaimQuerySet, claims: Collection[int]) -> Iterator[_Row]:
    made = Review.objects.corrections().filter(claim__in=published)
    for pk, claim, report, action in made.values_list("pk", "claim", "claim__reports", "action"):
        if claim in claims or action == Action.WITHDRAW:
            yield {"id": pk, "report_id": report}


def _make_equal(stored: QuerySet[Any], wanted: Iterable[_Row]) -> None:
    model: type[Model] = stored.model
    old = {row["id"]: row for row in stored.values()}
    new = {row["id"]: row for row in wanted}
    if stale := [pk for pk, row in old.items() if new.get(pk) != row]:
        model._base_manager.filter(pk__in=stale).delete()
    model._base_manager.bulk_create(model(**row) for pk, row in new.items() if old.get(pk) != row)
