"""Rows as the ledger sees them.

Stored chains are checked by making these again, so what a row gives here must never change. A new
column can join a record only where its value is not the one that older rows have.
"""

import json
from datetime import UTC, date, datetime
from typing import Any

from django.db.models import FloatField, Model

from claims.models import Claim, Evidence, FixedTest, Review, Verdict, Vote
from claims.models.document import BLOT
from claims.models.findings import DESCRIPTION, GROUNDING
from method.statements import LOOKING_AHEAD, Status
from proof.chain import Kind, Record
from proof.replay import TO_CHECK
from proof.serializing import as_text

_AROUND = 600  # characters of a paragraph on either side of its quote
_ON_THE_WAY = (Status.NOT_YET_DUE, Status.PENDING, Status.CHECKED)


def claim_record(claim: Claim) -> Record:
    place, source = _quoted(claim)
    facts = facts_of(claim, "kind", "due", "subject_id") | place
    # A promise or prediction that is not sampled waits for a round, and the chain has those.
    waits = claim.status == Status.NOT_SAMPLED and claim.kind in LOOKING_AHEAD
    facts["status"] = TO_CHECK if waits or claim.status in _ON_THE_WAY else claim.status
    facts["repeat_of"] = None
    if claim.repeat_of:  # it may come to be checked, if the one that counted is withdrawn
        facts |= {"repeat_of": claim.repeat_of.public_id, "status": Status.REPEAT.value}
    if claim.displaces:
        facts["displaces"] = claim.displaces.public_id
    facts |= facts_of(claim, "agreement") if claim.agreement is not None else {}
    texts = _texts(claim, "paragraph", "restatement", "hedge", "speaker") | source
    texts |= _data(terms=claim.stored_terms)
    return Record(Kind.CLAIM, claim.public_id, facts, texts | {"headings": listed(claim.headings)})


def test_record(test: FixedTest) -> Record:
    facts = facts_of(test, "number", "fixed_at", "supersedes_id") | {"claim": test.claim.public_id}
    facts |= {"successor": True} if test.is_successor else {}
    texts = {str(answer): text for answer, text in test.criteria.items()}
    texts |= _data(terms=test.stored_terms)
    return Record(Kind.TEST, str(test.pk), facts, texts | _texts(test, "void_reason"))


def evidence_record(evidence: Evidence) -> Record:
    place, source = _quoted(evidence)
    names = ("test_id", "number", "dated", "relation", "stance", "match", "found_at")
    texts = _texts(evidence, "context", "origin") | source
    place |= facts_of(evidence, *DESCRIPTION) if evidence.proximity else {}
    return Record(Kind.EVIDENCE, str(evidence.pk), facts_of(evidence, *names) | place, texts)


def verdict_record(verdict: Verdict) -> Record:
    names = ("test_id", "number", "answer", "confidence", "on_time", "disagreement", "needs_review")
    facts = facts_of(verdict, *names, "engine", "method_version", "decided_at", "supersedes_id")
    facts |= facts_of(verdict, "as_of") if verdict.as_of else {}
    facts |= facts_of(verdict, "confidence_kept") if verdict.confidence_kept != 1 else {}
    texts = _texts(verdict, "reason") | _data(outcome=verdict.stored_outcome)
    return Record(Kind.VERDICT, str(verdict.pk), facts, texts)


def vote_record(vote: Vote) -> Record:
    facts = facts_of(vote, "verdict_id", "judge", "answer", "confidence", "on_time")
    facts |= facts_of(vote, "missing_context") if vote.missing_context else {}
    facts |= facts_of(vote, *GROUNDING) if vote.risk is not None else {}
    texts = _texts(vote, "reasoning") | _data(readings=vote.stored_readings)
    return Record(Kind.VOTE, str(vote.pk), facts, texts)


def review_record(review: Review) -> Record:
    names = ("action", "verdict_id", "result_id", "reviewer_id", "raised_at", "decided_at")
    facts = facts_of(review, *names) | {"claim": review.claim.public_id}
    facts |= facts_of(review, "missing_context") if review.missing_context else {}
    return Record(Kind.REVIEW, str(review.pk), facts, _texts(review, "reason"))


def facts_of(row: Model, *names: str) -> dict[str, Any]:
    """Each value as the database would give it back, in JSON."""
    facts: dict[str, Any] = {}
    for name in names:
        value = getattr(row, name)
        if value is None:
            pass
        elif isinstance(value, datetime):
            value = value.astimezone(UTC).isoformat(timespec="microseconds")
        elif isinstance(row._meta.get_field(name), FloatField):
            value = repr(float(value) + 0.0)  # which also makes -0.0 plain, as SQLite does
        elif isinstance(value, str | date) or name.endswith("_id"):
            value = str(value)
        facts[name.removesuffix("_id")] = value
    return facts


def listed(texts: list[str]) -> str:
    """Empty once any of them has been erased."""
    return json.dumps(texts, ensure_ascii=False) if texts and all(texts) else ""


def _texts(row: Model, *names: str) -> dict[str, str]:
    return {name: getattr(row, name) for name in names}


def _data(**columns: object) -> dict[str, str]:
    """They are chained as texts, since they hold words that may have to be erased."""
    return {name: as_text(data) for name, data in columns.items() if data is not None}


def _quoted(row: Claim | Evidence) -> tuple[dict[str, Any], dict[str, str]]:
    """Where a quote stands, and the words around it as the stored page has them."""
    document, first, passage = row.document, None, ""
    if row.start is not None and row.end is not None:
        first = max(row.start - _AROUND, 0)
        first = max(document.text.rfind("\n", first, row.start) + 1, first)
        after = document.text[row.end : row.end + _AROUND].partition("\n")[0]
        passage = document.text[first : row.end] + after
    facts = facts_of(row, "verified", "start", "end", "document_id") | {"passage_start": first}
    texts = _texts(document, "url", "title", "archived_url") | _texts(row, "quote")
    texts["passage"] = "" if BLOT in passage else passage
    return facts | facts_of(document, "sha256", "published"), texts
