"""What may be said in public about a claim. Every page and export goes through this."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from claims.models import Action, Claim, Review, Verdict
from claims.models.findings import BY_STAFF
from method import answers
from method.evidence import is_corroborated
from method.levels import Level, lacks_context, level_of_status, level_of_verdict
from method.statements import Status


@dataclass(frozen=True)
class Standing:
    """`claim` comes from `with_verdicts`. `verdict` is None while it is held."""

    claim: Claim
    verdict: Verdict | None
    held: bool = False
    withdrawn: bool = False
    outdated: bool = False  # the claim has been corrected since
    repeat_of: str | None = None  # the public id of the claim that counts in its place
    has_come_to_count: bool = False  # a repeat of a statement that has been withdrawn
    was_ahead: bool = False  # it was not due on the report's date

    @classmethod
    def now(cls, claim: Claim) -> Self:
        withdrawn = any(review.action == Action.WITHDRAW for review in claim.reviews.all())
        return cls._of(claim, None if withdrawn else claim.verdict, withdrawn=withdrawn)

    @classmethod
    def then(
        cls,
        claim: Claim,
        verdicts: Collection[int],
        *,
        withdrawn: bool = False,
        repeat_of: str | None = None,
        as_of: date = date.max,
    ) -> Self:
        """As it was in an edition that counted these verdicts."""
        every = (verdict for test in claim.tests.all() for verdict in test.verdicts.all())
        counted = next((verdict for verdict in every if verdict.pk in verdicts), None)
        now = cls.now(claim)
        in_force = None if now.withdrawn else claim.verdict
        given = {v and (v.test_id, v.answer, v.on_time) for v in (counted, in_force)}
        outdated = now.corrected and (len(given) > 1 or now.withdrawn != withdrawn)
        return replace(
            cls._of(claim, counted, withdrawn=withdrawn, outdated=outdated and not repeat_of),
            repeat_of=repeat_of,
            has_come_to_count=claim.repeat_of_id is not None and not (repeat_of or withdrawn),
            was_ahead=bool(claim.due and claim.due >= as_of),
        )

    @classmethod
    def _of(
        cls, claim: Claim, verdict: Verdict | None, *, withdrawn: bool, outdated: bool = False
    ) -> Self:
        held = bool(verdict and is_held(claim, verdict))
        return cls(claim, None if held else verdict, held, withdrawn, outdated)

    @property
    def review(self) -> Review | None:
        """The latest by which a person stood behind the verdict."""
        return _by_staff(self.claim, self.verdict) if self.verdict else None

    @property
    def status(self) -> Status:
        """A claim that was checked only after an edition is not checked in that edition."""
        status = Status(self.claim.status)
        if self.verdict or self.held:
            return Status.CHECKED
        if self.repeat_of:
            return Status.REPEAT
        if self.has_come_to_count or (status is Status.CHECKED and not self.withdrawn):
            return Status.NOT_YET_DUE if self.was_ahead and not self.voided else Status.PENDING
        return status

    @property
    def corroborated(self) -> bool:
        """This and `level` read the evidence and votes, so load the claim `with_findings`."""
        if self.verdict is None:
            return False
        witnesses = (each.as_witness() for each in self.verdict.evidence if each.verified)
        return is_corroborated(answers.Verdict(self.verdict.answer), witnesses)

    @property
    def level(self) -> Level | None:
        """On the eight-level scale. None while it is held, withdrawn or unchecked."""
        if self.verdict is None:
            return None if self.withdrawn else level_of_status(self.status)
        judges = [vote.missing_context for vote in self.verdict.votes.all()]
        ticked = bool(self.review and self.review.missing_context)
        return level_of_verdict(
            answers.Verdict(self.verdict.answer),
            corroborated=self.corroborated,
            missing_context=lacks_context(judges, reviewer=ticked),
        )

    @property
    def notice(self) -> str:
        """Empty while no person has stood behind the verdict."""
        if self.verdict and self.verdict.engine == BY_STAFF:
            return "This verdict was given by staff, on review."
        return "Machine-generated, and upheld by staff." if self.review else ""

    @property
    def corrected(self) -> bool:
        return any(review.is_correction for review in self.claim.reviews.all())

    @property
    def voided(self) -> bool:
        """Whether its test was voided, and the new one has yet to give a verdict."""
        test = self.claim.test
        settled = self.verdict or self.held or self.withdrawn or self.repeat_of
        return bool(test and test.is_by_staff and not settled)

    @property
    def is_listed(self) -> bool:
        """Whether a report lists it among its claims, and not with the unscored statements."""
        return bool(self.verdict or self.held or self.withdrawn or self.voided)

    @property
    def label(self) -> str:
        if self.verdict:
            return self.verdict.get_answer_display()
        marks = {"Withdrawn": self.withdrawn, "Verdict set aside": self.held and self.outdated}
        marks |= {"Held for review": self.held}
        marks |= {"Being checked again": self.voided, self.status.label: True}
        return next(label for label, applies in marks.items() if applies)


def is_held(claim: Claim, verdict: Verdict) -> bool:
    return verdict.needs_a_person and not claim.private and not _by_staff(claim, verdict)


def _by_staff(claim: Claim, verdict: Verdict) -> Review | None:
    reviews = [
        review
        for review in claim.reviews.all()
        if review.result_id == verdict.pk
        or (review.verdict_id == verdict.pk and review.action == Action.UPHOLD)
    ]
    return reviews[-1] if reviews else None
