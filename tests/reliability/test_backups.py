import shutil
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command
from django.db import connection

from claims.models import Chain
from reliability import environment
from reliability.backups import client_variables
from reports.errors import ReportError
from tests.support.archives import sample_leaves
from tests.support.processes import finished
from tests.support.reports import publish

TAMPER = """
import django; django.setup()
from django.db import connection
connection.cursor().execute("UPDATE claims_verdict SET answer = 'true'")
"""


@pytest.fixture
def empty(transactional_db, installation):
    """An installation whose database is of the tests' kind, and has no tables."""
    if connection.vendor == "sqlite":
        yield installation
        return
    if not shutil.which("pg_dump"):
        pytest.skip("It needs PostgreSQL's client programs.")
    name = f"{connection.settings_dict['NAME']}_restored"
    address = urlsplit(installation.share_test_database().env["DATABASE_URL"])
    installation.env["DATABASE_URL"] = address._replace(path=f"/{name}").geturl()
    with connection.cursor() as cursor:
        cursor.execute(f'CREATE DATABASE "{name}"')
        yield installation
        cursor.execute(f'DROP DATABASE "{name}" WITH (FORCE)')


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_backup_is_restored_whole_with_its_guards_and_verifies(empty, stand_in, tmp_path):
    publish(tmp_path / "pages", sample_leaves(3))
    call_command("backup", str(backup := tmp_path / "night #1?.backup"))
    assert backup.stat().st_mode & 0o077 == 0
    (cut := tmp_path / "cut").write_bytes(backup.read_bytes()[: backup.stat().st_size // 2])
    refused = empty.run("restore", cut)
    assert (refused.returncode, refused.stderr[:7], refused.stderr.count("\n")) == (1, "Error: ", 1)

    done = empty.run("restore", backup)
    assert done.returncode == 0, done.stderr
    assert Chain.objects.get().head in done.stdout
    assert done.stdout.endswith("Verified.\n")
    assert "append-only" in finished(empty.start_python("-c", TAMPER)).stderr


@pytest.mark.django_db(transaction=True)
def test_nothing_is_overwritten_and_a_wrong_file_is_named(tmp_path):
    call_command("backup", str(backup := tmp_path / "backup"))
    other = b"PGDMP" if connection.vendor == "sqlite" else b"SQLite format 3\0"
    (tmp_path / "other").write_bytes(other)
    (tmp_path / "packed").write_bytes(b"\x1f\x8b\x08")
    for command, path, message in [
        ("backup", backup, "exists already"),
        ("backup", tmp_path / "no" / "folder", "Can't write"),
        ("restore", backup, "is not empty, and was left as it is"),
        ("restore", tmp_path / "other", "can be restored only there"),
        ("restore", tmp_path / "packed", "unpack it first"),
        ("restore", tmp_path / "missing", "Can't read"),
    ]:
        with pytest.raises(ReportError, match=message):
            call_command(command, str(path))


def test_the_client_programs_get_every_option_of_the_address(monkeypatch, tmp_path):
    query = "sslmode=verify-full&channel_binding=require&application_name=desk&keepalives=1"
    monkeypatch.setenv("DATABASE_URL", f"postgres://ann@db.example/news?{query}")
    assert client_variables(environment.database(tmp_path)["OPTIONS"]) == {
        "PGCONNECT_TIMEOUT": "10",
        "PGSSLMODE": "verify-full",
        "PGCHANNELBINDING": "require",
        "PGAPPNAME": "desk",
    }


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.postgresql
@pytest.mark.skipif(connection.vendor != "postgresql", reason="It needs PostgreSQL.")
def test_two_machines_can_start_on_one_empty_database_at_once(empty, tmp_path):
    started = [empty.start("verify", RELIABILITY_HOME=str(tmp_path / name)) for name in "ab"]
    assert [finished(process).stderr for process in started] == ["", ""]
