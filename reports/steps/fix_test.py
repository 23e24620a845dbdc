"""Step 4: fix a test for each of one document's claims, before any research.

A claim that is not yet due gets its test now, when no one can know the outcome.
"""

from claims.models import Claim, FixedTest
from claims.recording import store_tests
from engines.interface import Engine
from method.answers import GRADED
from method.statements import Status
from reports import resources
from reports.models import Job, Report
from reports.steps import Save
from reports.steps.questions import question_of
from reports.steps.tables import criteria_by_rule


def items(report: Report) -> list[str]:
    return list(dict.fromkeys(str(claim.document_id) for claim in _untested(report)))


def run(job: Job) -> Save:
    report = job.report
    claims = [claim for claim in _untested(report) if claim.document_id == int(job.item)]
    return fix_tests(report, claims, resources.engine_for(job))


def fix_tests(report: Report, claims: list[Claim], engine: Engine) -> Save:
    ruled = {claim: test for claim in claims if (test := criteria_by_rule(claim, report.as_of))}
    questions = [question_of(claim, report) for claim in claims if claim not in ruled]
    tests = list(engine.write_tests(questions)) if questions else []
    for place, claim in enumerate(claims):
        if claim in ruled:
            tests.insert(place, ruled[claim])
    if len(tests) != len(claims) or not all(t.get(a, "").strip() for t in tests for a in GRADED):
        raise ValueError("The engine did not give every claim a criterion for each graded answer.")

    def save() -> None:
        fixed = [
            FixedTest(claim=claim, **{f"if_{answer}": test[answer] for answer in GRADED})
            for claim, test in zip(claims, tests, strict=True)
        ]
        store_tests(fixed, chain=report.chain_id)

    return save


def _untested(report: Report) -> list[Claim]:
    if report.extract_only:
        return []
    claims = report.claims.filter(status__in=[Status.PENDING, Status.NOT_YET_DUE], tests=None)
    return [claim for claim in claims.exclude(quote="") if report.wants(claim.quote)]  # erased
