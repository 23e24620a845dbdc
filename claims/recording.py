"""Storing findings. Each goes onto its report's chain in the same transaction."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.db.models import Max
from django.dispatch import Signal
from django.utils import timezone

from claims import ledger, records
from claims.models import Claim, Evidence, FixedTest, Review, Verdict, Vote
from claims.models.findings import BY_STAFF, BY_TABLE, GROUNDING
from claims.timelines import store_timeline
from engines.countries.voting import JUDGES
from method.evidence import Stance, is_own_word
from method.panel import Ballot, Decision
from method.signals import confidence_kept
from method.statements import Kind, Status
from method.subjects import Relation
from proof.serializing import dump

# Sent inside the transaction, with the ids of the `claims` that have new findings or reviews.
findings_stored = Signal()


@transaction.atomic
def store_claims(claims: Sequence[Claim], *, chain: int | None) -> None:
    for claim in claims:  # one by one, because a repeat needs the id of the first
        claim.save()
    ledger.append(chain, map(records.claim_record, claims))


@transaction.atomic
def store_tests(tests: Sequence[FixedTest], *, chain: int | None) -> None:
    """A claim whose test is superseded awaits a verdict again."""
    again = [test.claim_id for test in tests if test.supersedes_id]
    Claim.objects.filter(pk__in=again, status=Status.CHECKED).update(status=Status.PENDING)
    ledger.append(chain, map(records.test_record, FixedTest.objects.bulk_create(tests)))
    findings_stored.send(FixedTest, claims=[test.claim_id for test in tests])


@transaction.atomic
def store_evidence(test: FixedTest, found: Sequence[Evidence], *, chain: int | None) -> None:
    """It is numbered on from what the test has."""
    last = test.evidence.aggregate(last=Max("number", default=0))["last"]
    for number, evidence in enumerate(found, start=last + 1):
        evidence.test, evidence.number = test, number
        # The test may have been fixed on a machine whose clock is a little ahead.
        evidence.found_at = max(timezone.now(), test.fixed_at)
    ledger.append(chain, map(records.evidence_record, Evidence.objects.bulk_create(found)))
    findings_stored.send(Evidence, claims=[test.claim_id])


@transaction.atomic
def store_verdict(
    test: FixedTest,
    decision: Decision,
    ballots: Sequence[Ballot],
    *,
    engine: str,
    version: str,
    chain: int | None,
    as_of: date | None = None,
) -> Verdict:
    """It supersedes any that the test has."""
    timed = test.claim.kind == Kind.PROMISE
    terms = None if engine == BY_STAFF else test.terms
    earlier = Verdict.objects.filter(test=test).order_by("number").last()
    kept = confidence_kept(test.claim.agreement, [ballot.grounding for ballot in ballots])
    verdict = Verdict.objects.create(
        test=test,
        number=earlier.number + 1 if earlier else 1,
        supersedes=earlier,
        answer=decision.verdict,
        reason=decision.reason,
        stored_outcome=_told(decision, test) if terms else None,
        confidence=decision.confidence,
        confidence_kept=1.0 if decision.confidence is None else kept,
        on_time=decision.on_time if timed else None,
        disagreement=decision.disagreement,
        needs_review=decision.needs_review,
        engine=BY_TABLE if ballots and all(b.judge in JUDGES for b in ballots) else engine,
        method_version=version,
        as_of=as_of,
    )
    votes = Vote.objects.bulk_create(
        Vote(
            verdict=verdict,
            judge=ballot.judge,
            answer=ballot.verdict,
            confidence=ballot.confidence,
            reasoning=ballot.reasoning,
            stored_readings=dump(ballot.readings) if terms and ballot.readings else None,
            on_time=ballot.on_time if timed else None,
            missing_context=ballot.missing_context,
            **{name: getattr(ballot.grounding, name, None) for name in GROUNDING},
        )
        for ballot in ballots
    )
    if terms:
        store_timeline(verdict, terms, decision.readings)
    Claim.objects.filter(pk=test.claim_id).update(status=Status.CHECKED)
    ledger.append(chain, [records.verdict_record(verdict), *map(records.vote_record, votes)])
    findings_stored.send(Verdict, claims=[test.claim_id])
    return verdict


def _told(decision: Decision, test: FixedTest) -> dict[str, object]:
    found = Evidence.objects.filter(test=test, verified=True).values_list("relation", "stance")
    is_own = is_own_word([(Relation(relation), Stance(stance)) for relation, stance in found])
    return {**dump(decision.outcome), "own_word": is_own and decision.verdict.side is not None}


@transaction.atomic
def store_review(review: Review, *, chain: int | None) -> None:
    review.save()
    ledger.append(chain, [records.review_record(review)])
    findings_stored.send(Review, claims=[review.claim_id])
