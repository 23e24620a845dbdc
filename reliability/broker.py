"""Making the broker ready, and looking after it where it is a SQLite file."""

import sqlite3
from contextlib import closing
from urllib.parse import unquote

from celery.signals import worker_init
from django.conf import settings
from filelock import FileLock

from reliability.celery import app
from reports.errors import ReportError
from reports.tasks import declare_queue

_SQLITE = "sqla+sqlite:///"


def open_broker() -> None:
    try:
        tend_broker()
        declare_queue()
    except Exception as error:  # each kind of broker has errors of its own
        cause = str(error).partition("\n")[0]
        raise ReportError(
            f"Can't use the Celery broker: {cause}. Check CELERY_BROKER_URL, and that the "
            "broker's client library is installed; or unset it to use the default."
        ) from error


@worker_init.connect
def tend_broker(**details: object) -> None:
    """Left to itself, the SQLite broker keeps every message that it has delivered. Its processes
    race to make its tables, and don't make them again if the file is deleted or emptied.
    """
    url = settings.CELERY_BROKER_URL
    if not url.startswith(_SQLITE):
        return
    path = unquote(url.removeprefix(_SQLITE).partition("?")[0])
    with closing(sqlite3.connect(path, timeout=30)) as db, db:
        if db.execute("PRAGMA table_info(kombu_message)").fetchall():
            db.execute("DELETE FROM kombu_message WHERE NOT visible")
        else:
            with FileLock(f"{path}.lock"):
                _make_tables(db)


def _make_tables(db: sqlite3.Connection) -> None:
    from sqlalchemy import create_engine

    with app.connection_for_write() as broker:
        tables = broker.default_channel.message_cls.metadata  # a channel is what defines them
    tables.create_all(create_engine("sqlite://", creator=lambda: db))
