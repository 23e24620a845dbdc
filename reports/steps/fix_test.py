"""Step 4: fix a test for each of one document's claims, before any research."""

from claims.models import Claim, FixedTest
from claims.recording import store_tests
from method.answers import GRADED
from method.quotes import fold
from method.statements import Status
from reports import resources
from reports.models import Job, Report
from reports.steps import Save
from reports.steps.questions import question_of


def items(report: Report) -> list[str]:
    return list(dict.fromkeys(str(claim.document_id) for claim in _untested(report)))


def run(job: Job) -> Save:
    report = job.report
    claims = [claim for claim in _untested(report) if claim.document_id == int(job.item)]
    questions = [question_of(claim, report) for claim in claims]
    tests = resources.engine_for(job).write_tests(questions) if questions else []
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
    wanted = [fold(text) for text in report.matches] or [""]
    claims = report.claims.filter(status=Status.PENDING, tests=None).exclude(quote="")  # erased
    return [claim for claim in claims if any(text in fold(claim.quote) for text in wanted)]
