"""How far a report has come, step by step, in counts that a visitor can follow."""

from dataclasses import dataclass

from django.conf import settings
from django.db.models import Count
from django.template.defaultfilters import pluralize

from claims.models import Evidence, FixedTest, Verdict
from method.statements import Status
from reports.models import Job, Report, Stage

_OF_AN_ANALYSIS = (
    *(Stage.EXTRACT, Stage.SELECT, Stage.FIX_TEST),
    *(Stage.FIND, Stage.RESEARCH, Stage.JUDGE),
)


@dataclass(frozen=True)
class StepProgress:
    label: str
    state: str  # "waiting", "working", "done" or "stopped"
    done: int
    total: int
    note: str


def progress_of(report: Report) -> list[StepProgress]:
    # A report that is being extended shows only the work on its next edition.
    published = report.jobs.filter(stage=Stage.SCORE).exclude(item=str(report.size)).last()
    jobs = report.jobs.filter(pk__gt=published.pk) if published else report.jobs.all()
    rows = jobs.order_by().values_list("stage", "state").annotate(Count("pk"))
    counts = {(stage, state): count for stage, state, count in rows}
    applies = {Stage.SURVEY: report.is_live, Stage.STAMP: settings.RELIABILITY_TSA_URL}
    applies[Stage.BATCH] = report.is_full
    applies[Stage.FIND] = report.is_live or not report.private
    stages = [s for s in (_OF_AN_ANALYSIS if report.private else Stage) if applies.get(s, True)]
    totals = [sum(counts.get((stage, state), 0) for state in Job.State) for stage in stages]
    notes, steps = _notes(report), []
    for position, (stage, total) in enumerate(zip(stages, totals, strict=True)):
        done = sum(counts.get((stage, s), 0) for s in (Job.State.DONE, Job.State.SET_ASIDE))
        if done < total:
            state = "working" if report.state == Report.State.WORKING else "stopped"
        else:
            state = "done" if any(totals[position:]) else "waiting"  # a step may have no work
        note = notes.get(stage, "") if state != "waiting" else ""
        steps.append(StepProgress(stage.label, state, done, total, note))
    return steps


def _notes(report: Report) -> dict[Stage, str]:
    candidates = _counted(report.candidates.count(), "document")
    drawn = report.candidates.drawn(report.size).readable()
    checkable = report.claims.filter(status__in=[Status.PENDING, Status.CHECKED])
    listed = f"{_counted(report.leads.count(), 'address', 'es')} listed"
    evidence = Evidence.objects.filter(test__claim__reports=report, verified=True)
    return {
        Stage.FIND: listed if report.is_live else f"{candidates} found",
        Stage.SURVEY: f"{candidates} found in which the subject speaks",
        Stage.SAMPLE: f"{_counted(drawn.count(), 'document')} drawn",
        Stage.EXTRACT: f"{_counted(drawn.exclude(document=None).count(), 'document')} read",
        Stage.SELECT: f"{_counted(report.claims.count(), 'statement')}, "
        f"{checkable.count()} to check",
        Stage.FIX_TEST: _counted(FixedTest.objects.filter(claim__reports=report).count(), "test"),
        Stage.RESEARCH: f"{_counted(evidence.count(), 'passage')} of evidence",
        Stage.JUDGE: _counted(
            Verdict.objects.filter(test__claim__reports=report).count(), "verdict"
        ),
    }


def _counted(number: int, noun: str, ending: str = "s") -> str:
    return f"{number:,} {noun}{pluralize(number, ending)}"
