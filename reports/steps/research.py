"""Step 5: gather evidence for one fixed test, and verify each quote against its page."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from functools import partial

from claims.models import Document, Evidence, FixedTest
from claims.recording import store_evidence
from engines.describing.claims import steered
from engines.interface import Engine, Passage, Question
from method.topics import ClaimType
from reports import resources
from reports.models import Job, Report
from reports.steps import Save
from reports.steps.describe import admissible, weighed
from reports.steps.questions import fixed_test, open_tests, question_of, terms_of
from reports.steps.quotes import verify_quote
from reports.steps.research_live import LiveResearch
from reports.steps.tables import cells_as_evidence
from reports.steps.trail import Trail
from sources.addresses import page_key
from sources.pages import Page


def items(report: Report) -> list[str]:
    return open_tests(report)


def run(job: Job) -> Save:
    if not (test := fixed_test(job.item)).claim.quote or test.terms is None:  # erased
        return lambda: None
    return research(job.report, test, resources.engine_for(job), job=job)


def research(
    report: Report, test: FixedTest, engine: Engine, *, job: Job, as_of: date | None = None
) -> Save:
    found = gather(report, test, engine, job=job, as_of=as_of or report.as_of)

    def save() -> None:
        if not (test.evidence.exists() or test.verdicts.exists()):
            found.store(found.evidence)

    return save


@dataclass(frozen=True)
class Found:
    """Nothing of it is stored yet. `pages` is all that the evidence was picked from."""

    report: Report
    test: FixedTest
    trail: Trail
    pages: Sequence[Page]
    evidence: list[Evidence]
    revisions: Mapping[str, str]

    def store(self, chosen: Sequence[Evidence]) -> None:
        self.trail.save()
        if self.revisions:
            self.report.lock()
            self.report.note_engine(self.report.engine, self.revisions)
            self.report.save(update_fields=["model_revisions"])
        by_url = {page.url: page for page in self.pages}
        urls = dict.fromkeys(each.document.url for each in chosen)
        documents = {url: Document.objects.store(by_url[url]) for url in urls}
        for each in chosen:
            each.document = documents[each.document.url]
        store_evidence(self.test, chosen, chain=self.report.chain_id)


def gather(report: Report, test: FixedTest, engine: Engine, *, job: Job, as_of: date) -> Found:
    question, trail = question_of(test.claim, report, as_of=as_of), Trail(report, test)
    if cells := cells_as_evidence(test, as_of=as_of):
        return Found(report, test, trail, [cells[0]], cells[1], {})
    resources.prepare_engine()
    pick = partial(pick_evidence, engine, question, test)
    pages: Sequence[Page]
    if report.is_live:
        live = LiveResearch(report, trail, as_of=as_of, will_retry=not job.is_last_attempt)
        if test.claim.type == ClaimType.SCIENTIFIC:
            live.read_journals(question.restatement or question.quote)
        planned = engine.plan_searches(question, terms_of(test))
        offered = live.gather(steered(planned, test.claim.type, language=question.language), pick)
        pages = live.pages
    else:
        web = resources.web_today(report) if as_of > report.as_of else resources.web_of(report)
        pages = resources.pages_as_of(web, as_of)
        offered = pick(pages)
    by_url = {page.url: page for page in pages}
    evidence = [checked(passage, by_url[passage.url]) for passage in offered]
    kept = weighed(evidence, engine, question)
    return Found(report, test, trail, pages, kept, engine.more_revisions(question, offered))


def pick_evidence(
    engine: Engine, question: Question, test: FixedTest, pages: Sequence[Page]
) -> list[Passage]:
    """What the engine offers, without anything that can't count whatever it says."""
    source, pages = test.claim.document.as_page(), admissible(pages, question.subject)
    offered = engine.pick_evidence(question, terms_of(test), source=source, pages=pages)
    urls = {passage.url for passage in offered}
    allowed = {page.url for page in pages if page.url in urls and not is_same_page(page, source)}
    return [
        passage
        for passage in dict.fromkeys(offered)
        if passage.url in allowed and (passage.dated or question.as_of) <= question.as_of
    ]


def checked(passage: Passage, page: Page) -> Evidence:
    """The row for a passage, with its quote verified. It has no test, and nothing is stored."""
    names = ("context", "dated", "relation", "stance", "origin", "match")
    quote = verify_quote(passage.quote, page, near=passage.start)
    document = Document(url=page.url, title=page.title, published=page.published, text=page.text)
    document.language = page.language or ""
    fields = {name: getattr(passage, name) for name in names} | asdict(quote)
    return Evidence(document=document, **fields)


def is_same_page(page: Page, source: Page) -> bool:
    same_address = bool(source.url) and page_key(page.url) == page_key(source.url)
    return same_address or page.sha256 == source.sha256 or page.text == source.text
