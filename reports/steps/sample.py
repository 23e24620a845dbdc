"""Step 2: draw the documents. It runs again each time one of them turns out to be unreadable."""

from method import sampling
from reports.errors import ReportError
from reports.models import Candidate, Job, Report
from reports.steps import Save
from reports.steps.extract import ENGINE_FAULT


def items(report: Report) -> list[str]:
    if report.private:
        return []
    return [f"{report.size} places, {report.candidates.exclude(error='').count()} unreadable"]


def run(job: Job) -> Save:
    report = job.report
    rows = {row.url: row for row in report.candidates.defer("statements")}
    draws = sampling.draw_documents(
        (sampling.Candidate(row.url, row.year, row.is_plan) for row in rows.values()),
        size=report.size,
        seed=report.seed,
        unreadable={url for url, row in rows.items() if row.error},
    )
    drawn = [rows[draw.url] for draw in draws]
    _require_a_sample(report, drawn)
    for turn, (row, draw) in enumerate(zip(drawn, draws, strict=True), start=1):
        row.turn, row.place, row.for_plans = turn, draw.place, draw.for_plans

    def save() -> None:
        report.candidates.update(turn=None, place=None, for_plans=False)
        Candidate.objects.bulk_update(drawn, ["turn", "place", "for_plans"], batch_size=200)

    return save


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
