"""Filling an empty database with fictional subjects, each with 100 published claims.

Every hundredth subject has the same findings, so a page shows as much at any size. The chains are
left empty, so `verify` fails on the result.
"""

import random
import tomllib
from dataclasses import asdict
from datetime import date, timedelta
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils import timezone

from benchmarks.site.tables import Tables
from claims import models as findings
from claims.models import Chain, Claim, Document
from claims.models.findings import GROUNDING
from intake.models import ReportRequest
from method.answers import GRADED, Verdict
from method.evidence import SourceClass
from method.scores import score_of
from method.statements import Kind
from method.topics import ClaimType, Theme
from publishing import relisting, search
from quality import figures
from records.company_names import company_key
from records.models import Company, DataSet, Target
from reports.models import Candidate, Edition, Job, Report, Search, Visit
from reports.version import current_version
from responses.models import Reply
from subjects.models import Subject

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
_FILLER = _WORDS["filler"]
_STATUSES = [*["checked"] * 5, "not_yet_due", "repeat", "not_sampled", "opinion", "vague"]
_ANSWERS = {"true": 9, "mostly_true": 3, "mixed": 1, "mostly_false": 1, "false": 2}
_ANSWERS |= {"unresolvable": 4}
_LISTED_COMPANIES = 12_000  # about as many as SBTi lists
_AT_A_TIME = 100


def fill(subjects: int) -> None:
    tables, reviewer = Tables(timezone.now()), User.objects.create(username="reviewer").pk
    for start in range(0, subjects, _AT_A_TIME):
        for number in range(start, min(start + _AT_A_TIME, subjects)):
            _Invented(tables, number, reviewer, days_ago=300 * (subjects - number) // subjects)
        with transaction.atomic():
            tables.store()
    with transaction.atomic():
        _list_companies(tables, subjects)
        search.store(Claim.objects.values_list(*search.INDEXED))
    _vacuum()
    relisting.catch_up()
    _vacuum()


def work_ahead() -> None:
    """As the timer would have, unless those that are stored can still be used."""
    if not figures.kept().exists():
        figures.run(Job())()


def _vacuum() -> None:
    """As PostgreSQL soon would by itself."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def _name(number: int) -> str:
    rest, first = divmod(number, len(_WORDS["beginnings"]))
    place = _WORDS["beginnings"][first] + _WORDS["endings"][rest % len(_WORDS["endings"])]
    return f"{place} {_WORDS['trades'][number % len(_WORDS['trades'])]}"


def _list_companies(tables: Tables, subjects: int) -> None:
    terms = {"source": "sbti", "dated": date(2025, 1, 1), "fictional": True, "is_current": True}
    listed = tables.add(DataSet, name="Invented", **terms)
    for row in range(_LISTED_COMPANIES):
        name = _name(row) if row < subjects and row % 4 < 3 else f"Unreported {row} Limited"
        company = tables.add(Company, data_set_id=listed, row=row, name=name, key=company_key(name))
        tables.add(Target, company_id=company, kind="near_term", scopes="1+2", target_year=2030)
    tables.store()


class _Invented:
    """One subject. One in five has an earlier report, and one in fifty has withdrawn consent."""

    def __init__(self, tables: Tables, number: int, reviewer: int, days_ago: int) -> None:
        self.add, self.number, self.reviewer = tables.add, number, reviewer
        self.chance = random.Random(number % 100)
        self.at = timezone.now() - timedelta(days=days_ago + 2)
        self.name, self.engine = _name(number), ("hosted", "local")[number % 2]
        slug = self.name.lower().replace(" ", "-")
        self.site = f"https://{slug}.example"
        self.subject = self.add(
            Subject,
            name=self.name,
            key=self.name.lower(),
            slug=slug,
            aliases=[f"{self.name.split()[0]} Group"],
            domains=[f"{slug}.example"],
            fictional=True,
            consent_withdrawn_on=self.at.date() if number % 50 == 25 else None,
        )
        asked = {"key": slug, "name": self.name, "token": str(number)}
        self.add(ReportRequest, subject_id=self.subject, **asked)
        self.editions = 0
        if number % 5 == 4:
            self._report(30, self.at.date() - timedelta(days=365), is_reviewed=False)
        self._report(70 if self.editions else 100, self.at.date(), is_reviewed=True)
        if number % 2:
            self._reply(None, "challenge")

    def _report(self, claims: int, as_of: date, *, is_reviewed: bool) -> None:
        self.report = self.add(
            Report,
            subject_id=self.subject,
            name=self.name,
            key=f"{self.subject} {as_of}",
            as_of=as_of,
            size=8,
            fictional=True,
            method_version=current_version(),
            engine=self.engine,
            state="finished",
            chain_id=self.add(Chain),
        )
        self.pages = [self._page(f"{self.site}/{as_of}/{n}", 2016 + n) for n in range(8)]
        self.sources = [
            self._page(f"https://news{n}.example/{self.report}", 2024) for n in range(9)
        ]
        for n in range(20):
            drawn = {"turn": n + 1, "place": n + 1, "document_id": self.pages[n]} if n < 8 else {}
            self.add(Candidate, report_id=self.report, url=f"{self.site}/{n}", year=2016, **drawn)
        self.claims: list[int] = []
        self.verdicts: dict[int, tuple[int, int, str, str]] = {}  # its id, test, kind and answer
        for n in range(claims):
            self._claim(n, _STATUSES[n % len(_STATUSES)])
        first = self._edition()
        if is_reviewed:
            contested, upheld, dropped = self.claims[:3]
            self._reply(contested, "reply")
            self._reply(contested, "error")
            self._review(upheld, "uphold")
            self._review(contested, "correct")
            self._edition(original_id=first, changed_id=contested, cause="review")
            if self.number % 10 == 3:
                self._review(dropped, "withdraw")
                last = self._edition(original_id=first, changed_id=dropped, cause="review")
                self.add(Edition.withdrawn.through, edition_id=last, claim_id=dropped)
            else:
                self._edition(original_id=first, changed_id=dropped, cause="follow_up")

    def _page(self, url: str, year: int) -> int:
        about = {"title": f"News of {self.name}", "published": date(year, 3, 4), "language": "en"}
        digest = sha256(url.encode()).hexdigest()
        return self.add(Document, url=url, fingerprint=digest, text=_FILLER * 10, **about)

    def _claim(self, n: int, status: str) -> None:
        pick = self.chance.choice
        kind = "promise" if status in ("not_yet_due", "repeat") or n == 0 else pick(list(Kind))
        kind = "" if status in ("opinion", "vague") else kind
        year = self.at.year + 2 + n % 9 if status == "not_yet_due" else 2017 + n % 7
        due = date(year, 12, 31) if kind and kind != Kind.FACTUAL else None
        deed = f"{pick(_WORDS['verbs'])} {n + 2} {pick(_WORDS['things'])} in {year}"
        quote = f"We {'will' if due else 'did'} {deed}."
        claim = self.add(
            Claim,
            public_id=sha256(f"{self.report} {n}".encode()).hexdigest()[:20],
            subject_id=self.subject,
            document_id=self.pages[n * 8 // 100],
            quote=quote,
            paragraph=f"{quote} {_FILLER}",
            restatement=f"{self.name} is to {deed}.",
            **{"start": 0, "end": len(quote), "verified": True, "created_at": self.at},
            **{"kind": kind, "status": status, "due": due, "agreement": pick((1.0, 1.0, 0.2))},
            type=pick(list(ClaimType)) if kind else "",
            theme=pick(list(Theme)) if kind else "",
            repeat_of_id=self.claims[0] if status == "repeat" else None,
        )
        self.claims.append(claim)
        self.add(Report.claims.through, report_id=self.report, claim_id=claim)
        self.add(findings.Watch, claim_id=claim, look_on=due if status == "not_yet_due" else None)
        for move in ("made", "put_off") if n == 0 else ():
            where = {"document_id": self.pages[0], "start": 0, "end": 60, "dated": date(2016, 3, 4)}
            self.add(findings.Mention, claim_id=claim, move=move, due=due, **where)
        if status in ("checked", "not_yet_due"):
            criteria = {f"if_{answer}": f"The record shows: {answer}." for answer in GRADED}
            test = self.add(findings.FixedTest, claim_id=claim, fixed_at=self.at, **criteria)
            if status == "checked":
                self._check(claim, test, kind)

    def _check(self, claim: int, test: int, kind: str) -> None:
        pick = self.chance.choice
        (answer,) = self.chance.choices(list(_ANSWERS), list(_ANSWERS.values()))
        trail = {"report_id": self.report, "test_id": test}
        self.add(Search, service="Sitemaps", query=self.name, outcome="results", **trail)
        self.add(Visit, url=self.site, outcome="read", **trail)
        for number in range(1, 2 if answer == "unresolvable" else pick((3, 3, 4))):
            self.add(
                findings.Evidence,
                **{"test_id": test, "number": number, "document_id": pick(self.sources)},
                **{"quote": _FILLER[:120], "context": _FILLER, "start": 0, "end": 120},
                **{"origin": f"news{number}.example", "found_at": self.at, "weight": 0.8},
                verified=self.chance.random() < 0.97,
                relation=pick(("independent", "independent", "own", "affiliated")),
                stance="contradicts" if "false" in answer else pick(("confirms", "partial")),
                source_class=pick(list(SourceClass)),
            )
        given = {"answer": answer, "confidence": pick((0.6, 0.8, 0.9))}
        verdict = self.add(
            findings.Verdict, test_id=test, engine=self.engine, decided_at=self.at, **given
        )
        for judge in ("first", "second", "third"):
            reasons = dict.fromkeys(GROUNDING, pick((0.0, 0.1, 0.2)))
            self.add(
                findings.Vote,
                verdict_id=verdict,
                judge=judge,
                reasoning=f"[1] says: {_FILLER}",
                **given,
                **reasons,
            )
        self.verdicts[claim] = verdict, test, kind, answer

    def _review(self, claim: int, action: str) -> None:
        before, test, kind, answer = self.verdicts[claim]
        result, said = None, {"reason": "The record shows it.", "reviewer_id": self.reviewer}
        if action == "correct":
            answer = "mixed" if answer == "true" else "true"
            staffs = {"number": 2, "engine": "staff", "supersedes_id": before, "answer": answer}
            result = self.add(findings.Verdict, test_id=test, decided_at=self.at, **staffs)
            self.verdicts[claim] = result, test, kind, answer
        elif action == "withdraw":
            del self.verdicts[claim]
        made = {"raised_at": self.at, "decided_at": self.at + timedelta(hours=30), "action": action}
        self.add(
            findings.Review, claim_id=claim, verdict_id=before, result_id=result, **said | made
        )
        self.add(findings.Label, verdict_id=before, answer=answer, blind=not result, **said)

    def _reply(self, claim: int | None, kind: str) -> None:
        unique = f"{kind[0]}{self.number}"
        codes = dict.fromkeys(("reference", "token", "email_token", "sending"), unique)
        self.add(Reply, claim_id=claim, kind=kind, writer="A reader", text=_FILLER, **codes)

    def _edition(self, **why: Any) -> int:
        self.editions += 1
        scores = {}
        for name in (*Kind, "overall"):
            given = (a for *_, kind, a in self.verdicts.values() if name in (kind, "overall"))
            scores[name] = asdict(score_of(map(Verdict, given))) | {"reasons": _FILLER}
        sizes = {"size": 8, "documents_read": 8, "candidates_found": 20, "checkable_share": 0.8}
        made = {"report_id": self.report, "number": self.editions, "published_at": self.at}
        edition = self.add(Edition, scores=scores, **sizes, **made, **why)
        for claim in self.claims:
            self.add(Edition.claims.through, edition_id=edition, claim_id=claim)
        for verdict, *_ in self.verdicts.values():
            self.add(Edition.verdicts.through, edition_id=edition, verdict_id=verdict)
        return edition
