"""Step 7: work out the scores, say what they rest on, and publish an edition."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.db.models import Max

from claims import ledger
from claims.counting import repeats_among
from claims.models import Claim
from claims.models.claim import ClaimQuerySet
from claims.standing import Standing
from claims.timelines import store_threads
from method.answers import Verdict
from method.following import silence_of
from method.scores import FEWEST_CLAIMS, Score, overall_of, score_of
from method.statements import Kind, Status, checkable_share
from reports.following.watching import watch
from reports.models import Edition, Job, Report
from reports.models.edition import Cause
from reports.records import edition_record
from reports.steps import Save

_Answered = Sequence[tuple[Claim, Verdict]]


def items(report: Report) -> list[str]:
    return [] if report.private else [str(report.size)]


def run(job: Job) -> Save:
    report, size = job.report, job.report.size

    def save() -> None:  # worked out under the lock, so that no correction can slip in between
        if not report.editions.filter(size=size).exists():
            _publish(report, size, report.claims.all())

    return save


def publish_again(report: Report, claim: Claim, cause: Cause = Cause.REVIEW) -> None:
    """A new edition of each sample that holds the claim. The caller holds `report.lock()`."""
    for first in report.editions.filter(original=None, claims=claim).order_by("size"):
        members = Claim.objects.filter(editions=first)
        _publish(report, first.size, members, original=first, changed=claim, cause=cause)


def _publish(report: Report, size: int, members: ClaimQuerySet, **why: object) -> None:
    claims = list(members.with_verdicts())
    withdrawn = [claim for claim in claims if Standing.now(claim).withdrawn]
    counted = [claim for claim in claims if claim not in withdrawn]
    repeats = repeats_among(members, withdrawn={claim.pk for claim in withdrawn})
    verdicts = {c: c.verdict for c in counted if c.verdict and c.pk not in repeats}
    followed = (v.as_of for claim in verdicts for t in claim.tests.all() for v in t.verdicts.all())
    read, found = report.candidates.drawn(size).readable().count(), report.candidates.count()
    sample = f"The sample is {_count(read, 'document')} drawn from {_count(found, 'candidate')}."
    earlier = Edition.objects.filter(report__subject=report.subject)
    edition = Edition.objects.create(
        report=report,
        number=earlier.aggregate(last=Max("number", default=0))["last"] + 1,
        size=size,
        documents_read=read,
        candidates_found=found,
        scores=_scores([(claim, Verdict(v.answer)) for claim, v in verdicts.items()], sample),
        checkable_share=checkable_share(Status(claim.status) for claim in counted),
        followed_to=max(filter(None, followed), default=None),
        **why,
    )
    edition.claims.add(*claims)
    edition.withdrawn.add(*withdrawn)
    edition.verdicts.add(*verdicts.values())
    ledger.append(report.chain_id, [edition_record(edition)])
    store_threads(counted, repeats)
    watch(report, claims, repeats=repeats, on=edition.published_at.date())


def _scores(answered: _Answered, sample: str) -> dict[str, dict[str, Any]]:
    by_kind = {kind: [pair for pair in answered if pair[0].kind == kind] for kind in Kind}
    kinds = {kind: score_of(answer for _, answer in pairs) for kind, pairs in by_kind.items()}
    shown = {
        kind.value: _shown(score, f"{_record(by_kind[kind], kind.label.lower())} {sample}")
        for kind, score in kinds.items()
    }
    shown[Kind.PROMISE]["silence"] = asdict(silence_of([a for _, a in by_kind[Kind.PROMISE]]))
    scored = [pair for pair in answered if kinds[Kind(pair[0].kind)].score is not None]
    record = f"No kind of claim has {FEWEST_CLAIMS} that were resolved."
    if scored:
        record = f"{_record(scored, 'claim')} Only the kinds that have a score are counted."
    return shown | {"overall": _shown(overall_of(kinds.values()), f"{record} {sample}")}


def _shown(score: Score, reasons: str) -> dict[str, Any]:
    return {
        "checked": score.checked,
        "score": score.score,
        "low": score.low,
        "high": score.high,
        "confidence": score.confidence.value,
        "reasons": reasons,
    }


def _record(answered: _Answered, noun: str) -> str:
    resolved = [claim for claim, answer in answered if answer.worth is not None]
    words = _count(len(resolved), f"resolved {noun}")
    if resolved:
        documents = {claim.document for claim in resolved}
        words += f" from {_count(len(documents), 'document')}"
        if years := sorted({d.published.year for d in documents if d.published}):
            span = f"in {years[0]}" if len(years) == 1 else f"between {years[0]} and {years[-1]}"
            words += f" published {span}"
            words += "" if all(d.published for d in documents) else " or undated"
        else:
            words += " with no date"
    if unresolved := len(answered) - len(resolved):
        words += f"; {unresolved} {'was' if unresolved == 1 else 'were'} unresolvable"
    needed = f" A score needs {FEWEST_CLAIMS}." if len(resolved) < FEWEST_CLAIMS else ""
    return f"{words.capitalize()}.{needed}"


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"
