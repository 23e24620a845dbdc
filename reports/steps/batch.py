"""In a full report: take the next due promises and predictions, until the stop rule takes none.

They are stored as `not_sampled`. Those that are taken become `pending`, which sends the report
back to fix their tests, research them and judge them.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Max

from claims import ledger
from claims.counting import repeats_among
from claims.models import Action, Claim, Verdict
from method.answers import GRADED
from method.register import Rule, Thread, next_batch, place_of, rule_after
from method.statements import CHECKABLE, LOOKING_AHEAD, Status
from proof.rounds import KINDS, Round
from reports.models import Job, Report
from reports.steps import Save


def items(report: Report) -> list[str]:
    if not report.is_full:
        return []
    rounds = report.rounds()
    return [] if rounds and not rounds[-1].claims else [str(len(rounds) + 1)]


def run(job: Job) -> Save:
    report = job.report

    def save() -> None:  # counted under the lock, so that no correction can slip in between
        if items(report) != [job.item]:
            return
        threads, rule = _threads(report), rule_of(report)
        batches = {kind: next_batch(threads[kind], seed=report.seed, rule=rule) for kind in KINDS}
        taken = Round(report.size, rule, batches)
        Claim.objects.filter(public_id__in=taken.claims).update(status=Status.PENDING)
        ledger.append(report.chain_id, [taken.as_record(int(job.item))])

    return save


def rule_of(report: Report) -> Rule:
    earlier = report.editions.filter(size__lt=report.size)
    return rule_after(earlier.aggregate(size=Max("size", default=0))["size"])


def keeps(report: Report, rule: Rule, place: int | None, statement: Mapping[str, Any]) -> bool:
    """A full report keeps only the dated promises and predictions of its later documents."""
    is_whole = not report.is_full or (place or 0) <= rule.whole_documents
    return is_whole or (statement["kind"] in LOOKING_AHEAD and statement["status"] in CHECKABLE)


def _threads(report: Report) -> dict[str, list[Thread]]:
    claims = report.claims.filter(kind__in=KINDS)
    withdrawn = set(claims.filter(reviews__action=Action.WITHDRAW).values_list("pk", flat=True))
    left_out = withdrawn | repeats_among(claims, withdrawn=withdrawn).keys()
    graded = Verdict.objects.in_force().filter(test__claim__reports=report, answer__in=GRADED)
    resolved = set(graded.values_list("test__claim", flat=True))
    due = claims.filter(status__in=CHECKABLE, repeat_of=None, due__lt=report.as_of)
    columns = ("kind", "status", "start", "document__sha256", "document__published__year")
    threads = defaultdict(list)
    for pk, public_id, kind, status, start, sha256, year in due.values_list(
        "pk", "public_id", *columns
    ):
        if pk not in left_out:
            is_taken, place = status != Status.NOT_SAMPLED, place_of(sha256, start)
            threads[kind].append(Thread(public_id, place, year, is_taken, pk in resolved))
    return threads
