"""Step 3: read one document's statements, and verify their quotes.

They wait on the candidate until `select` makes claims of them. A page that fails changes the
draws after it, so a page that has been read may yet drop out of the sample.
"""

import logging
from dataclasses import asdict
from datetime import date
from typing import Any

from django.db import transaction

from claims.models import Document
from engines.countries.finding import with_statistics
from engines.interface import Engine, Statement, UnusableReply
from engines.metering import BudgetSpent
from method.signals import agreement_of
from method.statements import CHECKABLE, Kind, Status, status_by_date
from proof.serializing import dump
from reports import resources, uploads
from reports.errors import PERMANENT
from reports.models import Candidate, Job, Report
from reports.reconnecting import DATABASE_DOWN
from reports.steps import Save
from reports.steps.batch import keeps, rule_of
from reports.steps.documents import read_document
from reports.steps.financial_year import note_year_end
from reports.steps.quotes import verify_quote
from sources.pages import Page
from sources.web import Outage, UnreadablePage

ENGINE_FAULT = "The engine failed while reading this page"
MOST_FROM_A_VISITOR = 5_000  # statements, all of which each view of the result loads

_log = logging.getLogger(__name__)


def items(report: Report) -> list[str]:
    drawn = report.candidates.drawn(report.size).readable()
    return [str(pk) for pk in drawn.values_list("pk", flat=True)]


def run(job: Job) -> Save:
    report, engine = job.report, resources.engine_for(job)
    row = Candidate.objects.filter(pk=job.item)
    url, place = row.values_list("url", "place").get()
    page, statements = None, []
    note_year_end(report)
    try:
        page = read_document(job, url)
        if not (fault := language_fault(engine, page)):
            said = engine.read_statements(page, report.profile, as_of=report.as_of)
            said = with_statistics(said, page, report.profile)
            if report.for_visitor and len(said) > MOST_FROM_A_VISITOR:
                page = None
                raise UnreadablePage(
                    f"It has more than {MOST_FROM_A_VISITOR:,} statements. Send a part of it."
                )
            read = [_fields(statement, page, report.as_of) for statement in said]
            statements = _read_twice(read, page, place, engine, report)
    except UnreadablePage as error:
        fault = str(error)
    except (*PERMANENT, *DATABASE_DOWN, Outage, BudgetSpent):
        raise  # none of these is the page's fault
    except UnusableReply:
        if not job.is_last_attempt:
            raise
        fault = f"{ENGINE_FAULT}: its model gave no answer that could be used."
    except Exception as error:
        if not job.is_last_attempt:
            raise
        _log.exception("The engine failed on %s", url)
        fault = engine_fault(error)

    def save() -> None:
        row.filter(document=None, error="").update(
            document=Document.objects.store(page) if page else None,
            title=page.title if page else "",
            statements=statements,
            error=fault,
        )
        transaction.on_commit(lambda: uploads.discard(url))

    return save


def language_fault(engine: Engine, page: Page) -> str:
    if engine.reads(page.language):
        return ""
    return f"The engine can't read this page's language ({page.language or 'unknown'})."


def engine_fault(error: Exception) -> str:
    # This is published, so the details stay in the log.
    return f"{ENGINE_FAULT} ({type(error).__name__})."


def _fields(statement: Statement, page: Page, as_of: date) -> dict[str, Any]:
    """The statement as a claim's fields, in JSON."""
    quote = verify_quote(statement.quote, page, near=statement.start)
    return {
        **{name: value for name, value in vars(statement).items() if name != "terms"},
        "stored_terms": dump(statement.terms),
        **asdict(quote),
        "kind": statement.kind or "",
        "status": _status(statement, as_of) if quote.verified else Status.UNVERIFIED_QUOTE,
        "due": statement.due.isoformat() if statement.due else None,
    }


def _read_twice(
    statements: list[dict[str, Any]], page: Page, place: int | None, engine: Engine, report: Report
) -> list[dict[str, Any]]:
    """Checkable statements gain the second reader's agreement, if the report keeps any."""
    claims, rule = [each for each in statements if each["status"] in CHECKABLE], rule_of(report)
    is_needed = not report.extract_only and any(
        keeps(report, rule, place, fields) for fields in claims
    )
    if is_needed and (again := engine.read_again(page, report.profile)) is not None:
        for fields in claims:
            fields["agreement"] = agreement_of(fields["quote"], again)
    return statements


def _status(statement: Statement, as_of: date) -> Status:
    """The engine says whether a statement is checkable. Whether it is due is ours to work out."""
    if statement.status not in CHECKABLE:
        return statement.status
    if statement.kind is None:
        return Status.VAGUE
    if statement.kind is Kind.FACTUAL:
        return Status.PENDING
    return status_by_date(statement.due, as_of=as_of)
