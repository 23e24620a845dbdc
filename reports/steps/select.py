"""The end of step 3: store the sample's statements as claims, fold repeats and cap the facts.

It is one job for the whole sample, so the order in which pages were read makes no difference.
"""

from datetime import date
from itertools import groupby

from claims import ledger
from claims.models import Claim
from claims.recording import store_claims
from method.sampling import draw_facts
from method.statements import CHECKABLE, Kind, Status
from reports import resources
from reports.models import Candidate, Job, Report
from reports.records import sample_record
from reports.steps import Save
from reports.steps.questions import question_of


def items(report: Report) -> list[str]:
    return [str(report.size)]


def run(job: Job) -> Save:
    report = job.report
    drawn = report.candidates.drawn(report.size)
    # Two addresses can lead to one document. Its statements are taken once.
    rows = {row.document_id: row for row in drawn.readable().select_related("document")}
    claims = [claim for row in rows.values() for claim in _claims_of(row, report)]
    if not report.private:
        # The sort is stable, so each page's claims stay in the page's order.
        claims.sort(key=lambda claim: (claim.document.published or date.max, claim.document.url))
        _fold_repeats(claims, report)
        _cap_facts(claims, report.seed)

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
    """The earliest counts, except that what the report already has stays."""
    engine = resources.engine()
    stored = report.claims.filter(status__in=CHECKABLE - {Status.REPEAT}).exclude(quote="")
    counted = [(claim, question_of(claim, report)) for claim in stored.with_verdicts()]
    for claim in (claim for claim in claims if claim.status in CHECKABLE):
        question = question_of(claim, report)
        first = next((first for first, said in counted if engine.same_claim(said, question)), None)
        if first is None:
            counted.append((claim, question))
        else:
            claim.status, claim.repeat_of = Status.REPEAT, first


def _cap_facts(claims: list[Claim], seed: int) -> None:
    facts = (c for c in claims if c.kind == Kind.FACTUAL and c.status == Status.PENDING)
    for url, group in groupby(facts, key=lambda claim: claim.document.url):
        of_page = list(group)
        drawn = draw_facts([claim.quote for claim in of_page], url=url, seed=seed)
        for position, claim in enumerate(of_page):
            if position not in drawn:
                claim.status = Status.NOT_SAMPLED
