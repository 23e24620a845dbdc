"""The end of step 3: store the sample's statements as claims, fold repeats and cap the facts.

It is one job for the whole sample, so the order in which pages were read makes no difference.
"""

from datetime import date
from itertools import groupby

from django.conf import settings

from claims import ledger
from claims.models import Claim
from claims.recording import store_claims
from engines.interface import Question
from method.sampling import draw_facts, ticket
from method.statements import CHECKABLE, Kind, Status
from reports import resources
from reports.models import Candidate, Job, Report
from reports.records import sample_record
from reports.steps import Save
from reports.steps.describe import describe_claims
from reports.steps.questions import question_of


def items(report: Report) -> list[str]:
    return [str(report.size)]


def run(job: Job) -> Save:
    report = job.report
    drawn = report.candidates.drawn(report.size)
    # Two addresses can lead to one document. Its statements are taken once.
    rows = {row.document_id: row for row in drawn.readable().select_related("document")}
    pages = [claims for row in rows.values() if (claims := _claims_of(row, report))]
    if not report.private:
        pages.sort(key=lambda page: (min(map(_rank, page)), page[0].document.url))
    claims = [claim for page in pages for claim in page]
    describe_claims(claims)
    if not report.private:
        _fold_repeats(claims, report)
        _cap_facts(claims, report.seed)
    elif report.for_visitor:
        _cap_all(claims, settings.RELIABILITY_ANALYSIS_CLAIMS)

    def save() -> None:
        ledger.append(report.chain_id, [sample_record(report, report.size)])
        store_claims(claims, chain=report.chain_id)
        report.claims.add(*claims)
        drawn.update(statements=[])

    return save


def _claims_of(row: Candidate, report: Report) -> list[Claim]:
    shared = {"private": report.private, "subject": report.subject, "document": row.document}
    return [
        Claim(**fields | shared | {"due": fields["due"] and date.fromisoformat(fields["due"])})
        for fields in row.statements
    ]


def _fold_repeats(claims: list[Claim], report: Report) -> None:
    """The earliest counts. What the report already has stays, and gives way only as a promise."""
    stored = report.claims.filter(status__in=CHECKABLE).exclude(quote="").with_verdicts()
    groups: dict[int, list[Claim]] = {}  # of statements that say the same, by each one's id
    known: list[tuple[Question, list[Claim]]] = []
    for claim in stored:
        group = groups[claim.pk] = groups.get(claim.repeat_of_id or claim.displaces_id or 0, [])
        group.append(claim)
        known.append((question_of(claim, report), group))
    for claim in (claim for claim in claims if claim.status in CHECKABLE):
        question = question_of(claim, report)
        group = next((group for said, group in known if _is_the_same(said, question)), [])
        if group and claim.kind == Kind.PROMISE and _rank(claim) < min(map(_rank, group)):
            claim.displaces = min(group, key=_rank)
        elif group:
            first = min(group, key=_rank) if claim.kind == Kind.PROMISE else group[0]
            claim.status, claim.repeat_of = Status.REPEAT, first
        group.append(claim)
        known.append((question, group))


def _is_the_same(one: Question, other: Question) -> bool:
    engine = resources.engine()
    may_have_moved = one.kind is other.kind is Kind.PROMISE and one.url != other.url
    return engine.same_claim(one, other) or (may_have_moved and engine.same_promise(one, other))


def _rank(claim: Claim) -> tuple[date, date]:
    """A page that is revised often keeps its date, so then the earlier deadline came first."""
    due = claim.due if claim.kind == Kind.PROMISE else None
    return claim.document.published or date.max, due or date.max


def _cap_facts(claims: list[Claim], seed: int) -> None:
    facts = (c for c in claims if c.kind == Kind.FACTUAL and c.status == Status.PENDING)
    for url, group in groupby(facts, key=lambda claim: claim.document.url):
        of_page = list(group)
        drawn = draw_facts([claim.quote for claim in of_page], url=url, seed=seed)
        for position, claim in enumerate(of_page):
            if position not in drawn:
                claim.status = Status.NOT_SAMPLED


def _cap_all(claims: list[Claim], most: int) -> None:
    """Promises and predictions that are due come first. Within a rank the draw is by lot."""

    def rank(claim: Claim) -> tuple[bool, bool, object]:
        is_ahead = claim.status == Status.NOT_YET_DUE
        return is_ahead, claim.kind == Kind.FACTUAL, ticket(0, claim.quote)

    for claim in sorted((c for c in claims if c.status in CHECKABLE), key=rank)[most:]:
        claim.status = Status.NOT_SAMPLED
