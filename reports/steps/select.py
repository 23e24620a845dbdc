"""The end of step 3: store the sample's statements as claims, fold repeats and cap the facts.

It is one job for the whole sample, so the order in which pages were read makes no difference.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from django.conf import settings

from claims import ledger
from claims.models import Claim
from claims.recording import store_claims
from companies.findings import store_findings
from engines.countries.reading import read_statistic
from engines.countries.statistic import Statistic
from engines.interface import Engine, Question
from method.register import Rule
from method.sampling import draw_facts, ticket
from method.statements import CHECKABLE, LOOKING_AHEAD, Kind, Status
from reports import resources
from reports.models import Candidate, Job, Report
from reports.records import sample_record
from reports.steps import Save
from reports.steps.batch import keeps, rule_of
from reports.steps.describe import describe_claims
from reports.steps.questions import question_of


def items(report: Report) -> list[str]:
    return [str(report.size)]


def run(job: Job) -> Save:
    report = job.report
    drawn = report.candidates.drawn(report.size)
    pages = _pages(report)
    if not report.private:
        pages.sort(key=lambda page: (min(map(_rank, page)), page[0].document.url))
    claims = [claim for page in pages for claim in page]
    describe_claims(claims)
    if not report.private:
        threads = _fold_repeats(claims, report)
        _cap_facts(claims, report.seed)
        if report.is_full:
            _hold_for_batches(threads)
    elif report.for_visitor:
        _cap_all(claims, settings.RELIABILITY_ANALYSIS_CLAIMS)

    def save() -> None:
        ledger.append(report.chain_id, [sample_record(report, report.size)])
        store_claims(claims, chain=report.chain_id)
        report.claims.add(*claims)
        store_findings(claims, profile=report.profile, subject=report.subject)
        drawn.update(statements=[])

    return save


def _pages(report: Report) -> list[list[Claim]]:
    """The new claims of each document. Two addresses can lead to one, which is taken once."""
    rule = rule_of(report)
    rows = report.candidates.drawn(report.size).readable().select_related("document")
    pages: dict[int | None, list[Claim]] = {}
    for row in rows.defer("document__blocks").iterator(chunk_size=10):
        if row.document_id not in pages:
            pages[row.document_id] = _claims_of(row, report, rule)
    return list(filter(None, pages.values()))


def _claims_of(row: Candidate, report: Report, rule: Rule) -> list[Claim]:
    shared = {"private": report.private, "subject": report.subject, "document": row.document}
    return [
        Claim(**fields | shared | {"due": fields["due"] and date.fromisoformat(fields["due"])})
        for fields in row.statements
        if keeps(report, rule, row.place, fields)
    ]


@dataclass(frozen=True)
class _Said:
    """What a statement is compared by."""

    question: Question
    statistic: Statistic | None


def _fold_repeats(claims: list[Claim], report: Report) -> list[list[Claim]]:
    """Gives the groups. The earliest counts, but a fact that the report has never gives way."""
    engine = resources.engine()
    stored = report.claims.filter(status__in=CHECKABLE).exclude(quote="").select_related("document")
    by_id: dict[int, list[Claim]] = {}
    groups: list[list[Claim]] = []
    known: defaultdict[str, list[tuple[_Said, list[Claim]]]] = defaultdict(list)  # by kind
    for claim in [*stored.defer("document__text", "document__blocks"), *claims]:
        if claim.status not in CHECKABLE:
            continue
        said = _Said(question_of(claim, report), read_statistic(claim.quote))
        if claim.pk:
            group = by_id[claim.pk] = by_id.get(claim.repeat_of_id or claim.displaces_id or 0, [])
        else:
            alike = (its for other, its in known[claim.kind] if _is_the_same(other, said, engine))
            group = next(alike, [])
            _link(claim, group)
        if not group:
            groups.append(group)
        group.append(claim)
        known[claim.kind].append((said, group))
    return groups


def _is_the_same(one: _Said, other: _Said, engine: Engine) -> bool:
    if one.statistic and other.statistic:
        return one.statistic == other.statistic
    first, second = one.question, other.question
    if first.quote == second.quote and first.url == second.url and first.terms != second.terms:
        return False  # one sentence with two deadlines or figures
    may_have_moved = first.kind in LOOKING_AHEAD and first.url != second.url
    return engine.same_claim(first, second) or (
        may_have_moved and engine.same_promise(first, second)
    )


def _link(claim: Claim, group: list[Claim]) -> None:
    if not group:
        return
    first = min(group, key=_rank) if claim.kind in LOOKING_AHEAD else group[0]
    if claim.kind in LOOKING_AHEAD and _rank(claim) < _rank(first):
        claim.displaces = first
    else:
        claim.status, claim.repeat_of = Status.REPEAT, first


def _rank(claim: Claim) -> tuple[date, date]:
    """A page that is revised often keeps its date, so then the earlier deadline came first."""
    due = claim.due if claim.kind in LOOKING_AHEAD else None
    return claim.document.published or date.max, due or date.max


def _hold_for_batches(groups: list[list[Claim]]) -> None:
    """A thread that the report had before is not held, or it would lose its verdict."""
    for group in groups:
        if group[0].kind in LOOKING_AHEAD and not group[0].pk:
            for claim in group:
                if claim.status == Status.PENDING:
                    claim.status = Status.NOT_SAMPLED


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
