"""Running a management command, with the database made ready and set-up faults put plainly."""

import io
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import (
    call_command,
    execute_from_command_line,
    get_commands,
    load_command_class,
)
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from subjects.changes import watch_tables

# These need no tables, see to them themselves, or are how someone takes charge of them by hand.
_LEAVE_DATABASE_ALONE = frozenset(
    {"backup", "restore", "doctor"}
    | {"check", "dbshell", "makemigrations", "migrate", "showmigrations", "sqlmigrate"}
)


def launch(arguments: list[str]) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # pages hold more than a console can
    try:
        django.setup()
        if _needs_tables(*arguments):
            try:
                prepare_database()
            except (DatabaseError, OSError) as error:
                sys.exit(f"Error: {database_fault(error)}")
        execute_from_command_line(["reliability", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"Error: {error}")
    except OperationalError as error:
        sys.exit(f"Error: {database_fault(error)}")


def _needs_tables(name: str, *rest: str) -> bool:
    if name not in get_commands().keys() - _LEAVE_DATABASE_ALONE or {"-h", "--help"} & set(rest):
        return False
    if name == "verify":  # a bundle is checked with no database
        command = load_command_class("reports", name)
        command._called_from_command_line = True  # type: ignore[attr-defined]
        return not command.create_parser("reliability", name).parse_args(rest).bundle
    return True


def prepare_database() -> None:
    from publishing.relisting import catch_up  # models can't be imported before `django.setup`

    with FileLock(settings.RELIABILITY_HOME / "migrate.lock"), _other_machines_waiting():
        executor = MigrationExecutor(connection)
        _refuse_later_release(executor.loader)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        watch_tables()  # `migrate` ends with these two, unless it is killed first
        catch_up()


def _refuse_later_release(loader: MigrationLoader) -> None:
    """This release would write rows that the later one could not make sense of."""
    known = {*loader.disk_migrations}
    known.update(key for each in loader.disk_migrations.values() for key in each.replaces)
    for app, name in sorted(loader.applied_migrations.keys() - known):
        if app in loader.migrated_apps:
            raise OperationalError(f"it was upgraded by a later release ({app}.{name})")


@contextmanager
def _other_machines_waiting() -> Iterator[None]:
    """They share the database but not the home, so its lock does not hold them."""
    if connection.vendor != "postgresql":
        yield
        return
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)  # a session's lock would outlive us in a pool
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('reliability migrate'))")
        yield


def database_fault(error: Exception) -> str:
    cause = str(error).strip().partition("\n")[0]
    return (
        f"Can't use the database {connection.settings_dict['NAME']}: {cause}. "
        "Check it, or name another with DATABASE_URL or RELIABILITY_HOME."
    )
