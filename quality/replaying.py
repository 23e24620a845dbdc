"""Judging an edition's stored evidence again with the running method. Nothing is stored."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.conf import settings

from claims.models import Verdict
from claims.models.findings import BY_STAFF
from engines.interface import Engine, UnusableReply
from engines.metering import BudgetSpent
from method.panel import NO_EVIDENCE, decide
from method.statements import Kind
from method.terms import Shape
from quality.spending import RunMeter
from reports import resources
from reports.errors import ReportError
from reports.making import Display
from reports.models import Edition, Report
from reports.output import Json
from reports.steps.fix_test import with_terms
from reports.steps.judge import ask_panel
from reports.steps.questions import question_of, terms_of
from reports.version import current_version
from sources.web import Outage


def replay(edition: Edition, *, display: Display) -> Json:
    report, meter = edition.report, RunMeter()
    counted = set(edition.verdicts.values_list("pk", flat=True))
    claims = edition.claims.with_findings()
    verdicts = [
        verdict
        for claim in claims
        for test in claim.tests.all()
        for verdict in test.verdicts.all()
        if verdict.pk in counted
    ]
    whole = [verdict for verdict in verdicts if not _is_erased(verdict)]
    resources.prepare_engine()
    engine, outcomes = resources.engine().metered(meter), []
    with display() as show, ThreadPoolExecutor(settings.RELIABILITY_JOBS_AT_ONCE) as threads:
        try:
            for outcome in threads.map(partial(_again, engine, report), whole):
                outcomes.append(outcome)
                show("Judging again", len(outcomes), len(whole))
        except (BudgetSpent, Outage, UnusableReply) as error:
            raise ReportError(f"The replay stopped, and changed nothing. {error}") from error
        finally:
            meter.stop("The replay has ended.")
            threads.shutdown(cancel_futures=True)
    return {
        "subject": report.name,
        "edition": edition.number,
        "made_with": {"method_version": report.method_version, "engine": report.engine},
        "method_version": current_version(),
        "engine": engine.name,
        "judged": len(whole),
        "erased": len(verdicts) - len(whole),
        "changes": [each for each in outcomes if each["before"] != each["after"]],
    }


def _is_erased(verdict: Verdict) -> bool:
    return not (verdict.test.if_true and all(each.quote for each in verdict.evidence))


def _again(engine: Engine, report: Report, counted: Verdict) -> Json:
    """Where a person gave the verdict, it is the machine's own that is compared."""
    test, by_staff = counted.test, counted.engine == BY_STAFF
    before = test.unaided if by_staff else counted
    question = question_of(test.claim, report, as_of=before.as_of)
    asked = with_terms(report, test, engine)
    ballots = ask_panel(engine, question, asked, before.evidence, grounded=False)
    after = decide(ballots) if ballots else NO_EVIDENCE
    is_timed = question.kind is Kind.PROMISE and terms_of(asked).shape is Shape.EVENT
    return {
        "id": test.claim.public_id,
        "quote": test.claim.quote,
        "before": {"verdict": before.answer, "on_time": before.on_time if is_timed else None},
        "after": {"verdict": after.verdict.value, "on_time": after.on_time if is_timed else None},
        "staff_verdict": counted.answer if by_staff else None,
        "reasons": [f"{ballot.judge}: {ballot.reasoning}" for ballot in ballots],
    }
