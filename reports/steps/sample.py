"""Step 2: draw the documents. It runs again each time one of them turns out to be unreadable."""

from method import sampling
from reports.errors import ReportError
from reports.models import Candidate, Job, Report, Stage
from reports.steps import Save
from reports.steps.extract import ENGINE_FAULT


def items(report: Report) -> list[str]:
    if report.private:
        return []
    return [f"{report.size} places, {report.candidates.exclude(error='').count()} unreadable"]


def run(job: Job) -> Save:
    report = job.report
    kept = _kept(report)
    left = report.candidates.exclude(url="").exclude(pk__in=[row.pk for row in kept])
    rows = {row.url: row for row in left.defer("statements")}
    filled = sum(not row.error for row in kept)
    draws = sampling.draw_documents(
        (sampling.Candidate(row.url, row.year, row.is_plan) for row in rows.values()),
        size=report.size - filled,
        seed=report.seed,
        unreadable={url for url, row in rows.items() if row.error},
    )
    drawn = [rows[draw.url] for draw in draws]
    _require_a_sample(report, kept + drawn)
    for turn, (row, draw) in enumerate(zip(drawn, draws, strict=True), start=len(kept) + 1):
        row.turn, row.place, row.for_plans = turn, filled + draw.place, draw.for_plans

    def save() -> None:
        report.candidates.update(turn=None, place=None, for_plans=False)
        Candidate.objects.bulk_update(kept + drawn, ["turn", "place", "for_plans"], batch_size=200)

    return save


def _kept(report: Report) -> list[Candidate]:
    """An erased address takes its ticket with it, so the places so far can't be drawn again.

    Those that already have claims then stay, and the rest are drawn from what is left.
    """
    if not report.candidates.filter(url="").exists():
        return []
    selected = report.jobs.filter(stage=Stage.SELECT, state=Job.State.DONE)
    size = max((int(job.item) for job in selected), default=0)
    return list(report.candidates.drawn(size).defer("statements"))


def _require_a_sample(report: Report, drawn: list[Candidate]) -> None:
    if not drawn:
        unread = report.visits.exclude(reason="").first()
        example = f" {unread.url}: {unread.reason}" if unread else ""
        raise ReportError(f"No document by {report.name} was found that could be read.{example}")
    if all(row.error for row in drawn):
        example = f"{drawn[0].url}: {drawn[0].error}"
        raise ReportError(f"None of the documents by {report.name} could be read. {example}")
    # A model that can read nothing would otherwise be paid to try every candidate.
    if sum(row.error.startswith(ENGINE_FAULT) for row in drawn) > report.size:
        raise ReportError(f"The engine failed on more than {report.size} documents.")
