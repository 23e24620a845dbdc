"""Step 6: put one claim to the panel, on its fixed test and its verified evidence alone."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from claims.models import Evidence, FixedTest
from claims.recording import store_verdict
from engines.interface import Engine, Question
from method.panel import NO_EVIDENCE, Ballot, decide
from reports import resources
from reports.models import Job, Report, Stage
from reports.steps import Save
from reports.steps.questions import fixed_test, open_tests, question_of
from reports.steps.tables import votes_by_rule
from reports.version import current_version

_CITATION = re.compile(r"\[\d+\]")


def items(report: Report) -> list[str]:
    """Research that was set aside found nothing only because it failed. That earns no verdict."""
    unresearched = {job.item for job in report.jobs.set_aside().filter(stage=Stage.RESEARCH)}
    return [test for test in open_tests(report) if test not in unresearched]


def run(job: Job) -> Save:
    if not (test := fixed_test(job.item)).claim.quote:  # erased
        return lambda: None
    return judge(job.report, test, resources.engine_for(job))


def judge(report: Report, test: FixedTest, engine: Engine, *, as_of: date | None = None) -> Save:
    evidence = list(test.evidence.select_related("document"))
    ballots = ask_panel(engine, question_of(test.claim, report, as_of=as_of), test, evidence)
    decision = decide(ballots) if ballots else NO_EVIDENCE

    def save() -> None:
        if not test.verdicts.exists():
            made_by = {"engine": engine.name, "version": current_version()}
            store_verdict(test, decision, ballots, chain=report.chain_id, as_of=as_of, **made_by)

    return save


def ask_panel(
    engine: Engine,
    question: Question,
    test: FixedTest,
    evidence: Sequence[Evidence],
    *,
    grounded: bool = True,
) -> list[Ballot]:
    """With no verified evidence, no judge is asked."""
    if not (verified := [each for each in evidence if each.verified and each.quote]):
        return []
    if by_rule := votes_by_rule(test, verified):
        return by_rule
    resources.prepare_engine()
    passages = [each.as_passage() for each in verified]
    ballots = engine.judge(question, test.criteria, passages)
    if grounded:
        rated = zip(ballots, engine.ground(question, test.criteria, passages, ballots), strict=True)
        ballots = [replace(ballot, grounding=grounding) for ballot, grounding in rated]
    # Judges cite what they were shown by its position, and readers know it by its number.
    numbers = {f"[{at}]": f"[{each.number}]" for at, each in enumerate(verified, start=1)}
    return [
        replace(
            ballot, reasoning=_CITATION.sub(lambda c: numbers.get(c[0], c[0]), ballot.reasoning)
        )
        for ballot in ballots
    ]
