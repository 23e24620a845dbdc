"""Making a report's evidence bundle from its rows, and checking the database by it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from django.db import connection, transaction

from claims import records
from claims.ledger import WITHOUT_A_ROW
from claims.models import Chain, Claim, Evidence, FixedTest, LedgerEntry, Review, Verdict, Vote
from method.statements import LOOKING_AHEAD, Status
from proof.bundle import NOTICE, Bundle, Entry
from proof.chain import Kind, Record
from proof.rounds import Round
from reports.models import Report
from reports.records import edition_record, sample_record
from reports.version import current_version

if TYPE_CHECKING:
    from proof.stamps import Roots
    from proof.verify import Result

Records = dict[tuple[str, str], Record]  # by kind and row


def bundle_of(report: Report) -> Bundle:
    with _one_view():
        return _bundle(report, records_of(report))


def check_report(report: Report, roots: "Roots") -> "Result":
    from proof.verify import Result, verify  # the web process has no use for its libraries

    with _one_view():
        stored = records_of(report)
        bundle = _bundle(report, stored)
        claims, rounds = list(report.claims.with_verdicts()), report.rounds()
    version = current_version()
    result = verify(bundle, roots, version=version) if bundle.entries or stored else Result()
    chained = {(entry.kind, entry.row) for entry in bundle.entries}
    result.faults += [f"{stored[key]} is not on the chain." for key in stored if key not in chained]
    result.faults += [
        f"claim {claim.public_id} is {claim.status}, which its findings do not bear out."
        for claim in claims
        if (claim.status == Status.CHECKED) != bool(claim.verdict)
    ]
    result.faults += _unsampled_faults(claims, rounds)
    return result


def _unsampled_faults(claims: list[Claim], rounds: list[Round]) -> Iterator[str]:
    """A promise's record is the same whether or not it was sampled. The rounds say which it was."""
    taken = {public_id for each in rounds for public_id in each.claims}
    for claim in claims:
        is_waiting = claim.status == Status.NOT_SAMPLED and claim.kind in LOOKING_AHEAD
        if is_waiting and (claim.test or claim.public_id in taken):
            yield f"claim {claim.public_id} is {claim.status}, though it was taken to be checked."


def stray_faults() -> Iterator[str]:
    """Rows that no report's check would come upon."""
    for chain in Chain.objects.filter(report=None, length__gt=0):
        yield f"The report of chain {chain.pk} was removed."
    for claim in Claim.objects.filter(private=False).exclude(reports__private=False):
        yield f"claim {claim.public_id} belongs to no report."


def records_of(report: Report) -> Records:
    claims = Claim.objects.filter(reports=report)
    tests = FixedTest.objects.filter(claim__in=claims)
    samples = LedgerEntry.objects.filter(chain=report.chain_id, kind=Kind.SAMPLE)
    sizes = [row.partition(":")[2] for row in samples.values_list("row", flat=True)]
    every = [
        *(sample_record(report, int(size)) for size in sizes if size.isdecimal()),
        *map(records.claim_record, claims.prefetch_related("document", "repeat_of", "displaces")),
        *map(records.test_record, tests.select_related("claim")),
        *map(
            records.evidence_record,
            Evidence.objects.filter(test__in=tests).prefetch_related("document"),
        ),
        *map(records.verdict_record, Verdict.objects.filter(test__in=tests)),
        *map(records.vote_record, Vote.objects.filter(verdict__test__in=tests)),
        *map(
            records.review_record, Review.objects.filter(claim__in=claims).select_related("claim")
        ),
        *map(edition_record, report.editions.select_related("changed")),
    ]
    return {(record.kind, record.row): record for record in every}


def _bundle(report: Report, stored: Records) -> Bundle:
    entries = []
    for entry in LedgerEntry.objects.filter(chain=report.chain_id):
        record = stored.get((entry.kind, entry.row))
        own_facts = entry.facts if entry.kind in WITHOUT_A_ROW else None
        names = ("position", "kind", "row", "salts", "seals", "digest", "previous", "hash")
        entries.append(
            Entry(
                facts=dict(record.facts) if record else own_facts,
                texts=dict(record.texts) if record else {},
                **{name: getattr(entry, name) for name in names},
            )
        )
    head = Chain.objects.filter(pk=report.chain_id or 0).values_list("head", flat=True).first()
    return Bundle(format="reliability-bundle/1", notice=NOTICE, head=head or "", entries=entries)


@contextmanager
def _one_view() -> Iterator[None]:
    """Workers may be adding to the chain. This sees one moment, and holds none of them up."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the lock for writing
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
