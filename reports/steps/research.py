"""Step 5: gather evidence for one fixed test, and verify each quote against its page."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from claims.models import Document, Evidence, FixedTest
from claims.recording import store_evidence
from engines.interface import Engine, Passage, Question
from reports import resources
from reports.models import Job, Report
from reports.steps import Save
from reports.steps.questions import fixed_test, open_tests, question_of
from reports.steps.research_live import LiveResearch
from reports.steps.trail import Trail
from reports.steps.verify import verify_quote
from sources.addresses import page_key
from sources.pages import Page


def items(report: Report) -> list[str]:
    return open_tests(report)


def run(job: Job) -> Save:
    if not (test := fixed_test(job.item)).claim.quote:  # erased
        return lambda: None
    return research(job.report, test, resources.engine_for(job), job=job)


def research(report: Report, test: FixedTest, engine: Engine, *, job: Job) -> Save:
    question, trail = question_of(test.claim, report), Trail(report, test)
    resources.prepare_engine()
    pick = partial(pick_evidence, engine, question, test)
    pages: Sequence[Page]
    if report.is_live:
        live = LiveResearch(report, trail, will_retry=not job.is_last_attempt)
        offered = live.gather(engine.plan_searches(question, test.criteria), pick)
        pages = live.pages
    else:
        pages = resources.pages_as_of(resources.web_of(report), report.as_of)
        offered = pick(pages)
    by_url = {page.url: page for page in pages}
    found = [(checked(passage, by_url[passage.url]), by_url[passage.url]) for passage in offered]
    found.sort(key=lambda pair: not pair[0].verified)

    def save() -> None:
        if test.evidence.exists() or test.verdicts.exists():
            return
        trail.save()
        stored = {page.url: page for _, page in found}
        documents = {url: Document.objects.store(page) for url, page in stored.items()}
        for evidence, page in found:
            evidence.document = documents[page.url]
        store_evidence(test, [evidence for evidence, _ in found], chain=report.chain_id)

    return save


def pick_evidence(
    engine: Engine, question: Question, test: FixedTest, pages: Sequence[Page]
) -> list[Passage]:
    """What the engine offers, without anything that can't count whatever it says."""
    source = test.claim.document.as_page()
    offered = engine.pick_evidence(question, test.criteria, source=source, pages=pages)
    urls = {passage.url for passage in offered}
    allowed = {page.url for page in pages if page.url in urls and not is_same_page(page, source)}
    return [
        passage
        for passage in dict.fromkeys(offered)
        if passage.url in allowed and (passage.dated or question.as_of) <= question.as_of
    ]


def checked(passage: Passage, page: Page) -> Evidence:
    """The row for a passage, with its quote verified. It has no test or document yet."""
    names = ("context", "dated", "relation", "stance", "origin", "match")
    quote = verify_quote(passage.quote, page, near=passage.start)
    return Evidence(**{name: getattr(passage, name) for name in names}, **asdict(quote))


def is_same_page(page: Page, source: Page) -> bool:
    same_address = bool(source.url) and page_key(page.url) == page_key(source.url)
    return same_address or page.sha256 == source.sha256 or page.text == source.text
