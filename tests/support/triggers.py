from contextlib import contextmanager


@contextmanager
def triggers_lifted(connection):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE name GLOB '*_guard_*'")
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
