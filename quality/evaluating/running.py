"""A run over a whole file. Each row is stored as it is judged, so a run that stops loses little."""

import hashlib
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict

from django.conf import settings
from django.utils import timezone

from engines.interface import UnusableReply
from engines.metering import BudgetSpent
from method.answers import Verdict
from method.panel import NO_EVIDENCE, Ballot, decide
from quality.evaluating.panel import judge_case, swapped_evidence
from quality.evaluating.rows import Case, Labeller
from quality.measuring.metrics import Json, metrics_of
from quality.measuring.outcome import Outcome
from quality.models import Evaluation, Prediction
from quality.spending import RunMeter
from quality.suites import labeller_of
from reports import resources
from reports.errors import ReportError
from reports.making import Display
from reports.version import current_version
from sources.web import Outage

_KEPT = "What is done is kept: run the same command to carry on."


def evaluate(
    cases: Sequence[Case], *, name: str, labelled_by: Labeller | None, display: Display
) -> Evaluation:
    """The stored run of these rows under the running method, finished if need be."""
    engine = [current_version(), settings.RELIABILITY_ENGINE]
    rows = json.dumps([engine, [asdict(case) for case in cases]], default=str)
    run, _ = Evaluation.objects.get_or_create(
        key=hashlib.sha256(rows.encode()).hexdigest(),
        defaults={"method_version": current_version(), "rows": len(cases)},
    )
    done = set(run.predictions.values_list("row", flat=True))
    if left := [case for case in cases if case.id not in done]:
        run.engine, run.model_revisions = resources.engine().name, dict(resources.prepare_engine())
        run.save(update_fields=["engine", "model_revisions"])
        _judge(run, left, cases, display)
    run.name = name
    run.labelled_by = labelled_by or labeller_of(cases) or run.labelled_by
    run.metrics, run.finished_at = _metrics(run, cases), run.finished_at or timezone.now()
    run.save(update_fields=["name", "labelled_by", "metrics", "finished_at"])
    run.refresh_from_db()
    return run


def _judge(run: Evaluation, left: Sequence[Case], cases: Sequence[Case], display: Display) -> None:
    meter, today = RunMeter(), timezone.localdate()
    engine = resources.engine().metered(meter)
    swaps = swapped_evidence([case for case in cases if case.label])
    failures: dict[str, Exception] = {}
    threads = ThreadPoolExecutor(settings.RELIABILITY_JOBS_AT_ONCE)
    work = {
        threads.submit(judge_case, engine, c, c.evidence, swaps.get(c.id, ()), as_of=today): c.id
        for c in left
    }
    try:
        with display() as show:
            for count, ended in enumerate(as_completed(work), start=len(cases) - len(left) + 1):
                try:
                    _store(run, work[ended], *ended.result())
                except (UnusableReply, Outage, BudgetSpent) as error:
                    failures[work[ended]] = error
                    if not isinstance(error, UnusableReply):
                        meter.stop(str(error))  # those in flight are paid for, so they may finish
                show("Judging", count, len(cases))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        run.add_usage(meter.calls, meter.used)
    if failures:
        row, cause = next(iter(failures.items()))
        raise ReportError(
            f"Rows with no verdict yet: {len(failures)}, such as {row}. {cause} {_KEPT}"
        )


def _store(run: Evaluation, row: str, ballots: list[Ballot], swapped: list[Ballot]) -> None:
    decision = decide(ballots) if ballots else NO_EVIDENCE
    fields = {
        "answer": decision.verdict,
        "confidence": decision.confidence,
        "votes": [[ballot.judge, ballot.verdict, ballot.confidence] for ballot in ballots],
        "swapped_answer": decide(swapped).verdict if swapped else "",
    }
    Prediction.objects.get_or_create(evaluation=run, row=row, defaults=fields)


def _metrics(run: Evaluation, cases: Sequence[Case]) -> Json | None:
    said = {prediction.row: prediction for prediction in run.predictions.all()}
    outcomes = [
        Outcome(
            id=case.id,
            label=case.label,
            verdict=Verdict(said[case.id].answer),
            confidence=said[case.id].confidence or 0,
            suite=case.suite,
            theme=case.theme,
            votes=tuple((judge, Verdict(vote), sure) for judge, vote, sure in said[case.id].votes),
        )
        for case in cases
        if case.label
    ]
    swapped = [Verdict(each.swapped_answer) for each in said.values() if each.swapped_answer]
    return metrics_of(outcomes, swapped) if outcomes else None
