"""Rows gathered as plain values and stored in bulk, far faster than through the ORM."""

import json
from collections import defaultdict
from datetime import date, datetime
from itertools import count
from typing import Any

from django.core.management.color import no_style
from django.db import connection, models


class Tables:
    """It gives out the ids, so the tables must start empty."""

    def __init__(self, now: datetime) -> None:
        self._now = now
        self._rows: defaultdict[Any, list[dict[str, Any]]] = defaultdict(list)
        self._ids: defaultdict[Any, count[int]] = defaultdict(lambda: count(1))

    def add(self, model: Any, **columns: Any) -> int:
        self._rows[model].append(columns)
        return columns.setdefault("id", next(self._ids[model]))

    def store(self) -> None:
        """Call it in a transaction, which puts off the checks on foreign keys."""
        with connection.cursor() as cursor:
            for model, rows in self._rows.items():
                defaults = {f.column: self._default(f) for f in model._meta.local_concrete_fields}
                table = '"{}" ("{}")'.format(model._meta.db_table, '", "'.join(defaults))
                values = (list(map(_plain, (defaults | row).values())) for row in rows)
                if connection.vendor == "sqlite":
                    places = ", ".join(["%s"] * len(defaults))
                    cursor.executemany(f"INSERT INTO {table} VALUES ({places})", list(values))
                else:
                    with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                        for row in values:
                            copy.write_row(row)
                rows.clear()
            for statement in connection.ops.sequence_reset_sql(no_style(), list(self._rows)):
                cursor.execute(statement)

    def _default(self, field: "models.Field[Any, Any]") -> Any:
        is_a_time = isinstance(field, models.DateTimeField) and not field.null
        return _plain(self._now if is_a_time else field.get_default())


def _plain(value: Any) -> Any:
    """A time is in UTC, as the connection is."""
    if value is None or type(value) in (int, str, bool, float):
        return value
    if isinstance(value, list | dict):
        return json.dumps(value)
    if isinstance(value, datetime):
        return str(value.replace(tzinfo=None))
    return str(value) if isinstance(value, date | str) else value
