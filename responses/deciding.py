"""What a reviewer's decision does. Each is one transaction, so it shows everywhere at once."""

from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from claims import recording
from claims.models import Action, Claim, FixedTest, Label, Review, Verdict
from claims.models.findings import BY_STAFF
from claims.standing import Standing
from method import answers
from method.panel import Decision
from method.terms import Terms
from reports.models import Report
from reports.steps.score import publish_again
from responses import afresh, mail, rechecks
from responses.models import Recheck, Reply

_UNRESOLVABLE = answers.Verdict.UNRESOLVABLE


class CannotDecide(Exception):
    """Nothing was changed. The message says why, for the reviewer."""


@dataclass(frozen=True)
class Ruling:
    """`answer` and `on_time` are for a correction, and `terms` for the replacement of a test."""

    action: Action
    reason: str
    reviewer: User
    answer: answers.Verdict | None = None
    on_time: bool | None = None
    missing_context: bool = False
    terms: Terms | None = None
    recheck: Recheck | None = None  # to be put on the record
    replies: Collection[int] = ()  # that it answers


def state_of(claim: Claim) -> str:
    """It changes with each decision and verdict, so that none is taken on an old screen."""
    return f"{len(claim.reviews.all())}:{claim.verdict.pk if claim.verdict else ''}"


@transaction.atomic
def decide(claim: Claim, ruling: Ruling, *, seen: str) -> Review:
    report, claim = _locked(claim, seen)
    review = _record(report, claim, ruling)
    if review.verdict:
        label = {Action.UPHOLD: review.verdict.answer, Action.CORRECT: ruling.answer}
        _label(review.verdict, label.get(ruling.action) or _UNRESOLVABLE, ruling, blind=False)
    return review


@transaction.atomic
def grade_blind(claim: Claim, *, answer: str, reason: str, reviewer: User, seen: str) -> bool:
    """Says whether it agrees. If so the verdict is upheld; if not, it joins the queue."""
    report, claim = _locked(claim, seen)
    verdict, ruling = claim.verdict, Ruling(Action.UPHOLD, reason, reviewer)
    if verdict is None or verdict.labels.exists():
        raise CannotDecide("Someone has graded this claim already.")
    _label(verdict, answer, ruling, blind=True)
    if agrees := answer == verdict.answer:
        _record(report, claim, ruling)
    return agrees


@transaction.atomic
def withdraw_erased(claim: Claim, *, reviewer: User) -> None:
    """A claim that no one can read must count for nothing. That is no label on its verdict."""
    report, claim = _locked(claim)
    if not Standing.now(claim).withdrawn:
        _record(report, claim, Ruling(Action.WITHDRAW, "Its words were erased.", reviewer))


@transaction.atomic
def settle(reply: Reply, state: Reply.State, *, reason: str, review: Review | None = None) -> None:
    """Answer or hide a reply, or open a hidden one again."""
    is_open = state is Reply.State.OPEN
    reply.state, reply.answer, reply.review = state, "" if is_open else reason, review
    reply.decided_at = None if is_open else timezone.now()
    reply.save(update_fields=["state", "answer", "review", "decided_at"])
    if state is Reply.State.ANSWERED or (state is Reply.State.HIDDEN and reply.confirmed_at):
        mail.queue(mail.DECIDED, reply)


def actions_for(claim: Claim) -> list[Action]:
    if Standing.now(claim).withdrawn:
        return [Action.UPHOLD]
    return list(Action) if claim.verdict else [Action.UPHOLD, Action.WITHDRAW]


def _locked(claim: Claim, seen: str | None = None) -> tuple[Report, Claim]:
    report = Report.objects.get(claims=claim)
    report.lock()
    claim = Claim.objects.with_verdicts().get(pk=claim.pk)
    if seen not in (None, state_of(claim)):
        raise CannotDecide("This claim has changed since you opened it. Read it again first.")
    return report, claim


def _record(report: Report, claim: Claim, ruling: Ruling) -> Review:
    if ruling.action not in actions_for(claim):
        raise CannotDecide("That can't be done to this claim as it now stands.")
    before = None if Standing.now(claim).withdrawn else claim.verdict
    replies = list(claim.replies.open().filter(pk__in=ruling.replies))
    review = Review(
        claim=claim,
        action=ruling.action,
        reason=ruling.reason,
        missing_context=ruling.missing_context,
        verdict=before,
        reviewer=ruling.reviewer,
        raised_at=min(
            (reply.received_at for reply in replies),
            default=before.decided_at if before else claim.created_at,
        ),
    )
    if before and ruling.action == Action.VOID:
        _replace_test(report, before.test, ruling)
    elif before and ruling.action != Action.WITHDRAW:
        review.result = _own_verdict(report, before, ruling)
    recording.store_review(review, chain=report.chain_id)
    if review.result and ruling.recheck:
        Recheck.objects.filter(pk=ruling.recheck.pk).update(review=review)
    if review.is_correction or review.result:
        publish_again(report, claim)
    for reply in replies:
        settle(reply, Reply.State.ANSWERED, reason=ruling.reason, review=review)
    return review


def _own_verdict(report: Report, before: Verdict, ruling: Ruling) -> Verdict | None:
    """The verdict of a panel that staff asked for is recorded beneath the reviewer's own."""
    test, chain = before.test, report.chain_id
    answer, on_time = answers.Verdict(before.answer), before.on_time
    if ruling.action == Action.CORRECT:
        if ruling.answer is None or (ruling.answer, ruling.on_time) == (answer, on_time):
            raise CannotDecide("That is the verdict already. To keep it, uphold it.")
        answer, on_time = ruling.answer, ruling.on_time
    elif ruling.recheck is None:
        return None
    if ruling.recheck:
        test = _record_recheck(report, test, ruling.recheck)
    if answer is not _UNRESOLVABLE and not test.evidence.filter(verified=True).exists():
        raise CannotDecide("A graded answer needs verified evidence. Add some from a link first.")
    decision = Decision(answer, "A member of staff gave this verdict.", on_time=on_time)
    return recording.store_verdict(test, decision, [], engine=BY_STAFF, version="", chain=chain)


def _record_recheck(report: Report, test: FixedTest, recheck: Recheck) -> FixedTest:
    """Gives the test that is then in force. A successor takes over the evidence, as numbered."""
    if recheck.test_id != test.pk or not rechecks.can_be_recorded(recheck):
        raise CannotDecide("That run of the panel is out of date. Run it again.")
    found = rechecks.evidence_of(recheck)
    if successor := rechecks.successor_of(recheck):
        recording.store_tests([successor], chain=report.chain_id)
        found, test = [*(each.copy() for each in test.evidence.all()), *found], successor
    recording.store_evidence(test, found, chain=report.chain_id)
    recording.store_verdict(
        test,
        rechecks.decision_of(recheck),
        rechecks.ballots_of(recheck),
        engine=recheck.engine,
        version=recheck.method_version,
        chain=report.chain_id,
    )
    return test


def _replace_test(report: Report, voided: FixedTest, ruling: Ruling) -> None:
    if ruling.terms is None or ruling.terms == voided.terms:
        raise CannotDecide("The new test is the same as the old one. Mend what was wrong with it.")
    test = voided.followed_by(ruling.terms, void_reason=ruling.reason)
    recording.store_tests([test], chain=report.chain_id)
    afresh.begin(test)


def _label(verdict: Verdict, answer: str, ruling: Ruling, *, blind: bool) -> None:
    own = FixedTest.objects.get(pk=verdict.test_id).unaided
    Label.objects.create(
        verdict=own, answer=answer, blind=blind, reason=ruling.reason, reviewer=ruling.reviewer
    )
