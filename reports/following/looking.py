"""Checking a promise or prediction that has fallen due, or is still unresolvable."""

from datetime import date

from django.conf import settings
from django.utils import timezone

from claims.models import Claim, FixedTest, LedgerEntry, Watch
from claims.recording import store_tests, store_verdict
from engines.interface import Engine
from method.evidence import Stance
from method.panel import NO_EVIDENCE, decide
from method.quotes import fold
from proof import chain
from reports import resources
from reports.following.watching import day_to_look
from reports.models import Job, Report
from reports.models.edition import Cause
from reports.steps import Save
from reports.steps.fix_test import fix_tests, with_terms
from reports.steps.judge import ask_panel
from reports.steps.questions import question_of
from reports.steps.research import gather
from reports.steps.score import publish_again
from reports.steps.stamp import stamp
from reports.version import current_version


def run(job: Job) -> Save:
    claim, today = _claim(job.item), timezone.localdate()
    report, row = Report.objects.get(claims=claim), Watch.objects.filter(claim=claim)
    watch = row.get()
    last = watch.looked_on or report.as_of
    day = watch.look_on and day_to_look(claim, last)
    if day is None or day > today or not Report.objects.public().contains(report):
        return lambda: None
    engine, seen = resources.engine_for(job, report), _state(claim)
    # A repeat that has come to count has no test yet. Each step is stored before the next begins.
    if (test := claim.test) is None:
        store, is_over = fix_tests(report, [claim], engine), False
    elif claim.verdict and _archive_has_nothing_new(report, last, today):
        store, is_over = lambda: None, True
    elif test.terms is None:
        successor = with_terms(report, test, engine)
        store, is_over = lambda: store_tests([successor], chain=report.chain_id), False
    elif position := _awaiting_a_stamp(report, test):
        store, is_over = stamp(report, position), False
    else:
        store, is_over = _look(report, test, engine, job, today), True

    def save() -> None:
        report.lock()
        if _state(_claim(job.item)) != seen:  # staff have stepped in meanwhile
            return
        if row.get().look_on is None:  # a larger sample has found an earlier statement
            return
        store()
        if is_over:
            row.update(looked_on=today, look_on=day_to_look(_claim(job.item), today))
        else:
            row.update(look_on=max(today, day_to_look(_claim(job.item), last) or today))

    return save


def _look(report: Report, test: FixedTest, engine: Engine, job: Job, today: date) -> Save:
    """The panel sits again only on a new source, or it would be asked until it gave way."""
    claim, before = test.claim, test.claim.verdict
    old = list(test.evidence.select_related("document"))
    found = gather(report, test, engine, job=job, as_of=today)
    quoted = {(each.document.url, fold(each.quote)) for each in old}
    new = [each for each in found.evidence if (each.document.url, fold(each.quote)) not in quoted]
    cited = {(each.document.url, each.document.text) for each in old}
    sits = before is None or any(
        each.verified
        and each.stance != Stance.NO_DATA
        and (each.document.url, each.document.text) not in cited
        for each in new
    )
    for number, each in enumerate(new, start=len(old) + 1):
        each.number = number
    question = question_of(claim, report, as_of=today)
    ballots = ask_panel(engine, question, test, [*old, *new]) if sits else []
    decision = decide(ballots) if ballots else NO_EVIDENCE

    def save() -> None:
        found.store(new if sits else [])
        if sits:
            made_by = {"engine": engine.name, "version": current_version()}
            store_verdict(test, decision, ballots, chain=report.chain_id, as_of=today, **made_by)
            if before is None or before.answer != decision.verdict:
                publish_again(report, claim, Cause.FOLLOW_UP)

    return save


def _claim(pk: str) -> Claim:
    return Claim.objects.with_verdicts().get(pk=pk)


def _state(claim: Claim) -> tuple[object, ...]:
    return claim.quote, claim.test, claim.verdict, len(claim.reviews.all()), claim.erasures.count()


def _awaiting_a_stamp(report: Report, test: FixedTest) -> str:
    """The test's place on the chain, if an authority is set and no stamp reaches that far."""
    if not settings.RELIABILITY_TSA_URL or test.verdicts.all():
        return ""
    entries = LedgerEntry.objects.filter(chain=report.chain_id)
    position = entries.get(kind=chain.Kind.TEST, row=test.pk).position
    reaches = entries.filter(kind=chain.Kind.STAMP).values_list("row", flat=True)
    return "" if any(int(reach) >= position for reach in reaches) else str(position)


def _archive_has_nothing_new(report: Report, last: date, today: date) -> bool:
    if report.is_live or (web := resources.web_today(report)).identity != report.archive_identity:
        return False
    return all(page.is_out_by(last) for page in resources.pages_as_of(web, today))
