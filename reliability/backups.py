"""Copying the database to one file while the site runs, and back into an empty one."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from django.db import connection

from reports.errors import ReportError

_OPENINGS = {"sqlite": b"SQLite format 3\0", "postgresql": b"PGDMP"}
_NAMES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}


def back_up(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists():
        raise ReportError(f"{path} exists already. Give a new name.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            (draft := Path(scratch, "backup")).touch(mode=0o600)
            if connection.vendor == "sqlite":
                _copy(connection.settings_dict["NAME"], draft)
            else:
                _run("pg_dump", "--format=custom", "--no-owner", "--no-acl", f"--file={draft}")
            draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise ReportError(f"Can't write {path}: {_cause(error)}.") from error


def restore(path: Path) -> None:
    """All of it or nothing. A database that has any table is left as it is."""
    _check_kind(path)
    if connection.introspection.table_names():
        raise ReportError(
            f"The database {connection.settings_dict['NAME']} is not empty, and was left as it "
            "is. Name a new one with DATABASE_URL, or a new home with RELIABILITY_HOME."
        )
    connection.close()
    if connection.vendor != "sqlite":
        options = ("--single-transaction", "--no-owner", "--no-acl", "--dbname=")
        _run("pg_restore", *options, str(path.resolve()))
        return
    try:
        with closing(_opened(path)) as source:
            if (found := source.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(found)
            source.execute("SELECT 1 FROM claims_chain")
        _copy(path, connection.settings_dict["NAME"])
    except sqlite3.Error as error:
        raise ReportError(f"{path} is damaged, or is not ours: {_cause(error)}.") from error


def _check_kind(path: Path) -> None:
    try:
        with path.open("rb") as file:
            head = file.read(16)
    except OSError as error:
        raise ReportError(f"Can't read {path}: {_cause(error)}.") from error
    vendor = next((name for name, opening in _OPENINGS.items() if head.startswith(opening)), None)
    if vendor is None:
        raise ReportError(f"{path} is not a backup. If it is compressed, unpack it first.")
    if vendor != connection.vendor:
        raise ReportError(f"{path} is from {_NAMES[vendor]}, and can be restored only there.")


def _opened(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(f"{Path(path).resolve().as_uri()}?mode=ro", uri=True, timeout=60)


def _copy(source: Path | str, target: Path | str) -> None:
    with closing(_opened(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
        new.execute("PRAGMA journal_mode=DELETE")  # one file, which a read-only disk can serve


def _run(program: str, *arguments: str) -> None:
    """The connection goes by the environment, where other users can't read its password."""
    if not shutil.which(program):
        raise ReportError(f"{program} was not found. Install PostgreSQL's client programs.")
    environment = os.environ | client_variables(connection.get_connection_params())
    command = [program, "--no-password", *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, errors="replace")
    if done.returncode:
        raise ReportError(" ".join(done.stderr.split()[:80]) or f"{program} failed.")


def client_variables(parameters: Mapping[str, object]) -> dict[str, str]:
    """libpq's names for them follow no rule: `channel_binding` is PGCHANNELBINDING."""
    from psycopg.pq import Conninfo

    names = {each.keyword.decode(): each.envvar for each in Conninfo.get_defaults()}
    return {
        variable.decode(): str(value)
        for name, value in parameters.items()
        if (variable := names.get(name))
    }


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error).partition("\n")[0]
