"""The order of the steps, and the join between one and the next."""

from collections.abc import Mapping
from typing import Protocol

from method.sampling import DEPTHS
from reports.deepening import goes_deeper
from reports.models import Job, Report, Stage
from reports.steps import (
    Save,
    batch,
    extract,
    find,
    fix_test,
    judge,
    research,
    sample,
    score,
    select,
    stamp,
    survey,
)


class _Step(Protocol):
    def items(self, report: Report) -> list[str]: ...

    def run(self, job: Job) -> Save: ...


STEPS: Mapping[str, _Step] = {
    Stage.FIND: find,
    Stage.SURVEY: survey,
    Stage.SAMPLE: sample,
    Stage.EXTRACT: extract,
    Stage.SELECT: select,
    Stage.FIX_TEST: fix_test,
    Stage.STAMP: stamp,
    Stage.RESEARCH: research,
    Stage.JUDGE: judge,
    Stage.BATCH: batch,
    Stage.SCORE: score,
}


def advance(report: Report) -> None:
    """Once every job is done, add those of the first step that needs more, or finish the report.

    The caller holds `report.lock()`. Otherwise two workers ending the last two jobs together
    could each see the other's as still running, and neither would go on.
    """
    if report.jobs.unfinished().exists():
        return
    done = set(report.jobs.values_list("stage", "item"))
    for stage, step in STEPS.items():
        if items := [item for item in step.items(report) if (stage, item) not in done]:
            Job.objects.bulk_create(Job(report=report, stage=stage, item=item) for item in items)
            return
    edition = report.editions.filter(size=report.size).first() if report.may_deepen else None
    if edition and goes_deeper(edition):
        report.size = DEPTHS["full"]
    else:
        report.state = Report.State.FINISHED
    report.may_deepen = False
    report.save(update_fields=["state", "size", "may_deepen"])
    if report.state != Report.State.FINISHED:
        advance(report)
