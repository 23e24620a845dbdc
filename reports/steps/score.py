"""Step 7: work out the scores, say what they rest on, and publish an edition."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import Max

from claims import ledger
from claims.counting import repeats_among
from claims.models import Claim, Evidence
from claims.models.claim import ClaimQuerySet
from claims.standing import Standing
from claims.timelines import store_threads
from method import constants
from method.answers import Verdict
from method.evidence import Stance, is_own_word
from method.following import silence_of
from method.scores import FEWEST_CLAIMS, Score, overall_of, score_of
from method.statements import Kind, Status, checkable_share
from method.subjects import Relation
from proof.rounds import Round
from reports.following.watching import watch
from reports.methodology.keeping import keep_running
from reports.models import Edition, Job, Report
from reports.models.edition import Cause
from reports.models.report import depth_of
from reports.records import edition_record
from reports.steps import Save
from reports.version import current_version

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
    transaction.on_commit(keep_running)  # no job may have run under this version yet


def _publish(
    report: Report,
    size: int,
    members: ClaimQuerySet,
    original: Edition | None = None,
    **why: object,
) -> None:
    claims = list(members.with_verdicts())
    withdrawn = [claim for claim in claims if Standing.now(claim).withdrawn]
    counted = [claim for claim in claims if claim not in withdrawn]
    repeats = repeats_among(members, withdrawn={claim.pk for claim in withdrawn})
    store_threads(counted, repeats)
    verdicts = {c: c.verdict for c in counted if c.verdict and c.pk not in repeats}
    followed = (v.as_of for claim in verdicts for t in claim.tests.all() for v in t.verdicts.all())
    read, found = report.candidates.drawn(size).readable().count(), report.candidates.count()
    sample = f"The sample is {_count(read, 'document')} drawn from {_count(found, 'candidate')}."
    answered = [(claim, Verdict(verdict.answer)) for claim, verdict in verdicts.items()]
    register = report.last_round(size)
    if register:  # of its other documents, it keeps only what is checkable
        whole = report.hashes_of_first(register.rule.whole_documents)
        counted = [claim for claim in counted if claim.document.sha256 in whole]
    earlier = Edition.objects.filter(report__subject=report.subject)
    edition = Edition.objects.create(
        report=report,
        number=earlier.aggregate(last=Max("number", default=0))["last"] + 1,
        size=size,
        documents_read=read,
        candidates_found=found,
        scores=_scores(answered, _on_own_word(report), _samples(sample, read, register)),
        checkable_share=checkable_share(Status(claim.status) for claim in counted),
        followed_to=max(filter(None, followed), default=None),
        original=original,
        made_by={
            "method_version": current_version(),
            "constants": constants.installed().facts,
            "model_revisions": dict(report.model_revisions),
            "depth": original.depth if original else depth_of(size),
        },
        **why,
    )
    edition.claims.add(*claims)
    edition.withdrawn.add(*withdrawn)
    edition.verdicts.add(*verdicts.values())
    ledger.append(report.chain_id, [edition_record(edition)])
    watch(report, claims, repeats=repeats, on=edition.published_at.date())


def _on_own_word(report: Report) -> set[int]:
    """The claims whose test in force has no telling evidence but the subject's own."""
    found = Evidence.objects.filter(
        test__claim__reports=report, test__superseded_by=None, verified=True
    )
    passages = defaultdict(list)
    for claim, relation, stance in found.values_list("test__claim", "relation", "stance"):
        passages[claim].append((Relation(relation), Stance(stance)))
    return {claim for claim, its in passages.items() if is_own_word(its)}


def _samples(sample: str, read: int, register: Round | None) -> dict[str, str]:
    """What each score was drawn from, in words."""
    words = dict.fromkeys((*Kind, "overall"), sample)
    if register and read > register.rule.whole_documents:
        words[Kind.FACTUAL] += f" Facts come from the first {register.rule.whole_documents}."
    for kind, batch in register.batches.items() if register else ():
        if batch.checked < batch.due:
            words[kind] += f" Of {batch.due:,} {kind}s that were due, {batch.checked} were drawn."
    return words


def _scores(
    answered: _Answered, own_word: Collection[int], samples: dict[str, str]
) -> dict[str, dict[str, Any]]:
    def shown(name: str, score: Score, pairs: _Answered, record: str) -> dict[str, Any]:
        own = sum(claim.pk in own_word for claim, answer in pairs if answer.worth is not None)
        alone = f"{own or 'None'} of the verdicts {'rest' if own > 1 else 'rests'}"
        alone += " on the subject’s own word alone."
        return {
            "checked": score.checked,
            "score": score.score,
            "low": score.low,
            "high": score.high,
            "confidence": score.confidence.value,
            "own_word": own,
            "reasons": " ".join([record, *([alone] if score.checked else []), samples[name]]),
        }

    by_kind = {kind: [pair for pair in answered if pair[0].kind == kind] for kind in Kind}
    kinds = {kind: score_of(answer for _, answer in pairs) for kind, pairs in by_kind.items()}
    scores = {
        kind.value: shown(kind, kinds[kind], pairs, _record(pairs, kind.label.lower()))
        for kind, pairs in by_kind.items()
    }
    scores[Kind.PROMISE]["silence"] = asdict(silence_of([a for _, a in by_kind[Kind.PROMISE]]))
    scored = [pair for pair in answered if kinds[Kind(pair[0].kind)].score is not None]
    record = f"No kind of claim has {FEWEST_CLAIMS} that were resolved."
    if scored:
        record = f"{_record(scored, 'claim')} Only the kinds that have a score are counted."
    return scores | {"overall": shown("overall", overall_of(kinds.values()), scored, record)}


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
    needed = f" A score needs {FEWEST_CLAIMS} resolved." if len(resolved) < FEWEST_CLAIMS else ""
    return f"{words.capitalize()}.{needed}"


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"
