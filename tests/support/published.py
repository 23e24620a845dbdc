"""Published reports about invented subjects, stored row by row, for tests of the pages."""

from dataclasses import asdict
from datetime import date
from html import unescape

from django.utils.html import strip_tags

from claims.models import Chain, Claim, Document, Evidence, FixedTest
from claims.recording import store_claims, store_evidence, store_tests, store_verdict
from method import answers, sampling
from method.panel import NO_EVIDENCE, Ballot, decide
from reports.models import Candidate, Edition, Job, Report
from reports.steps import score
from sources.pages import Page
from subjects.models import Subject
from tests.support.copies import store_once


def words(response):
    """What a reader sees of a page's main part, on one line."""
    main = response.text.partition("<main")[2].partition(">")[2].partition("</main>")[0]
    return " ".join(unescape(strip_tags(main)).split())


def document(url, title="A page", published=date(2021, 3, 4), text=""):
    return Document.objects.store(Page(url, "ab" * 32, title, text, (), published, language="en"))


def report(name="Tern Rail", *, subject=None, **fields):
    subject = subject or Subject.objects.create(name=name)
    defaults = {
        "key": f"{subject.pk}:{Report.objects.count()}",
        "as_of": date(2025, 2, 1),
        "seed": 41,
        "size": 8,
        "method_version": "0.1.0+0a1b2c3d",
        "engine": "local",
        "chain": Chain.objects.create(),
    }
    return Report.objects.create(subject=subject, name=subject.name, **defaults | fields)


def statement(report, quote, status="checked", **fields):
    verified = status != "unverified_quote"
    paragraph = f"It has been a busy year. {quote} More will follow."
    defaults = {
        "document": document("https://example.org/tern/plans", "Our plans", text=paragraph),
        "paragraph": paragraph,
        "kind": "promise",
        "verified": verified,
        "start": paragraph.index(quote) if verified else None,
        "end": paragraph.index(quote) + len(quote) if verified else None,
    }
    claim = Claim(
        subject=report.subject,
        private=report.private,
        quote=quote,
        status=status,
        **defaults | fields,
    )
    store_claims([claim], chain=report.chain_id)
    report.claims.add(claim)
    return claim


def checked(report, quote, *votes, evidence=({},), reasoning="It is on record in [1].", **fields):
    """A claim with its findings. One vote stands for a panel that agrees; none, for no evidence."""
    claim = statement(report, quote, **fields)
    criteria = {f"if_{answer}": f"What {answer} would take." for answer in answers.GRADED}
    store_tests([test := FixedTest(claim=claim, **criteria)], chain=report.chain_id)
    for item in evidence if votes else ():
        defaults = {
            "document": document("https://example.net/news", "Rail news", date(2022, 5, 6)),
            "quote": "The line opened on Monday.",
            "verified": True,
            "relation": "independent",
            "stance": "confirms",
            "origin": "example.net",
        }
        store_evidence(test, [Evidence(**defaults | item)], chain=report.chain_id)
    ballots = [
        Ballot(judge, answers.Verdict(vote), 0.9, reasoning, vote == "true" if claim.due else None)
        for judge, vote in zip(("first", "second", "third"), votes * 3, strict=False)
    ]
    decision = decide(ballots) if ballots else NO_EVIDENCE
    store_verdict(test, decision, ballots, engine=report.engine, version="", chain=report.chain_id)
    return claim


def draw(report, count=12, *, title="Notice", site="https://example.org", unreadable_first=False):
    pool = [sampling.Candidate(f"{site}/{n}", 2018 + n % 5, n % 3 == 0) for n in range(count)]
    first = sampling.draw_documents(pool, size=1, seed=report.seed)[0].url
    unreadable = {first} if unreadable_first else ()
    draws = sampling.draw_documents(pool, size=report.size, seed=report.seed, unreadable=unreadable)
    rows = {
        c.url: Candidate(report=report, title=f"{title} {n}.", **asdict(c))
        for n, c in enumerate(pool)
    }
    for turn, drawn in enumerate(draws, start=1):
        row = rows[drawn.url]
        row.turn, row.place, row.for_plans = turn, drawn.place, drawn.for_plans
        if drawn.readable:
            row.document = document(row.url, row.title, date(row.year, 6, 1))
        else:
            row.error = "The page holds no text."
    Candidate.objects.bulk_create(rows.values())


def publish(report, size=None):
    report.size = size or report.size
    score.run(Job(report=report))()
    return report.editions.get(size=report.size, original=None)


def fill(report):
    """Six promises that score 60, and a little of everything else."""
    draw(report, unreadable_first=True)
    for number, vote in enumerate(["true"] * 4 + ["false"] * 2, start=1):
        checked(report, f"We will open line {number} in 2022.", vote, due=date(2022, 12, 31))
    checked(report, "We will repaint the depot in 2022.")
    checked(report, "We carried 9 million people.", "mostly_true", kind="factual")
    statement(report, "Trains are lovely.", "opinion", kind="")
    statement(report, "We will electrify by 2040.", "not_yet_due", due=date(2040, 12, 31))
    return report


def filled_edition():
    """As `publish(fill(report()))`, for a test that only starts from it: it may be a copy."""
    store_once("filled", lambda: publish(fill(report())))
    return Edition.objects.get(report__name="Tern Rail")


def addresses(edition):
    """Every public page of an edition."""
    subject = f"/subjects/{edition.report.subject.slug}/"
    own = f"{subject}editions/{edition.number}/"
    claims = [f"/claims/{claim.public_id}/" for claim in edition.claims.all()]
    return [subject, own, f"{own}statements/", f"{own}sample/", *claims]
