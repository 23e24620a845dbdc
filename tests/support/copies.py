"""Rows that many tests begin with: made for real once in each process, and then copied."""

from django.apps import apps
from django.db import connection, transaction

_kept = {}


def store_once(name, make, *, also=()):
    """Leave the database as `make()` would. `also` names any of Django's own models that it fills.

    It is only for what a test starts from: the code that `make` calls may not run. If the tables
    hold anything already, it does run, since those rows could change the outcome.
    """
    models = [*also, *filter(_is_ours, apps.get_models(include_auto_created=True))]
    if _any_rows(models):
        make()
    elif name in _kept:
        with transaction.atomic(), connection.cursor() as cursor:
            for insert, rows in _kept[name]:
                cursor.executemany(insert, rows)
    else:
        make()
        _kept[name] = [(insert, rows) for insert, rows in map(_copy, models) if rows]


def _is_ours(model):
    meta = model._meta
    if meta.label == "records.Source":  # every database starts with the shipped ones
        return False
    return meta.managed and not meta.proxy and not meta.app_config.name.startswith("django.")


def _any_rows(models):
    tests = (f'EXISTS (SELECT 1 FROM "{model._meta.db_table}")' for model in models)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {' OR '.join(tests)}")
        return cursor.fetchone()[0]


def _copy(model):
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    table, columns = model._meta.db_table, ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT {columns} FROM "{table}" ORDER BY "{model._meta.pk.column}"')
        return f'INSERT INTO "{table}" ({columns}) VALUES ({places})', cursor.fetchall()
