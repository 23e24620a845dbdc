"""Step 4: fix a test for each of one document's claims, before any research.

A claim that is not yet due gets its test now, when no one can know the outcome.
"""

from claims.models import Claim, FixedTest, Mention
from claims.models.claim import ClaimQuerySet
from claims.recording import store_tests
from engines.interface import Engine
from method.statements import Status
from method.terms import Terms
from reports import resources
from reports.models import Job, Report
from reports.steps import Save
from reports.steps.questions import question_of
from reports.steps.tables import terms_by_rule
from reports.steps.updates import later_updates


def items(report: Report) -> list[str]:
    return list(_untested(report, report.claims.all()))


def run(job: Job) -> Save:
    report, document = job.report, int(job.item.split()[0])
    claims = report.claims.filter(document=document).prefetch_related("document")
    return fix_tests(report, _untested(report, claims).get(job.item, []), resources.engine_for(job))


def fix_tests(report: Report, claims: list[Claim], engine: Engine) -> Save:
    written = zip(claims, _write_terms(report, claims, engine), strict=True)
    updates = [] if report.private else list(later_updates(claims))

    def save() -> None:
        store_tests([FixedTest.of(claim, terms) for claim, terms in written], chain=report.chain_id)
        Mention.objects.bulk_create(updates)

    return save


def with_terms(report: Report, test: FixedTest, engine: Engine) -> FixedTest:
    """The test itself or, if it has no terms, a successor that is not yet stored."""
    if test.terms:
        return test
    (terms,) = _write_terms(report, [test.claim], engine)
    return test.followed_by(terms, is_successor=True)


def _write_terms(report: Report, claims: list[Claim], engine: Engine) -> list[Terms]:
    ruled = [terms_by_rule(claim, report.as_of) for claim in claims]
    asked = [question_of(c, report) for c, terms in zip(claims, ruled, strict=True) if not terms]
    written = engine.write_tests(asked) if asked else []
    if len(written) != len(asked):
        raise ValueError("The engine did not give one test for each claim.")
    rest = iter(written)
    return [terms or next(rest) for terms in ruled]


def _untested(report: Report, claims: ClaimQuerySet) -> dict[str, list[Claim]]:
    """By job. A document gets another for each round that takes more of its claims."""
    if report.extract_only:
        return {}
    rounds = enumerate(report.rounds(), start=1)
    taken_in = {public_id: f" round {n}" for n, each in rounds for public_id in each.claims}
    claims = claims.filter(status__in=[Status.PENDING, Status.NOT_YET_DUE], tests=None)
    jobs: dict[str, list[Claim]] = {}
    for claim in claims.exclude(quote=""):  # erased
        if report.wants(claim.quote):
            item = f"{claim.document_id}{taken_in.get(claim.public_id, '')}"
            jobs.setdefault(item, []).append(claim)
    return jobs
