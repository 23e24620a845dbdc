"""Where a document that is to be read comes from."""

from pathlib import Path

from claims.models import Document
from reports import outside, resources
from reports.models import Report
from sources.live.leads import Lead
from sources.pages import Page
from sources.web import UnreadablePage


def read_document(report: Report, address: str) -> Page:
    """Raises UnreadablePage. Only an analysis reads files: a candidate's address is not a path."""
    if not (address or report.private):
        raise UnreadablePage("Its address was erased.")
    if report.private and not resources.is_url(address):
        from sources.files import read_file

        return read_file(Path(address))
    if not report.is_live:
        return resources.web_of(report).read(address.strip() if report.private else address)
    if not report.private:
        surveyed = Document.objects.filter(visits__report=report, visits__test=None, url=address)
        return surveyed.earliest("visits").as_page()
    opened = outside.live_web().open(Lead(address.strip()))
    if opened.page is None:
        raise UnreadablePage(opened.reason)
    return opened.page
