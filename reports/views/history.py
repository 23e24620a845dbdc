"""A subject's scores by edition: the rows of a table, and the marks of a chart for each score."""

from dataclasses import dataclass

from reports.models import Edition
from reports.views.editions import OVERALL_HEADING, kind_scores

MOST_CHARTED = 60
_ROWS_IN_VIEW = 8
_CROWDED = 16


@dataclass(frozen=True)
class Mark:
    """In per cent of the chart, from its left and from its top."""

    x: str
    y: int
    top: int
    bottom: int


@dataclass(frozen=True)
class Chart:
    heading: str
    marks: list[Mark]


@dataclass(frozen=True)
class History:
    """`latest` and `earlier` run from the newest. The charts run from `first` to `last`."""

    latest: list[Edition]
    earlier: list[Edition]
    charts: list[Chart]
    first: Edition
    last: Edition
    method_changes: list[str]
    is_crowded: bool


def history_of(edition: Edition) -> History | None:
    """None for a subject with one edition."""
    published = Edition.objects.public().filter(report__subject=edition.report.subject)
    editions = list(published.with_reviews().order_by("-number"))
    if len(editions) < 2:
        return None
    charted = editions[:MOST_CHARTED][::-1]
    headings = {each.kind.value: each.heading for each in kind_scores(edition)}
    headings["overall"] = OVERALL_HEADING
    methods = [(each.report.engine, each.method_version) for each in charted]
    charts = [Chart(heading, _marks(charted, key)) for key, heading in headings.items()]
    return History(
        latest=editions[:_ROWS_IN_VIEW],
        earlier=editions[_ROWS_IN_VIEW:],
        charts=[chart for chart in charts if chart.marks],
        first=charted[0],
        last=charted[-1],
        method_changes=[
            _across(n, charted) for n in range(1, len(charted)) if methods[n] != methods[n - 1]
        ],
        is_crowded=len(charted) > _CROWDED,
    )


def _marks(editions: list[Edition], key: str) -> list[Mark]:
    return [
        Mark(_across(n + 0.5, editions), *(100 - score[end] for end in ("score", "high", "low")))
        for n, score in enumerate(edition.shown_scores[key] for edition in editions)
        if score["score"] is not None
    ]


def _across(place: float, editions: list[Edition]) -> str:
    return f"{100 * place / len(editions):.2f}"
