"""Carrying out an erasure, so that it is audited and every chain still verifies."""

import logging
import re
import secrets
import shutil
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import DatabaseError, connection, transaction
from django.db.models import Q, QuerySet

from claims import ledger
from claims.models import Claim, Document, Erasure, LedgerEntry
from reports.bundles import Records, records_of
from reports.jobs import restart_steps
from reports.models import CacheEntry, Candidate, Report
from responses.deciding import withdraw_erased
from responses.erasing import claims_erased
from responses.erasing.finding import MARK
from responses.erasing.plan import TO_CLAIM, Plan
from responses.models import Removal
from subjects.models import Subject

_log = logging.getLogger(__name__)


def erase(make_plan: Callable[[], Plan], *, reason: str, by: User) -> Removal:
    """Raises CannotErase."""
    with transaction.atomic():
        # Any report may quote a page that is about to change, so none may be added to meanwhile.
        list(Subject.objects.order_by("pk").select_for_update(no_key=True).values("pk"))
        plan = make_plan()
        restart_steps()
        removal = Removal.objects.create(
            subject=plan.subject, reason=reason, ordered_by=by, rows=plan.counts
        )
        claims = _claims_touched(plan)
        theirs = Q(claims__in=claims) | Q(candidates__in=plan.rows_of(Candidate, "url"))
        theirs |= Q(pk__in=plan.rows_of(Report))
        reports = list(Report.objects.filter(theirs, private=False).distinct())
        before = [records_of(report) for report in reports]
        Erasure.objects.bulk_create(
            Erasure(claim_id=pk, reason=reason, ordered_by=by) for pk in claims
        )
        _apply(plan)
        claims_erased.send(Removal, claims=plan.rows_of(Claim))
        for report, records in zip(reports, before, strict=True):
            report.refresh_from_db()
            _note_on_chain(report, records, removal)
        for claim in plan.claims_withdrawn:
            withdraw_erased(claim, reviewer=by)
        CacheEntry.objects.all().delete()
        transaction.on_commit(lambda: _clear_copies(plan.pattern))
    return removal


def _claims_touched(plan: Plan) -> set[int]:
    claims: set[int] = set()
    for model, to_claim in TO_CLAIM.items():
        rows = model._base_manager.filter(pk__in=plan.rows_of(model))
        claims.update(rows.values_list(to_claim, flat=True))
    for path in ("document", "tests__evidence__document"):
        quoting = Claim.objects.filter(**{f"{path}__in": plan.rows_of(Document)})
        claims.update(quoting.values_list("pk", flat=True))
    return claims


def _apply(plan: Plan) -> None:
    for rows in plan.deletions:
        rows.delete()
    for pk in plan.rows_of(Document):  # so that no later reading of the page is taken for this row
        plan.change(Document, pk, fingerprint=secrets.token_hex(32))
    for model, changes in plan.changes.items():
        for pk, values in changes.items():
            # A plain QuerySet passes the ORM's guard. The triggers let only blanks through.
            QuerySet(model).filter(pk=pk).update(**values)


def _note_on_chain(report: Report, before: Records, removal: Removal) -> None:
    """Only what this erasure emptied, so that it can't make good a text that was tampered with."""
    after, erased = records_of(report), {}
    for entry in LedgerEntry.objects.filter(chain=report.chain_id):
        key = (entry.kind, entry.row)
        if key in before and key in after:
            old, new = before[key].texts, after[key].texts
            if gone := {name for name in entry.salts if old[name] and not new[name]}:
                erased[entry] = gone
    if erased and report.chain_id:
        ledger.note_erasure(report.chain_id, erased, removal=removal.pk)


def _clear_copies(pattern: re.Pattern[str] | None) -> None:
    home: Path = settings.RELIABILITY_HOME
    shutil.rmtree(home / "cache" / "pages", ignore_errors=True)
    for path in [*home.glob("mail/*"), *home.glob("steps.log")] if pattern else ():
        text = path.read_text("utf-8", errors="replace")
        if pattern and pattern.search(text):
            path.write_text(pattern.sub(MARK, text), "utf-8")
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        try:
            with connection.cursor() as cursor:  # the old bytes are in free pages and in the log
                cursor.execute("VACUUM")
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except DatabaseError as error:
            _log.warning("Erased text may remain in the database's free pages: %s", error)
