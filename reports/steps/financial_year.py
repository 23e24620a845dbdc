"""When the subject's financial year ends, which any of its pages may say and all are read by."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from claims.models import Document
from engines.speakers import relation_of
from method.subjects import Relation
from reports import resources
from reports.models import Report
from sources.pages import Page
from sources.web import UnreadablePage


def note_year_end(report: Report) -> None:
    """Look once for each report. Jobs that look at the same time find the same."""
    from engines.rules.language.financial_years import usual_year_end

    if report.year_end is None:
        subject = report.profile
        own = (page for page in _at_hand(report) if relation_of(page, subject) is Relation.OWN)
        report.year_end = usual_year_end(own) or Report.NO_YEAR_END
        Report.objects.filter(pk=report.pk).update(year_end=report.year_end)


def _at_hand(report: Report) -> Iterator[Page]:
    if not report.is_live:
        yield from resources.pages_as_of(resources.web_of(report), report.as_of)
    elif not report.private:
        surveyed = Document.objects.filter(visits__report=report, visits__test=None).distinct()
        yield from (document.as_page() for document in surveyed.iterator())
    if report.private and not report.for_visitor and report.size > 1:
        yield from _files(report)


def _files(report: Report) -> Iterator[Page]:
    from sources.files import read_file

    for address in report.candidates.values_list("url", flat=True):
        if not resources.is_url(address):
            with suppress(UnreadablePage):
                yield read_file(Path(address))
