"""Before scoring: find each time that the subject spoke of a promise, in or out of the sample."""

from collections.abc import Sequence
from datetime import date
from functools import cache

from claims.models import Claim, Document, Mention
from engines.speakers import is_sure_record
from method.statements import CHECKABLE, Kind, Status
from reports import resources
from reports.models import Job, Report
from reports.steps import Save
from reports.steps.questions import question_of
from reports.steps.quotes import verify_quote
from sources.pages import Page

MOST_IN_AN_ANALYSIS = 50  # each promise is sought in every page, and a long PDF has thousands


def items(report: Report) -> list[str]:
    has_one_page = report.extract_only and report.size == 1
    return [str(report.size)] if not has_one_page and _promises(report) else []


def run(job: Job) -> Save:
    report = job.report
    pages = sure_records(_pages(report), report)
    source_of = cache(Document.as_page)
    saves = [
        trace(report, claim, pages, as_of=report.as_of, source=source_of(claim.document))
        for claim in _promises(report)
    ]

    def save() -> None:
        for each in saves:
            each()

    return save


def sure_records(pages: Sequence[Page], report: Report) -> Sequence[Page]:
    """The same object if it leaves none out, since the engine remembers what it read there."""
    sure = tuple(page for page in pages if is_sure_record(page, report.profile))
    return sure if len(sure) < len(pages) else pages


def trace(
    report: Report, claim: Claim, pages: Sequence[Page], *, as_of: date, source: Page | None = None
) -> Save:
    """A timeline only grows at its end, so that what staff have hidden stays hidden."""
    source, question = source or claim.document.as_page(), question_of(claim, report, as_of=as_of)
    # Each entry is labelled against those before it, whose pages a follow-up may not have read.
    urls = {page.url for page in (*pages, source)}
    told = Document.objects.filter(pk__in=claim.mentions.filter(hidden=False).values("document"))
    if unread := {each.url: each.as_page() for each in told if each.url and each.url not in urls}:
        pages = (*pages, *unread.values())
    by_url = {page.url: page for page in (*pages, source)}
    found = [
        (mention, verify_quote(mention.quote, by_url[mention.url], near=mention.start))
        for mention in resources.engine().trace_promise(question, source=source, pages=pages)
        if mention.dated <= as_of
    ]

    def save() -> None:
        last = claim.mentions.last()
        Mention.objects.bulk_create(
            Mention(
                claim=claim,
                document=Document.objects.store(by_url[mention.url]),
                start=quote.start,
                end=quote.end,
                dated=mention.dated,
                due=mention.due,
                move=mention.move,
            )
            for mention, quote in found
            if quote.start is not None and quote.end and (not last or mention.dated > last.dated)
        )

    return save


def _promises(report: Report) -> list[Claim]:
    taken = CHECKABLE - {Status.NOT_SAMPLED}
    promises = report.claims.filter(kind=Kind.PROMISE, status__in=taken).exclude(quote="")
    promises = promises.prefetch_related("document")  # a join would copy its text for each promise
    wanted = [claim for claim in promises if report.wants(claim.quote)]
    return wanted[:MOST_IN_AN_ANALYSIS] if report.private else wanted


def _pages(report: Report) -> Sequence[Page]:
    stored = Document.objects.filter(candidates__report=report)
    if report.is_live:
        stored |= Document.objects.filter(visits__report=report)
        stored |= Document.objects.filter(evidence__test__claim__reports=report)
    elif not report.extract_only:
        pages = resources.pages_as_of(resources.web_of(report), report.as_of)
        if not report.private:
            return pages
        urls = {page.url for page in pages}
        given = [document.as_page() for document in stored if document.url not in urls]
        return (*pages, *given) if given else pages
    documents = Document.objects.filter(pk__in=stored.values("pk")).order_by("url", "pk")
    return tuple({document.url: document.as_page() for document in documents}.values())
