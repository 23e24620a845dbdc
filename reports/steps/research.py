"""Step 5: gather evidence for one fixed test, and verify each quote against its page."""

from collections.abc import Sequence
from dataclasses import asdict

from django.utils import timezone

from claims.models import Document, Evidence
from engines.interface import Passage
from reports import resources
from reports.models import Job, Report
from reports.steps import Save
from reports.steps.questions import fixed_test_of, open_tests, question_of
from reports.steps.research_live import LiveResearch
from reports.steps.trail import Trail
from reports.steps.verify import verify_quote
from sources.addresses import page_key
from sources.pages import Page


def items(report: Report) -> list[str]:
    return open_tests(report)


def run(job: Job) -> Save:
    report, test = job.report, fixed_test_of(job)
    source, question = test.claim.document.as_page(), question_of(test.claim, report)
    resources.prepare_engine()
    engine, trail = resources.engine_for(job), Trail(report, test)

    def pick(pages: Sequence[Page]) -> list[Passage]:
        allowed = {page.url for page in pages if not _is_same_page(page, source)}
        offered = engine.pick_evidence(question, test.criteria, source=source, pages=pages)
        return [
            passage
            for passage in dict.fromkeys(offered)
            if passage.url in allowed and (passage.dated or report.as_of) <= report.as_of
        ]

    pages: Sequence[Page]
    if report.is_live:
        research = LiveResearch(report, trail)
        offered = research.gather(engine.plan_searches(question, test.criteria), pick)
        pages = research.pages
    else:
        pages = resources.pages_as_of(resources.web_of(report), report.as_of)
        offered = pick(pages)
    by_url = {page.url: page for page in pages}
    found = [
        (p, by_url[p.url], verify_quote(p.quote, by_url[p.url], near=p.start)) for p in offered
    ]
    # Judges see only the verified quotes, and cite them by position. So those come first.
    found.sort(key=lambda item: not item[2].verified)

    def save() -> None:
        if test.evidence.exists() or test.verdicts.exists():
            return
        trail.save()
        Evidence.objects.bulk_create(
            Evidence(
                test=test,
                number=number,
                document=Document.objects.store(page),
                context=passage.context,
                dated=passage.dated,
                relation=passage.relation,
                stance=passage.stance,
                origin=passage.origin,
                match=passage.match,
                # The test may have been fixed on a machine whose clock is a little ahead.
                found_at=max(timezone.now(), test.fixed_at),
                **asdict(quote),
            )
            for number, (passage, page, quote) in enumerate(found, start=1)
        )

    return save


def _is_same_page(page: Page, source: Page) -> bool:
    same_address = page_key(page.url) == page_key(source.url)
    return same_address or page.sha256 == source.sha256 or page.text == source.text
