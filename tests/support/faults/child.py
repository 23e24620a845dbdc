"""Where each process under test begins.

It is forked from one that has imported the libraries, as a test starts dozens and importing is most
of what a start costs. From there on it is the command that an operator runs, with traps.
"""

import gc
import os
import runpy
import sys

LIBRARIES = [
    *("celery.apps.worker", "celery.bin.celery", "celery.worker.consumer", "waitress"),
    *("kombu.transport.redis", "kombu.transport.sqlalchemy", "sqlalchemy.dialects.sqlite"),
    *("django.contrib.admin", "django.core.management", "django.db.migrations", "psycopg"),
    *("django.db.backends.postgresql.psycopg_any", "django.db.backends.sqlite3.base", "filelock"),
    *("trafilatura", "dateparser", "snowballstemmer", "proof.verify"),
    *("sources.archive", "sources.html", "sources.live.web", "sources.net.fetcher"),
    *("engines.countries.finding", "engines.hosted.config", "tests.support.engine"),
    *("requests", "rapidfuzz.process", "jinja2", "httpx", "celery.fixups.django", "pydantic.main"),
    *("celery.app.amqp", "celery.concurrency.solo", "celery.concurrency.thread", "celery.events"),
    *("django.test", "django.contrib.admin.views.main", "sqlalchemy.ext.declarative"),
    __name__,
]


def main(arguments, env, log):
    gc.freeze()
    sys.dont_write_bytecode = False
    os.environ.clear()
    os.environ.update(env)
    os.chdir(log.parent)
    for number, suffix in ((1, ".out"), (2, ".err")):
        os.dup2(os.open(log.with_suffix(suffix), os.O_WRONLY | os.O_APPEND), number)

    import django

    django.setup()
    from tests.support.faults import traps

    traps.install()
    sys.argv = arguments
    runpy.run_module(arguments[0], run_name="__main__")
