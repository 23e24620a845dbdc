import os
from contextlib import contextmanager

import pytest
from django.db.backends.base.operations import BaseDatabaseOperations


def pytest_sessionstart():
    # Commands that tests start get the real settings, unless the test names others.
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("models"):
            item.add_marker(pytest.mark.enable_socket)


@contextmanager
def _triggers_lifted(connection):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
            pairs = [(f"DROP TRIGGER {name}", sql) for name, sql in cursor.fetchall()]
        else:
            pairs = [
                [f"ALTER TABLE {table} {verb} TRIGGER USER" for verb in ("DISABLE", "ENABLE")]
                for table in connection.introspection.table_names(cursor)
            ]
        for lift, _ in pairs:
            cursor.execute(lift)
        try:
            yield
        finally:
            for _, restore in pairs:
                cursor.execute(restore)


@pytest.fixture(scope="session", autouse=True)
def _flush_past_the_triggers():
    """After a test that commits, Django empties every table. The triggers would refuse."""
    flush = BaseDatabaseOperations.execute_sql_flush

    def flush_unguarded(self, statements):
        with _triggers_lifted(self.connection):
            flush(self, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", flush_unguarded)
        yield
