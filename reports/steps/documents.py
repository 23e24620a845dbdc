"""Where a document that is to be read comes from."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from claims.models import Document
from reports import outside, resources, uploads
from reports.models import Job, Report
from reports.steps.recordings import read_recorded_file, read_recorded_link
from sources.live.leads import Lead
from sources.pages import Page
from sources.web import UnreadablePage


def read_document(job: Job, address: str) -> Page:
    """Raises UnreadablePage."""
    if not (report := job.report).private:
        return _candidate(report, address)
    page = _given(job, address)
    return replace(page, published=report.said_on) if report.said_on else page


def _candidate(report: Report, address: str) -> Page:
    if not address:
        raise UnreadablePage("Its address was erased.")
    if not report.is_live:
        return resources.web_of(report).read(address)
    surveyed = Document.objects.filter(visits__report=report, visits__test=None, url=address)
    return surveyed.earliest("visits").as_page()


def _given(job: Job, address: str) -> Page:
    """Only the operator can name a file by its path."""
    report = job.report
    if path := uploads.path_of(address):
        if not path.exists():
            raise UnreadablePage(
                "The file was deleted before a worker could read it. Send it again."
            )
        return replace(_file(path, job), url=address)
    if not (report.for_visitor or resources.is_url(address)):
        return _file(Path(address), job)
    if not report.is_live:
        # With the operator's --archive, nothing is fetched.
        with suppress(*[UnreadablePage] if report.for_visitor else []):
            return resources.web_of(report).read(address.strip())
    if heard := read_recorded_link(address.strip(), job):
        return heard
    opened = outside.live_web().open(Lead(address.strip()))
    if opened.page is None:
        raise UnreadablePage(opened.reason)
    return opened.page


def _file(path: Path, job: Job) -> Page:
    from sources.files import read_file

    return read_recorded_file(path, job) or read_file(path)
