"""Running the panel again on the same fixed test, with what a link adds to the evidence."""

from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from claims.models import Document, Evidence, FixedTest
from claims.models.findings import DESCRIPTION
from engines.interface import Engine, Passage, Question
from method.evidence import Stance
from method.panel import NO_EVIDENCE, Ballot, Decision, decide
from method.quotes import fold
from method.terms import Terms
from proof.serializing import dump, load
from reports import outside, resources
from reports.models import Errand, Job, Report
from reports.steps import Save
from reports.steps.describe import admissible, weighed
from reports.steps.fix_test import with_terms
from reports.steps.judge import ask_panel
from reports.steps.questions import question_of
from reports.steps.research import checked, is_same_page, pick_evidence
from reports.version import current_version
from responses.models import Recheck
from sources.live.leads import Lead
from sources.live.opened import Outcome
from sources.pages import Page
from sources.web import Outage

_KEPT = ("quote", "start", "end", "verified", "context", "relation", "stance", "origin", "match")


@transaction.atomic
def ask_for(*, test: FixedTest, link: str, words: str, by: User) -> Recheck:
    """Asking twice for the same thing, while it is under way, starts it once."""
    waiting = [Job.State.WAITING, Job.State.RUNNING]
    if same := test.rechecks.filter(link=link, words=words, job__state__in=waiting).first():
        return same
    job = Job.objects.create(stage=Errand.RECHECK)
    return Recheck.objects.create(test=test, link=link, words=words, asked_by=by, job=job)


def run(job: Job) -> Save:
    recheck = Recheck.objects.select_related("test__claim__document").filter(job=job).first()
    if recheck is None:  # an erasure has deleted it
        return lambda: None
    report = Report.objects.get(claims=recheck.test.claim)
    engine = resources.engine_for(job, report)
    test = with_terms(report, recheck.test, engine)
    # The link may well be to a page from after the report's date.
    question = question_of(test.claim, report, as_of=timezone.localdate())
    old, new = list(recheck.test.evidence.select_related("document")), []
    page, note = _read(recheck) if recheck.link else (None, "")
    if page and not admissible([page], question.subject):
        page, note = (
            None,
            "That source is listed as satire or anonymous, so it is no evidence.",
        )
    if page:
        new = _evidence_in(page, recheck.words, engine, question, test, old)
        note = _found(new)
    ran = bool(page or not recheck.link)
    ballots = ask_panel(engine, question, test, [*old, *new]) if ran else []

    def save() -> None:
        document = Document.objects.store(page) if page and new else None
        Recheck.objects.filter(pk=recheck.pk).update(
            note=note,
            evidence_before=len(old),
            evidence=[_fields(each, document) for each in new if document],
            ballots=dump(tuple(ballots)),
            terms=None if test.pk else test.stored_terms,
            engine=engine.name if ran else "",
            method_version=current_version(),
        )

    return save


def evidence_of(recheck: Recheck) -> list[Evidence]:
    """Rows that are not stored."""
    return [
        Evidence(
            number=number, **row | {"dated": row["dated"] and date.fromisoformat(row["dated"])}
        )
        for number, row in enumerate(recheck.evidence, start=recheck.evidence_before + 1)
    ]


def ballots_of(recheck: Recheck) -> list[Ballot]:
    return load(list[Ballot], recheck.ballots)


def successor_of(recheck: Recheck) -> FixedTest | None:
    """The test that the panel ran on, if the claim's own has no terms. It is not stored."""
    if not recheck.terms:
        return None
    return recheck.test.followed_by(load(Terms, recheck.terms), is_successor=True)


def decision_of(recheck: Recheck) -> Decision:
    return decide(ballots_of(recheck)) if recheck.ballots else NO_EVIDENCE


def can_be_recorded(recheck: Recheck) -> bool:
    """Its votes cite evidence by number, so the test must have gained none since."""
    is_fresh = recheck.test.evidence.count() == recheck.evidence_before
    return bool(recheck.engine) and recheck.review_id is None and is_fresh


def _read(recheck: Recheck) -> tuple[Page | None, str]:
    from engines.origins import is_copy

    opened = outside.live_web().open(Lead(recheck.link))
    if opened.outcome is Outcome.FAILED:
        raise Outage(opened.reason)
    if (page := opened.page) is None:
        return None, f"The link could not be read. {opened.reason}"
    source = recheck.test.claim.document.as_page()
    if is_same_page(page, source) or is_copy(page, source):
        return None, "The link is to the claim’s own page or a copy of it, which is no evidence."
    return page, ""


def _evidence_in(
    page: Page, words: str, engine: Engine, question: Question, test: FixedTest, old: list[Evidence]
) -> list[Evidence]:
    resources.prepare_engine()
    others = {each.document.url: each.document.as_page() for each in old}
    pages = list((others | {page.url: page}).values())
    passages = [p for p in pick_evidence(engine, question, test, pages) if p.url == page.url]
    if words:
        passages.append(_pointed_at(words, page, question))
    seen = {(each.document.url, fold(each.quote)) for each in old}
    new: list[Evidence] = []
    for evidence in weighed([checked(passage, page) for passage in passages], engine, question):
        if (mark := (page.url, fold(evidence.quote))) not in seen:
            seen.add(mark)
            evidence.number = len(old) + len(new) + 1
            new.append(evidence)
    return new


def _pointed_at(words: str, page: Page, question: Question) -> Passage:
    from engines.origins import publisher_of
    from engines.speakers import relation_of

    return Passage(
        url=page.url,
        title=page.title,
        published=page.published,
        quote=words,
        start=0,
        context="",
        dated=page.published,
        relation=relation_of(page, subject=question.subject),
        origin=publisher_of(page.url),
        stance=Stance.NO_DATA,
        language=page.language,
    )


def _found(new: list[Evidence]) -> str:
    if any(each.verified for each in new):
        return "The page was read, and these quotes were checked against it."
    return "The page was read, but gave no new verified quote. You can name its words yourself."


def _fields(evidence: Evidence, document: Document) -> dict[str, Any]:
    fields = {name: getattr(evidence, name) for name in (*_KEPT, *DESCRIPTION)}
    dated = evidence.dated and evidence.dated.isoformat()
    return fields | {"dated": dated, "document_id": document.pk}
