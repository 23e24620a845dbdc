"""Step 2: draw the documents. It runs again each time one of them turns out to be unreadable."""

from method import sampling
from reports.errors import ReportError
from reports.models import Candidate, Job, Report
from reports.steps import Save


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
    if not any(draw.readable for draw in draws):
        example = next((f" {url}: {row.error}" for url, row in rows.items()), "")
        raise ReportError(f"None of the documents by {report.name} could be read.{example}")
    drawn = [rows[draw.url] for draw in draws]
    for turn, (row, draw) in enumerate(zip(drawn, draws, strict=True), start=1):
        row.turn, row.place, row.for_plans = turn, draw.place, draw.for_plans

    def save() -> None:
        report.candidates.update(turn=None, place=None, for_plans=False)
        Candidate.objects.bulk_update(drawn, ["turn", "place", "for_plans"], batch_size=200)

    return save
