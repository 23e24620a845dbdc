"""Working out an erasure. Nothing here writes."""

import re
from typing import Any
from urllib.parse import quote

from django.contrib.admin.models import LogEntry
from django.db.models import Q, QuerySet

from claims import models as findings
from claims.models import Claim, Document, Evidence, Mention, Vote, Watch
from claims.models.document import BLOT
from companies.models import Disclosure
from method.answers import Verdict
from method.evidence import Stance
from method.readings import Shows
from method.statements import Kind, Status
from method.subjects import Relation
from method.terms import Ends, Shape
from reports.models import Candidate, Job, Lead, Report, Search, Visit
from responses.erasing.plan import (
    TO_CLAIM,
    CannotErase,
    Model,
    Plan,
    blank_of,
    searched_models,
    texts,
)
from responses.models import Recheck, Reply
from sources.pages import Role
from subjects.models import Subject
from subjects.names import name_key

MARK = "[erased]"
_ESCAPE = "%[0-9a-f]{2}"
# Half an address is of no use, and the ledger knows a text only as whole or as gone.
_WHOLE = {"url", "title", "archived_url", "canonical", "link", "email"}
_SHORTEST = 6  # bytes: six letters, or two Chinese characters
_CODES = {*Role, *Kind, *Status, *Verdict, *Stance, *Relation}  # words that stored rows rest on
_CODES |= {*Shape, *Ends, *Shows}


def pattern_of(words: str) -> re.Pattern[str]:
    parts = re.findall(r"[^\W_]+", words)
    if len(parts) < 2 and (
        not parts or len(parts[0].encode()) < _SHORTEST or parts[0].lower() in _CODES
    ):
        raise CannotErase("Give two words or more, or one long name. This would match too much.")
    spelled = rf"(?:{_ESCAPE}|[\W_])+".join("".join(map(_letter, part)) for part in parts)
    return re.compile(rf"(?:(?<![^\W_])|(?<={_ESCAPE})){spelled}(?![^\W_])", re.IGNORECASE)


def _letter(letter: str) -> str:
    """As it is written, or as an address would have it."""
    if letter.isascii():
        return letter
    return f"(?:{letter}|{quote(letter.lower())}|{quote(letter.upper())})"


def of_words(words: str) -> Plan:
    pattern = pattern_of(words)
    plan = Plan(pattern=pattern)
    for model in searched_models():
        names = texts(model)
        for pk, *values in model._base_manager.values_list("pk", *names).iterator(100):
            for name, value in zip(names, values, strict=True):
                if _holds(value, pattern):
                    plan.change(model, pk, **{name: _without(model, name, value, pattern)})
    _add_overlapping_quotes(plan)
    # What was written from erased words may say the same in others.
    evidence = Evidence.objects.filter(pk__in=plan.rows_of(Evidence, "quote"))
    plan.blank(evidence, "quote", "context")
    plan.blank(Vote.objects.filter(verdict__test__in=evidence.values("test")))
    plan.blank(findings.Verdict.objects.filter(test__in=evidence.values("test")), "stored_outcome")
    _add_claims(plan, Claim.objects.filter(pk__in=plan.rows_of(Claim, "quote")))
    touched = Q(pk__in=plan.rows_of(Recheck)) | Q(test__in=evidence.values("test"))
    pages, found = set(plan.rows_of(Document)), Recheck.objects.values_list("pk", "evidence")
    touched |= Q(pk__in=[pk for pk, rows in found if pages & {row["document_id"] for row in rows}])
    plan.deletions.append(Recheck.objects.filter(touched))
    if not plan.counts:
        raise CannotErase("These words are nowhere in the database.")
    return plan


def of_subject(subject: Subject) -> Plan:
    """Its names and domains stay, as they are what keeps it from being reported on again."""
    plan = Plan(subject=subject)
    names = set(map(name_key, subject.profile.names))
    analyses = Report.objects.filter(private=True).values_list("pk", "name")
    theirs = Q(subject=subject) | Q(pk__in=[pk for pk, name in analyses if name_key(name) in names])
    reports = Report.objects.filter(theirs)
    if Job.objects.in_hand().filter(report__in=reports).exists():
        raise CannotErase("A worker is still busy with this subject. Try again in a minute.")
    claims = Claim.objects.filter(reports__in=reports)
    _add_claims(plan, claims)
    _add_documents(plan, reports, claims)
    for pk in reports.values_list("pk", flat=True):
        lists: dict[str, Any] = {name: [] for name in (*Subject.SUPPLIED, "matches")}
        plan.change(Report, pk, erased=True, key=f"erased {pk}", name="", **lists)
    plan.blank(Candidate.objects.filter(report__in=reports), "url", "title", "statements")
    plan.blank(Job.objects.filter(report__in=reports).exclude(error=""))
    replies = Reply.objects.filter(claim__in=claims)
    plan.blank(replies)
    plan.blank(Subject.objects.filter(pk=subject.pk))
    plan.blank(Subject.history.filter(id=subject.pk))
    plan.deletions += [
        Reply.history.filter(claim__in=claims),
        LogEntry.objects.filter(
            content_type__model="reply",
            object_id__in=[str(pk) for pk in replies.values_list("pk", flat=True)],
        ),
        *(model.objects.filter(report__in=reports) for model in (Lead, Search, Visit)),
    ]
    emails = [re.escape(email) for email in replies.values_list("email", flat=True) if email]
    plan.pattern = re.compile("|".join(emails), re.IGNORECASE) if emails else None
    return plan


def _holds(value: Any, pattern: re.Pattern[str]) -> bool:
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return any(_holds(part, pattern) for part in parts)
    return isinstance(value, str) and bool(pattern.search(value))


def _without(model: Model, name: str, value: Any, pattern: re.Pattern[str]) -> Any:
    if model in TO_CLAIM or name in _WHOLE:
        return blank_of(model, name)
    if (model, name) == (Document, "text"):
        return pattern.sub(lambda found: _blotted(found[0]), value)
    if (model, name) == (Candidate, "statements"):
        return [statement for statement in value if not _holds(statement, pattern)]
    return _marked(value, pattern, model._meta.get_field(name).max_length)  # type: ignore[union-attr]


def _marked(value: Any, pattern: re.Pattern[str], longest: int | None = None) -> Any:
    if isinstance(value, dict):
        return {key: _marked(part, pattern) for key, part in value.items()}
    if isinstance(value, list):
        return [_marked(part, pattern) for part in value]
    return pattern.sub(MARK, value)[:longest] if isinstance(value, str) else value


def _blotted(text: str) -> str:
    return re.sub(r"[^\n]", BLOT, text)


def _add_overlapping_quotes(plan: Plan) -> None:
    """A quote may hold only a part of the words."""
    for pk in plan.rows_of(Document, "text"):
        old, new = Document.objects.get(pk=pk).text, plan.changes[Document][pk]["text"]
        for model in (Claim, Evidence):
            quotes = model.objects.filter(document=pk, verified=True)
            for row, start, end in quotes.values_list("pk", "start", "end"):
                if old[start:end] != new[start:end]:
                    plan.change(model, row, quote="")


def _add_claims(plan: Plan, claims: QuerySet[Claim]) -> None:
    for model, to_claim in TO_CLAIM.items():
        plan.blank(model._base_manager.filter(**{f"{to_claim}__in": claims}))
    plan.blank(Watch.objects.filter(claim__in=claims).exclude(now_reads=""))
    plan.deletions += [model.objects.filter(test__claim__in=claims) for model in (Search, Recheck)]
    plan.deletions.append(Disclosure.objects.filter(claim__in=claims))


def _add_documents(plan: Plan, reports: QuerySet[Report], claims: QuerySet[Claim]) -> None:
    """A page that another subject's report also rests on stays, as that report's."""
    rechecks = Recheck.objects.filter(test__claim__in=claims)
    ours = {row["document_id"] for recheck in rechecks for row in recheck.evidence}
    others: set[int] = set()
    uses: dict[Model, Q] = {
        Claim: Q(pk__in=claims),
        Evidence: Q(test__claim__in=claims),
        Mention: Q(claim__in=claims),
        Candidate: Q(report__in=reports),
        Visit: Q(report__in=reports),
    }
    for model, is_ours in uses.items():
        ours.update(model._base_manager.filter(is_ours).values_list("document", flat=True))
    for model, is_ours in uses.items():
        elsewhere = model._base_manager.filter(document__in=ours - {None}).exclude(is_ours)
        others.update(elsewhere.values_list("document", flat=True))
    documents = Document.objects.filter(pk__in=ours - others - {None})
    plan.blank(documents)
    for pk, text in documents.values_list("pk", "text"):
        plan.change(Document, pk, text=_blotted(text))
