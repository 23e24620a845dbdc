"""Adding to a chain."""

from collections.abc import Iterable, Mapping

from django.db import transaction
from django.utils import timezone

from claims.models import Chain, LedgerEntry
from method import constants
from proof import chain as hashing
from proof.chain import Kind, Record
from proof.replay import BY_CONSTANTS

WITHOUT_A_ROW = (Kind.CONSTANTS, Kind.ROUND, Kind.STAMP, Kind.ERASURE)


@transaction.atomic
def append(chain_id: int | None, records: Iterable[Record]) -> None:
    """Call it in the transaction that stores the rows. A private analysis has no chain."""
    if chain_id is None:
        return
    chain = Chain.objects.select_for_update(no_key=True).get(pk=chain_id)
    records = list(records)
    if any(record.kind in BY_CONSTANTS for record in records):
        records[:0] = _new_constants(chain)
    LedgerEntry.objects.bulk_create([_next_entry(chain, record) for record in records], 500)
    chain.save()


@transaction.atomic
def note_erasure(chain_id: int, erased: Mapping[LedgerEntry, set[str]], *, removal: int) -> None:
    """Say which texts are gone, and drop their salts so that they can't be guessed."""
    names = {str(entry.position): sorted(names) for entry, names in erased.items()}
    facts = {"at": timezone.now().isoformat(), "erased": names}
    append(chain_id, [Record(Kind.ERASURE, str(removal), facts)])
    for entry, gone in erased.items():
        entry.salts = {name: salt for name, salt in entry.salts.items() if name not in gone}
        entry.save(update_fields=["salts"])


def _new_constants(chain: Chain) -> list[Record]:
    """The installed ones, unless they are in force already."""
    facts = constants.installed().facts
    noted = LedgerEntry.objects.filter(chain=chain, kind=Kind.CONSTANTS)
    if noted.values_list("facts", flat=True).last() == facts:
        return []
    return [Record(Kind.CONSTANTS, str(chain.length + 1), facts)]


def _next_entry(chain: Chain, record: Record) -> LedgerEntry:
    salts = {name: hashing.new_salt() for name in record.texts}
    seals = {name: hashing.seal(salts[name], text) for name, text in record.texts.items()}
    digest, previous = hashing.digest(record, seals), chain.head
    chain.length += 1
    chain.head = hashing.link(previous, chain.length, digest)
    return LedgerEntry(
        chain=chain,
        position=chain.length,
        kind=record.kind,
        row=record.row,
        facts=record.facts if record.kind in WITHOUT_A_ROW else None,
        salts=salts,
        seals=seals,
        digest=digest,
        previous=previous,
        hash=chain.head,
    )
