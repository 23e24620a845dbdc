"""Database triggers that keep tables append-only, on SQLite and PostgreSQL. For migrations.

A guard lists its table's columns when it is installed, and SQLite drops a table's triggers
when it rebuilds the table. So a migration that alters a guarded table, or one that a guard
looks into, must put its operations inside `unguarded`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import migrations
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.operations.base import Operation

_EVENTS = ("insert", "update", "delete", "truncate")


@dataclass(frozen=True)
class Guard:
    """The rules for one table. The texts are SQL, and never come from users.

    `claim` gives the id of the claim that the OLD row belongs to. With it, the row can be deleted
    if that claim is private, and each column in `erasable` can take the blank value beside it
    once the claim has an erasure. `requires` is a condition on a NEW row, and what it means.
    Each column in `unlocked` can take any value, while the condition beside it holds.
    """

    table: str
    claim: str | None = None
    erasable: Mapping[str, str] = field(default_factory=dict)
    changeable: tuple[str, ...] = ()
    unlocked: Mapping[str, str] = field(default_factory=dict)
    requires: tuple[str, str] | None = None


def install(connection: BaseDatabaseWrapper, guards: Iterable[Guard]) -> None:
    write = _sqlite if connection.vendor == "sqlite" else _postgresql
    with connection.cursor() as cursor:
        for guard in guards:
            for event, refusals in _refusals(connection, guard).items():
                for statement in write(guard.table, event, refusals) if refusals else ():
                    cursor.execute(statement)


def remove(connection: BaseDatabaseWrapper, guards: Iterable[Guard]) -> None:
    drop = "DROP TRIGGER IF EXISTS {}"
    if connection.vendor != "sqlite":
        drop = "DROP FUNCTION IF EXISTS {} CASCADE"
    with connection.cursor() as cursor:
        for guard in guards:
            for event in _EVENTS:
                cursor.execute(drop.format(f"{guard.table}_guard_{event}"))


def unguarded(
    operations: Sequence[Operation], *, before: Sequence[Guard], after: Sequence[Guard] = ()
) -> list[Operation]:
    """The operations, with the guards off while they run. `after` is for guards that change."""

    def step(do: Callable[..., None], guards: Sequence[Guard]) -> Any:
        return lambda apps, editor: do(editor.connection, guards)

    return [
        migrations.RunPython(step(remove, before), step(install, before)),
        *operations,
        migrations.RunPython(step(install, after or before), step(remove, after or before)),
    ]


def _refusals(connection: BaseDatabaseWrapper, guard: Guard) -> dict[str, dict[str, str]]:
    """For each event, the conditions that refuse it, each with its message."""
    with connection.cursor() as cursor:
        columns = connection.introspection.get_table_description(cursor, guard.table)
        constraints = connection.introspection.get_constraints(cursor, guard.table).values()
    fixed = [column.name for column in columns if column.name not in guard.changeable]
    same = "IS" if connection.vendor == "sqlite" else "IS NOT DISTINCT FROM"
    kept = " AND ".join(_kept(guard, column, same) for column in fixed)
    private = f"EXISTS (SELECT 1 FROM claims_claim c WHERE c.id = {guard.claim} AND c.private)"
    message = f"{guard.table} is append-only: its rows cannot be"
    refusals = {
        "insert": {f"NOT ({guard.requires[0]})": guard.requires[1]} if guard.requires else {},
        "update": {f"({kept}) IS NOT TRUE": f"{message} changed"},
        "delete": {f"NOT {private}" if guard.claim else "TRUE": f"{message} deleted"},
    }
    if connection.vendor != "sqlite":
        return refusals | {"truncate": {"TRUE": f"{message} deleted"}}
    # INSERT OR REPLACE deletes whatever is in its way, and fires no delete trigger.
    for key in (c["columns"] for c in constraints if c["unique"] or c["primary_key"]):
        clash = " AND ".join(f'"{column}" = NEW."{column}"' for column in key)
        taken = f"EXISTS (SELECT 1 FROM {guard.table} WHERE {clash})"
        refusals["insert"][taken] = f"{message} replaced"
    return refusals


def _kept(guard: Guard, column: str, same: str) -> str:
    kept = f'NEW."{column}" {same} OLD."{column}"'
    if column in guard.unlocked:
        return f"({kept} OR {guard.unlocked[column]})"
    if column not in guard.erasable:
        return kept
    erased = f"EXISTS (SELECT 1 FROM claims_erasure e WHERE e.claim_id = {guard.claim})"
    return f'({kept} OR (NEW."{column}" = {guard.erasable[column]} AND {erased}))'


def _sqlite(table: str, event: str, refusals: Mapping[str, str]) -> Iterator[str]:
    body = " ".join(f"SELECT RAISE(ABORT, '{why}') WHERE {when};" for when, why in refusals.items())
    yield f"CREATE TRIGGER {table}_guard_{event} BEFORE {event} ON {table} BEGIN {body} END"


def _postgresql(table: str, event: str, refusals: Mapping[str, str]) -> Iterator[str]:
    name = f"{table}_guard_{event}"
    body = " ".join(
        f"IF {when} THEN RAISE integrity_constraint_violation USING MESSAGE = '{why}'; END IF;"
        for when, why in refusals.items()
    )
    result = {"delete": "OLD", "truncate": "NULL"}.get(event, "NEW")
    # With pg_temp last, a temporary table can't pose as the claims or the erasures.
    yield (
        f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql "
        f"AS $$ BEGIN {body} RETURN {result}; END $$"
    )
    yield (
        f"DO $$ BEGIN EXECUTE 'ALTER FUNCTION {name}() SET search_path = ' "
        "|| quote_ident(current_schema()) || ', pg_temp'; END $$"
    )
    each = "FOR EACH STATEMENT" if event == "truncate" else "FOR EACH ROW"
    yield f"CREATE TRIGGER {name} BEFORE {event} ON {table} {each} EXECUTE FUNCTION {name}()"
