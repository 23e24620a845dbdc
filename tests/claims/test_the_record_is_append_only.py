"""These run on whichever database is in use. With DATABASE_URL set, that is PostgreSQL."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, models, transaction

from claims.models import (
    AppendOnlyError,
    Claim,
    Document,
    Erasure,
    Evidence,
    FixedTest,
    Verdict,
    Vote,
)
from claims.models.append_only import AppendOnly
from reports.models import Edition, Report
from reports.requests import discard_report
from tests.support.archives import sample_leaves
from tests.support.reports import analyse, published_sample
from tests.support.reviewing import rule

GUARDED = [
    model for model in apps.get_models() if issubclass(model, AppendOnly) and not model._meta.proxy
]
LISTS = [Edition.claims.through, Edition.verdicts.through, Edition.withdrawn.through]
TEXTS = {
    Claim: "quote",
    FixedTest: "if_false",
    Evidence: "quote",
    Verdict: "reason",
    Vote: "reasoning",
}


@pytest.fixture
def edition(db, tmp_path):
    return published_sample(tmp_path, 1)


@pytest.fixture
def erasure(edition, admin_user):
    rule(edition.claims.first(), "uphold", by=admin_user)
    rule(edition.claims.last(), "withdraw", by=admin_user)
    return Erasure.objects.create(
        claim=edition.claims.first(), reason="Asked", ordered_by=admin_user
    )


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


@contextmanager
def refused(match="append-only"):
    with pytest.raises(IntegrityError, match=match), transaction.atomic():
        yield


def another_value(field, row):
    """SQL for a value of the right type that the row does not have."""
    if isinstance(field, models.BooleanField):
        return f'NOT COALESCE("{field.column}", FALSE)'
    if isinstance(field, models.DateField):
        return "'1999-01-01'"
    if isinstance(field, models.CharField | models.TextField | models.JSONField):
        return "'[9]'"
    return (getattr(row, field.attname) or 0) + 1000


def test_the_four_kinds_of_finding_are_among_the_guarded():
    assert {FixedTest, Evidence, Vote, Verdict} <= set(GUARDED)


def test_raw_sql_can_change_no_column_after_all_migrations(erasure):
    for model in [*GUARDED, *LISTS]:
        row, table = model.objects.order_by("pk").first(), model._meta.db_table
        for field in model._meta.concrete_fields:
            if (model, field.name) != (Claim, "status"):
                value = another_value(field, row)
                with refused():
                    sql(f'UPDATE {table} SET "{field.column}" = {value} WHERE id = {row.pk}')


def test_raw_sql_can_remove_no_row_by_any_route(erasure):
    connection.check_constraints()  # PostgreSQL won't try to truncate with checks outstanding
    for model in [*GUARDED, *LISTS]:
        table = model._meta.db_table
        routes = [f"DELETE FROM {table}", f"TRUNCATE {table} CASCADE"]
        if connection.vendor == "sqlite":
            routes[1] = f"INSERT OR REPLACE INTO {table} SELECT * FROM {table}"
        for route in routes:
            with refused():
                sql(route)


def test_a_new_row_cannot_push_out_an_old_one_with_the_same_natural_key(edition):
    columns = ", ".join(field.column for field in FixedTest._meta.concrete_fields[1:])
    copy = f"INTO claims_fixedtest ({columns}) SELECT {columns} FROM claims_fixedtest"
    upsert = f"INSERT {copy} ON CONFLICT (claim_id, number) DO UPDATE SET if_true = 'Anything'"
    with refused():
        sql(f"REPLACE {copy}" if connection.vendor == "sqlite" else upsert)


def test_the_orm_says_clearly_that_it_will_not(erasure):
    for model in GUARDED:
        row = model.objects.first()
        for attempt in (row.save, row.delete, model.objects.all().delete):
            with pytest.raises(AppendOnlyError, match="supersedes"):
                attempt()
        with pytest.raises(AppendOnlyError):
            model.objects.update(id=1)


def test_a_correction_is_a_new_row_and_takes_over(edition):
    claim = edition.claims.first()
    old = claim.verdict
    Verdict.objects.create(test=old.test, number=2, answer="mixed", supersedes=old)
    assert (old.answer, claim.verdict.answer) == ("true", "mixed")


def test_text_can_be_blanked_only_for_the_claim_that_has_an_erasure(erasure):
    for model, column in TEXTS.items():
        first, last = model.objects.order_by("pk").first(), model.objects.order_by("pk").last()
        blank = f"UPDATE {model._meta.db_table} SET {column} = '' WHERE id = "
        with refused():
            sql(f"{blank}{last.pk}")
        sql(f"{blank}{first.pk}")
        first.refresh_from_db()
        assert getattr(first, column) == ""
    with refused():
        sql(f"UPDATE claims_verdict SET answer = '' WHERE id = {erasure.claim.verdict.pk}")


def test_evidence_cannot_come_before_its_test(edition):
    found = Evidence.objects.first()
    fields = {"document": found.document, "number": 9, "verified": False}
    with refused("needs a test"):
        Evidence.objects.create(test_id=10**9, **fields)
    with refused("needs a test"):
        early = found.test.fixed_at - timedelta(seconds=1)
        Evidence.objects.create(test=found.test, found_at=early, **fields)


def test_a_published_claim_cannot_be_made_private_and_then_deleted(edition):
    with refused():
        sql("UPDATE claims_claim SET private = TRUE, subject_id = NULL")
    Report.objects.update(private=True, subject=None)
    with refused():
        discard_report(report=Report.objects.get())


def test_a_private_analysis_can_be_deleted_but_not_changed(edition, tmp_path):
    counts = {model: model.objects.count() for model in [*GUARDED, Document, Report]}
    leaves = sample_leaves(2)
    analysis = analyse(tmp_path / "more", leaves, addresses=[leaves[0].url, leaves[2].url])
    assert Vote.objects.count() > counts[Vote]
    with refused():
        sql(f"UPDATE claims_vote SET reasoning = '' WHERE id = {Vote.objects.last().pk}")
    discard_report(report=analysis)
    connection.check_constraints()
    assert {model: model.objects.count() for model in counts} == counts
