"""Step 6: put one claim to the panel, on its fixed test and its verified evidence alone."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from claims.models import Evidence, FixedTest
from claims.recording import store_verdict
from engines.interface import Engine, Passage, Question
from method.panel import NO_EVIDENCE, Ballot, decide, vote
from method.readings import Account
from method.terms import Terms
from reports import resources
from reports.models import Job, Report, Stage
from reports.steps import Save
from reports.steps.questions import fixed_test, open_tests, question_of, terms_of
from reports.steps.tables import votes_by_rule
from reports.version import current_version

_CITATION = re.compile(r"\[(\d+)\]")


def items(report: Report) -> list[str]:
    """Research that was set aside found nothing only because it failed. That earns no verdict."""
    unresearched = {job.item for job in report.jobs.set_aside().filter(stage=Stage.RESEARCH)}
    return [test for test in open_tests(report) if test not in unresearched]


def run(job: Job) -> Save:
    if not (test := fixed_test(job.item)).claim.quote or test.terms is None:  # erased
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
    terms, passages = terms_of(test), [each.as_passage() for each in verified]
    accounts = accounts_of(engine, question, terms, passages)
    # Judges cite what they were shown by its position, and readers know it by its number.
    numbers = {at: each.number for at, each in enumerate(verified, start=1)}
    ballots = [vote(terms, _renumbered(account, numbers)) for account in accounts]
    if not grounded:
        return ballots
    rated = engine.ground(question, terms, passages, [vote(terms, each) for each in accounts])
    return [replace(b, grounding=grounding) for b, grounding in zip(ballots, rated, strict=True)]


def accounts_of(
    engine: Engine, question: Question, terms: Terms, passages: Sequence[Passage]
) -> list[Account]:
    """Without any reading of a passage that the judge was not shown."""
    shown = range(1, len(passages) + 1)
    return [
        replace(account, readings=tuple(r for r in account.readings if r.passage in shown))
        for account in engine.judge(question, terms, passages)
    ]


def _renumbered(account: Account, numbers: Mapping[int, int]) -> Account:
    cited = {str(at): number for at, number in numbers.items()}
    return replace(
        account,
        readings=tuple(replace(r, passage=numbers[r.passage]) for r in account.readings),
        explanation=_CITATION.sub(lambda c: f"[{cited.get(c[1], c[1])}]", account.explanation),
    )
