"""What a later migration must do to alter an append-only table."""

from dataclasses import replace
from importlib import import_module

import pytest
from django.db import IntegrityError, connection, migrations, models, transaction
from django.db.migrations.loader import MigrationLoader

from claims.models import Vote
from claims.triggers import unguarded
from tests.support.published import checked, report

GUARDS = import_module("claims.migrations.0003_terms").GUARDS


def is_refused(statement):
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)
    except IntegrityError as error:
        return "append-only" in str(error)
    return False


@pytest.mark.django_db(transaction=True)
def test_a_migration_can_add_and_fill_a_column_which_is_then_guarded_and_can_be_undone():
    checked(report(), "We will open the line.", "true")
    votes = list(Vote.objects.values())
    changed = [replace(g, changeable=("seen",)) if g.table == "claims_vote" else g for g in GUARDS]
    migration = migrations.Migration("later", "claims")
    steps = [
        migrations.AddField("vote", "round", models.IntegerField(default=1)),
        migrations.AddField("vote", "seen", models.IntegerField(null=True)),
        migrations.RunSQL("UPDATE claims_vote SET round = 2", migrations.RunSQL.noop),
    ]
    migration.operations = unguarded(steps, before=GUARDS, after=changed)
    state = MigrationLoader(connection).project_state()
    with connection.schema_editor() as editor:
        migration.apply(state.clone(), editor)
    try:
        assert [vote.round for vote in Vote.objects.raw("SELECT * FROM claims_vote")] == [2] * 3
        assert is_refused("UPDATE claims_vote SET round = 3")
        assert is_refused("DELETE FROM claims_vote")
        assert not is_refused("UPDATE claims_vote SET seen = 1")
    finally:
        with connection.schema_editor() as editor:
            migration.unapply(state, editor)
    assert list(Vote.objects.values()) == votes
    assert is_refused("UPDATE claims_vote SET answer = 'false'")
    assert is_refused("DELETE FROM claims_verdict")
