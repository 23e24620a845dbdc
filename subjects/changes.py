"""Telling whether tables have changed, whichever process wrote to them and however.

Triggers give a table a new random token in the transaction that writes to it. So the tokens commit,
roll back and are restored together with the rows. Every table is watched unless it is named here.
"""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, TypeVar

from django.apps import apps
from django.db import connection, models, transaction

TOKENS = "subjects_change"
# These are written to all the time, and nothing that is worked out from them may be kept.
UNWATCHED = frozenset(
    {"reports_job", "reports_host", "reports_cacheentry", "intake_allowance", "django_session"}
    | {"quality_figures"}
)

_NEW_TOKEN = {"sqlite": "random() >> 16", "postgresql": "(random() * 2 ^ 48)::bigint"}
_INSTALLED = {
    "sqlite": "SELECT tbl_name, name FROM sqlite_master WHERE type = 'trigger'",
    "postgresql": "SELECT relname, tgname FROM pg_trigger JOIN pg_class c ON c.oid = tgrelid "
    "WHERE pg_table_is_visible(tgrelid)",
}
# A writer takes a row of tokens that no other has, or adds one. So it never waits, and a table
# has only as many rows as it has had writers at once.
_NOTE_CHANGE = f"""
CREATE OR REPLACE FUNCTION note_change() RETURNS trigger LANGUAGE plpgsql
SET search_path FROM CURRENT AS $$ DECLARE own tid; BEGIN
    IF TG_OP <> 'TRUNCATE' THEN
        IF NOT EXISTS (SELECT FROM changed) THEN RETURN NULL; END IF;
    END IF;
    SELECT ctid INTO own FROM {TOKENS} WHERE name = TG_TABLE_NAME LIMIT 1 FOR UPDATE SKIP LOCKED;
    IF FOUND THEN
        UPDATE {TOKENS} SET token = {_NEW_TOKEN["postgresql"]} WHERE ctid = own;
    ELSE
        INSERT INTO {TOKENS} VALUES (TG_TABLE_NAME, {_NEW_TOKEN["postgresql"]});
    END IF;
    RETURN NULL;
END $$"""

_Made = TypeVar("_Made")


def state_of(*watched: type[models.Model]) -> int:
    """A number that is new after each write to these models' tables or, with none, to any.

    Read it before the rows. What is made from them is then never older than the number.
    """
    tables = [model._meta.db_table for model in watched]
    among = f" WHERE name IN ({', '.join(['%s'] * len(tables))})" if tables else ""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT sum(token) FROM {TOKENS}{among}", tables)
        return int(cursor.fetchone()[0])


def kept_until_changed(
    *watched: type[models.Model],
) -> Callable[[Callable[[], _Made]], Callable[[], _Made]]:
    """For a function that reads only these models. Each process keeps its last result."""

    def decorate(make: Callable[[], _Made]) -> Callable[[], _Made]:
        kept: tuple[int, _Made] | None = None

        @wraps(make)
        def current() -> _Made:
            nonlocal kept
            state, last = state_of(*watched), kept
            if last is None or last[0] != state:
                kept = last = state, make()
            return last[1]

        return current

    return decorate


def watch_tables(**signal: Any) -> None:
    """Adds the triggers that are missing: a new table has none, nor has one that SQLite rebuilt."""
    ours = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    tables = sorted(ours.intersection(connection.introspection.table_names()) - UNWATCHED)
    with connection.cursor() as cursor:
        cursor.execute(_INSTALLED[connection.vendor])
        had = set(cursor.fetchall())
        missing = [(t, n, sql) for t in tables for n, sql in _triggers(t) if (t, n) not in had]
        if not missing:
            return
        with transaction.atomic():
            cursor.execute(f"CREATE TABLE IF NOT EXISTS {TOKENS} (name text, token bigint)")
            cursor.execute(f"CREATE INDEX IF NOT EXISTS {TOKENS}_name ON {TOKENS} (name)")
            if connection.vendor == "postgresql":
                cursor.execute(_NOTE_CHANGE)
            for _, name, statement in missing:
                if connection.vendor == "sqlite":  # a renamed table takes the name away with it
                    cursor.execute(f'DROP TRIGGER IF EXISTS "{name}"')
                cursor.execute(statement)
            for table in {t for t, *_ in missing}:  # it may have been written to unwatched
                cursor.execute(f"DELETE FROM {TOKENS} WHERE name = %s", [table])
                token = _NEW_TOKEN[connection.vendor]
                cursor.execute(f"INSERT INTO {TOKENS} VALUES (%s, {token})", [table])


def _triggers(table: str) -> Iterator[tuple[str, str]]:
    """Each one's name, and the statement that makes it."""
    if connection.vendor == "sqlite":
        renew = f"UPDATE {TOKENS} SET token = {_NEW_TOKEN['sqlite']} WHERE name = '{table}'"
        actions = dict.fromkeys(("insert", "update", "delete"), f"BEGIN {renew}; END")
    else:
        call = "FOR EACH STATEMENT EXECUTE FUNCTION note_change()"
        rows = {"insert": "NEW", "update": "NEW", "delete": "OLD"}
        actions = {event: f"REFERENCING {rows[event]} TABLE AS changed {call}" for event in rows}
        actions["truncate"] = call
    for event, action in actions.items():
        name = f"on_{event}_{table}"[:63]  # as PostgreSQL would shorten it
        yield name, f'CREATE TRIGGER "{name}" AFTER {event} ON "{table}" {action}'
