"""With the triggers dropped, on whichever database is in use."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.db.models import QuerySet

from claims import ledger
from claims.models import Chain, Claim, Document, Evidence, FixedTest, LedgerEntry, Vote
from proof.chain import Kind, Record, link
from reports.records import edition_record
from tests.support.reports import analyse, published_sample
from tests.support.reviewing import verified
from tests.support.triggers import triggers_lifted


@pytest.fixture
def edition(db, tmp_path):
    return published_sample(tmp_path, 3)


def tamper(*statements):
    connection.check_constraints()
    with triggers_lifted(connection), connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
        connection.check_constraints()


def test_a_sound_database_verifies_and_an_analysis_is_on_no_chain(edition, tmp_path, capsys):
    entries = LedgerEntry.objects.count()
    analyse(tmp_path / "more")
    assert LedgerEntry.objects.count() == entries
    assert verified("--head", LedgerEntry.objects.get(position=3).hash.upper()) is True
    assert edition.report.chain.head in capsys.readouterr().out
    assert "No entry has the hash" in verified("--head", "ab" * 32)
    assert "weaving" not in str(list(LedgerEntry.objects.values()))


@pytest.mark.parametrize(
    ("model", "change", "named"),
    [
        (FixedTest, "if_false = 'Anything'", "test {} (entry"),
        (FixedTest, "if_false = ''", "was changed, in its false"),
        (FixedTest, "fixed_at = '2001-01-01 00:00:00'", "test {} (entry"),
        (Evidence, "relation = 'own'", "evidence {} (entry"),
        (Vote, "answer = 'mixed'", "vote {} (entry"),
        (Claim, "status = 'pending'", "which its findings do not bear out"),
        (Document, "text = replace(text, 'shed', 'shop')", "was changed, in its passage"),
    ],
)
def test_a_changed_row_is_named(edition, model, change, named):
    pk = model.objects.filter(**{"claims__isnull": False} if model is Document else {}).first().pk
    tamper(f"UPDATE {model._meta.db_table} SET {change} WHERE id = {pk}")
    assert named.format(pk) in verified()


def test_a_changed_score_or_candidate_is_named(edition):
    tamper("UPDATE reports_edition SET documents_read = 9")
    assert f"edition {edition.pk} (entry" in verified()
    tamper("UPDATE reports_candidate SET year = 1999")
    assert "sample " in verified()


def test_a_removed_row_is_named_and_so_is_the_gap_if_its_entry_goes_too(edition):
    vote = Vote.objects.first()
    entry = LedgerEntry.objects.get(kind="vote", row=vote.pk)
    tamper(f"DELETE FROM claims_vote WHERE id = {vote.pk}")
    assert f"vote {vote.pk} (entry {entry.position}) was removed" in verified()
    tamper(f"DELETE FROM claims_ledgerentry WHERE id = {entry.pk}")
    assert f"missing, or out of order, before vote {vote.pk + 1} " in verified()


def test_an_entry_cannot_stand_in_for_a_removed_edition(edition):
    facts = edition_record(edition).facts
    connection.check_constraints()
    with triggers_lifted(connection):
        QuerySet(LedgerEntry).filter(kind="edition").update(facts=facts)
        connection.check_constraints()
    tamper("DELETE FROM publishing_currentedition")
    tamper(*(f"DELETE FROM reports_edition{part}" for part in ("_claims", "_verdicts", "")))
    assert "was removed" in verified()


def test_reordered_entries_are_named(edition):
    test = LedgerEntry.objects.filter(kind="test").first()
    evidence = LedgerEntry.objects.filter(kind="evidence").first()
    moves = ((test, 9999), (evidence, test.position), (test, evidence.position))
    tamper(*(f"UPDATE claims_ledgerentry SET position = {n} WHERE id = {e.pk}" for e, n in moves))
    assert f"evidence {evidence.row} (entry {test.position}) was moved" in verified()


def test_a_row_that_was_slipped_in_or_a_chain_that_was_cut_short_is_caught(edition):
    extra = Vote.objects.create(verdict=Vote.objects.first().verdict, answer="true", confidence=1)
    assert f"vote {extra.pk} is not on the chain" in verified()
    tamper(f"DELETE FROM claims_ledgerentry WHERE id = {LedgerEntry.objects.last().pk}")
    assert "which is not its head" in verified()


def test_a_report_cannot_be_taken_off_its_chain(edition):
    tamper("UPDATE reports_report SET chain_id = NULL")
    assert verified() is not True


def test_writers_at_the_same_moment_make_one_unbroken_chain(transactional_db):
    chain = Chain.objects.create()

    def write(number):
        try:
            ledger.append(chain.pk, [Record(Kind.VOTE, f"{number}{n}", {}) for n in range(3)])
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(write, range(24)))
    head = "0" * 64
    for position, entry in enumerate(chain.entries.all(), start=1):
        head = link(head, position, entry.digest)
    assert list(Chain.objects.values_list("length", "head")) == [(73, head)]  # with the constants
