"""Published reports about invented subjects, stored row by row, for tests of the pages."""

from dataclasses import asdict
from datetime import date
from html import unescape

from django.utils.html import strip_tags

from claims.models import Claim, Document, Evidence, FixedTest, Verdict, Vote
from method import answers, sampling
from method.panel import NO_EVIDENCE, Ballot, decide
from method.scores import overall_of, score_of
from method.statements import Kind, Status, checkable_share
from reports.models import Candidate, Edition, Report
from sources.pages import Page
from subjects.models import Subject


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
    claim = Claim.objects.create(
        subject=report.subject,
        private=report.private,
        quote=quote,
        status=status,
        **defaults | fields,
    )
    report.claims.add(claim)
    return claim


def checked(report, quote, *votes, evidence=({},), reasoning="It is on record in [1].", **fields):
    """A claim with its findings. One vote stands for a panel that agrees; none, for no evidence."""
    claim = statement(report, quote, **fields)
    criteria = {f"if_{answer}": f"What {answer} would take." for answer in answers.GRADED}
    test = FixedTest.objects.create(claim=claim, **criteria)
    for number, item in enumerate(evidence if votes else (), start=1):
        defaults = {
            "document": document("https://example.net/news", "Rail news", date(2022, 5, 6)),
            "quote": "The line opened on Monday.",
            "verified": True,
            "relation": "independent",
            "stance": "confirms",
            "origin": "example.net",
        }
        Evidence.objects.create(test=test, number=number, **defaults | item)
    ballots = [
        Ballot(judge, answers.Verdict(vote), 0.9, reasoning, vote == "true" if claim.due else None)
        for judge, vote in zip(("first", "second", "third"), votes * 3, strict=False)
    ]
    decision = asdict(decide(ballots) if ballots else NO_EVIDENCE)
    answer = decision.pop("verdict")
    verdict = Verdict.objects.create(test=test, answer=answer, engine=report.engine, **decision)
    for ballot in ballots:
        vote = asdict(ballot)
        Vote.objects.create(verdict=verdict, answer=vote.pop("verdict"), **vote)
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
    claims = list(report.claims.with_verdicts())
    scores = {
        kind.value: score_of(
            answers.Verdict(c.verdict.answer) for c in claims if c.verdict and c.kind == kind
        )
        for kind in Kind
    }
    scores["overall"] = overall_of(scores.values())
    size = size or report.size
    edition = Edition.objects.create(
        report=report,
        number=Edition.objects.filter(report__subject=report.subject).count() + 1,
        size=size,
        documents_read=report.candidates.drawn(size).readable().count(),
        candidates_found=report.candidates.count(),
        scores={
            name: asdict(s) | {"reasons": f"Reasons for {name}."} for name, s in scores.items()
        },
        checkable_share=checkable_share(Status(claim.status) for claim in claims),
    )
    edition.claims.set(claims)
    return edition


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


def addresses(edition):
    """Every public page of an edition."""
    subject = f"/subjects/{edition.report.subject.slug}/"
    own = f"{subject}editions/{edition.number}/"
    claims = [f"/claims/{claim.public_id}/" for claim in edition.claims.all()]
    return [subject, own, f"{own}statements/", f"{own}sample/", *claims]
