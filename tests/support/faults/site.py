"""A whole installation to break: its database, its broker and the processes that a test starts."""

import json
import multiprocessing
import sqlite3
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import psycopg

from tests.support.archives import DOMAIN, NAME
from tests.support.faults import child
from tests.support.processes import PATIENCE, Installation, wait_until
from tests.support.reports import AS_OF

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(child.LIBRARIES)


class Process:
    def __init__(self, arguments, env, log):
        self.out, self.err = log.with_suffix(".out"), log.with_suffix(".err")
        self.out.touch()
        self.err.touch()
        self._fork = _forks.Process(target=child.main, args=(list(map(str, arguments)), env, log))
        self._fork.start()
        self.pid, self.is_alive = self._fork.pid, self._fork.is_alive

    def wait(self):
        """Gives its exit status."""
        self._fork.join(PATIENCE)
        return self._fork.exitcode

    def kill(self):
        if self.is_alive():
            self._fork.kill()
        return self.wait()

    def output(self):
        """What it printed, once it has ended well."""
        assert self.wait() == 0, self.err.read_text()
        return self.out.read_text()

    def says(self, words):
        wait_until(lambda: words in self.err.read_text() or not self.is_alive())
        assert self.is_alive(), self.err.read_text()


@dataclass
class Caught:
    """A process that waits in a trap."""

    process: Process
    job: int
    in_transaction: bool
    path: Path

    def release(self):
        self.path.unlink()


class Site(AbstractContextManager):
    """On SQLite, unless it is given a PostgreSQL's address and a Redis."""

    def __init__(self, folder, archive, *, postgres=None, database="", redis=None):
        self.installation, self.archive = Installation(folder), archive
        self.home, self.env = self.installation.home, self.installation.env
        self.postgres, self.redis = postgres, redis
        self.database_file = self.home / "reliability.sqlite3"
        self.broker_file = self.home / "broker.sqlite3"
        self.processes, self._numbers, self._connection = [], count(), None
        for name in ("traps", "sprung"):
            (self.home / name).mkdir(parents=True)
        if postgres:
            self.env |= {"DATABASE_URL": postgres.url(database), "CELERY_BROKER_URL": redis.url}

    def __exit__(self, *details):
        self.kill_all()
        self.installation.__exit__()
        for path in [*(process.err for process in self.processes), *self.home.glob("steps.log")]:
            print(f"--- {path.name}\n{path.read_text()[-3000:]}")  # shown if the test has failed

    def kill_all(self):
        if self._connection:  # first, as the last to close would tidy up for the others
            self._connection.close()
            self._connection = None
        for process in self.processes:
            process.kill()

    def start(self, *arguments, module="reliability", **env):
        log = self.installation.folder / f"{next(self._numbers)}-{module.replace('.', '-')}"
        self.processes.append(Process([module, *arguments], self.env | env, log))
        return self.processes[-1]

    def start_worker(self, *options, **env):
        worker = ["-A", "reliability.celery", "worker", "--loglevel=INFO", "--without-mingle"]
        return self.start(*worker, *options, module="celery", CELERY_SKIP_CHECKS="1", **env)

    def start_server(self, **env):
        """Gives the address of a site with no worker."""
        server = self.start("serve", "--no-worker", "--port=0", **env)
        wait_until(lambda: server.out.read_text() or not server.is_alive())
        assert server.is_alive(), server.err.read_text()
        return server.out.read_text().split()[3]

    def start_report_command(self, **env):
        terms = [f"--domain={DOMAIN}", f"--archive={self.archive}", f"--as-of={AS_OF}", "--seed=1"]
        return self.start("report", NAME, *terms, "--depth=quick", **env)

    def chore(self, *arguments):
        return json.loads(self.start(*arguments, module="tests.support.faults.chores").output())

    def begin_report(self):
        self.chore("begin", self.archive)

    def outcome(self):
        wait_until(lambda: self.state() != "working")
        assert self.state() == "finished", self.column("SELECT error FROM reports_job")
        return self.chore("outcome")

    def state(self):
        return self.value("SELECT state FROM reports_report")

    def set_trap(self, stage, phase, *, after=None):
        """`phase` is "working", "storing" or "stored". Those of one stage spring in turn."""
        draft = self.home / "trap"
        draft.write_text(json.dumps({"phase": phase, "after": after}))
        draft.rename(self.home / "traps" / f"{next(self._numbers):04}-{stage}")

    def caught(self):
        path = wait_until(lambda: next(self.home.glob("sprung/*"), None))
        _, pid, job, where = path.name.split()
        process = next(each for each in reversed(self.processes) if each.pid == int(pid))
        return Caught(process, int(job), where == "transaction", path)

    def deliveries(self):
        """The job's id in each message that a worker has dealt with."""
        (path := self.home / "deliveries").touch()
        return [int(line) for line in path.read_text().split()]

    def messages_waiting(self):
        if self.redis:
            return self.redis.ask("LLEN", "celery")
        with closing(sqlite3.connect(self.broker_file, timeout=PATIENCE)) as broker:
            return broker.execute("SELECT count(*) FROM kombu_message WHERE visible").fetchone()[0]

    @contextmanager
    def broker_between_writes(self):
        with closing(sqlite3.connect(self.broker_file, timeout=PATIENCE)) as broker:
            broker.execute("BEGIN EXCLUSIVE")
            yield

    def crash_database(self):
        self.postgres.crash()
        self._connection = None

    def connect(self):
        if self.postgres:
            return psycopg.connect(self.env["DATABASE_URL"], autocommit=True)
        return sqlite3.connect(self.database_file, timeout=PATIENCE, isolation_level=None)

    def column(self, query):
        self._connection = self._connection or self.connect()
        return [row[0] for row in self._connection.execute(query)]

    def value(self, query):
        return next(iter(self.column(query)), None)
