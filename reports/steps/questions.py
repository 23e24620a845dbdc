"""Stored claims as an engine sees them."""

from datetime import date

from claims.models import Claim, FixedTest
from engines.interface import Question
from method.statements import Kind, Status
from method.terms import Terms
from reports.models import Report


def question_of(claim: Claim, report: Report, *, as_of: date | None = None) -> Question:
    return Question(
        subject=report.profile,
        url=claim.document.url,
        title=claim.document.title,
        said_on=claim.document.published,
        quote=claim.quote,
        restatement=claim.restatement,
        kind=Kind(claim.kind),
        due=claim.due,
        as_of=as_of or report.as_of,
        language=claim.document.language or None,
        terms=claim.terms,
    )


def terms_of(test: FixedTest) -> Terms:
    if (terms := test.terms) is None:
        raise ValueError("A test with no terms can be neither researched nor judged.")
    return terms


def open_tests(report: Report) -> list[str]:
    """The tests that still await a verdict, as the items of jobs."""
    tests = FixedTest.objects.filter(claim__reports=report, claim__status=Status.PENDING)
    first = tests.filter(supersedes=None, superseded_by=None)  # a replacement has a job of its own
    return [str(pk) for pk in first.values_list("pk", flat=True)]


def fixed_test(item: str) -> FixedTest:
    return FixedTest.objects.select_related("claim__document").get(pk=item)
