"""Step 6: put one claim to the panel, on its fixed test and its verified evidence alone."""

from claims.models import Claim, Verdict, Vote
from method.panel import NO_EVIDENCE, Ballot, decide
from method.statements import Kind, Status
from reports import resources
from reports.models import Job, Report, Stage
from reports.steps import Save
from reports.steps.questions import fixed_test_of, open_tests, question_of


def items(report: Report) -> list[str]:
    """Research that was set aside found nothing only because it failed. That earns no verdict."""
    unresearched = {job.item for job in report.jobs.set_aside().filter(stage=Stage.RESEARCH)}
    return [test for test in open_tests(report) if test not in unresearched]


def run(job: Job) -> Save:
    report, test = job.report, fixed_test_of(job)
    verified = test.evidence.filter(verified=True).select_related("document")
    ballots: list[Ballot] = []
    decision = NO_EVIDENCE
    if passages := [evidence.as_passage() for evidence in verified]:
        resources.prepare_engine()
        question = question_of(test.claim, report)
        ballots = resources.engine_for(job).judge(question, test.criteria, passages)
        decision = decide(ballots)
    timed = test.claim.kind == Kind.PROMISE

    def save() -> None:
        if test.verdicts.exists():
            return
        verdict = Verdict.objects.create(
            test=test,
            answer=decision.verdict,
            reason=decision.reason,
            confidence=decision.confidence,
            on_time=decision.on_time if timed else None,
            disagreement=decision.disagreement,
            needs_review=decision.needs_review,
            engine=report.engine,
        )
        Vote.objects.bulk_create(
            Vote(
                verdict=verdict,
                judge=ballot.judge,
                answer=ballot.verdict,
                confidence=ballot.confidence,
                reasoning=ballot.reasoning,
                on_time=ballot.on_time if timed else None,
            )
            for ballot in ballots
        )
        Claim.objects.filter(pk=test.claim_id).update(status=Status.CHECKED)

    return save
