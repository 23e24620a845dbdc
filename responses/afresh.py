"""Researching and judging the replacement of a voided test, one job for each step."""

from django.db.models import Max, QuerySet

from claims.models import Action, FixedTest, LedgerEntry, Verdict
from claims.recording import store_tests
from proof.chain import Kind
from reports import resources
from reports.models import Errand, Job, Report, Stage
from reports.steps import Save
from reports.steps.fix_test import with_terms
from reports.steps.judge import judge
from reports.steps.questions import fixed_test
from reports.steps.research import research
from reports.steps.score import publish_again
from reports.steps.stamp import stamp

_AFTER = {Stage.STAMP.value: Stage.RESEARCH, Stage.RESEARCH.value: Stage.JUDGE}


def begin(test: FixedTest, step: Stage = Stage.STAMP) -> None:
    Job.objects.create(stage=Errand.AFRESH, item=f"{step} {test.pk}")


def job_of(test: FixedTest) -> Job | None:
    items = [f"{step} {test.pk}" for step in Stage]
    return Job.objects.unfinished().filter(stage=Errand.AFRESH, item__in=items).first()


def failed_tests() -> QuerySet[FixedTest]:
    failed = Job.objects.failed().filter(stage=Errand.AFRESH)
    tests = FixedTest.objects.filter(pk__in=[job.item.split()[1] for job in failed])
    return tests.exclude(claim__reviews__action=Action.WITHDRAW)


def run(job: Job) -> Save:
    step, pk = job.item.split()
    test = fixed_test(pk)
    report = Report.objects.get(claims=test.claim)
    if not _is_wanted(report, test):
        return lambda: None
    if test.terms is None:
        return _succeed(report, test, with_terms(report, test, resources.engine_for(job, report)))
    # A promise that was followed up is researched as far again.
    as_of = Verdict.objects.filter(test__claim=test.claim).aggregate(day=Max("as_of"))["day"]
    if step == Stage.STAMP:
        entry = LedgerEntry.objects.get(chain=report.chain_id, kind=Kind.TEST, row=pk)
        store = stamp(report, str(entry.position))
    elif step == Stage.RESEARCH:
        store = research(report, test, resources.engine_for(job, report), job=job, as_of=as_of)
    else:
        store = judge(report, test, resources.engine_for(job, report), as_of=as_of)

    def save() -> None:
        report.lock()
        if not _is_wanted(report, test):
            return
        store()
        if step in _AFTER:
            begin(test, _AFTER[step])
        else:
            publish_again(report, test.claim)

    return save


def _succeed(report: Report, test: FixedTest, successor: FixedTest) -> Save:
    def save() -> None:
        report.lock()
        if _is_wanted(report, test):
            store_tests([successor], chain=report.chain_id)
            begin(successor)

    return save


def _is_wanted(report: Report, test: FixedTest) -> bool:
    return not report.erased and not test.claim.reviews.filter(action=Action.WITHDRAW).exists()
