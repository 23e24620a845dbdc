"""A PostgreSQL and a Redis that belong to one test process, so that it may crash or empty them."""

import os
import random
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import AbstractContextManager, suppress
from pathlib import Path

import psycopg
import pytest
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.processes import PATIENCE, wait_until


def _free_port():
    """Below those that the system hands out, so that none takes it while its server is down."""
    while True:
        port = random.SystemRandom().randrange(20_000, 30_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class _Server(AbstractContextManager):
    user = None

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="reliability-server-"))
        self.port, self.password, self._process = _free_port(), secrets.token_hex(), None
        if self.user:
            shutil.chown(self.folder, self.user)

    def __exit__(self, *details):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        if self._process is None:
            self._process = self._launch(*self.command)
            wait_until(lambda: self._process.poll() is not None or self._answers())
            assert self._process.poll() is None, (self.folder / "log").read_text()

    def crash(self):
        if self._process:
            self._process.send_signal(self.crash_signal)
            self._process.wait(PATIENCE)
            self._process = None

    def _launch(self, *command):
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                command, cwd=self.folder, user=self.user, stdout=log, stderr=log
            )


class Postgres(_Server):
    crash_signal = signal.SIGQUIT  # no checkpoint: the next start has to recover

    def __init__(self):
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
        if not (
            initdb := shutil.which("initdb", path=os.pathsep.join(debian + os.get_exec_path()))
        ):
            pytest.skip("It needs PostgreSQL's server programs, to start a cluster of its own.")
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        super().__init__()
        (self.folder / "password").write_text(self.password)
        (self.folder / "password").chmod(0o644)
        login = ["--username=faults", "--pwfile=password", "--auth=password"]
        made = self._launch(initdb, "data", *login, "--encoding=UTF8", "--locale=C", "--no-sync")
        assert made.wait(PATIENCE) == 0, (self.folder / "log").read_text()
        self.command = [Path(initdb).resolve().with_name("postgres"), "-D", "data", "-k", ""]
        self.command += ["-h", "127.0.0.1", "-p", str(self.port), "--fsync=off", "--jit=off"]

    def url(self, name):
        return f"postgres://faults:{self.password}@127.0.0.1:{self.port}/{name}"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as server:
            return server.execute(statement)

    def _answers(self):
        with suppress(psycopg.OperationalError):
            return self.execute("SELECT 1") is not None


class Redis(_Server):
    crash_signal = signal.SIGKILL

    def __init__(self):
        if not (program := shutil.which("redis-server")):
            pytest.skip("It needs redis-server, to start a broker of its own.")
        super().__init__()
        self.command = [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.command += ["--requirepass", self.password]
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}/0"

    def ask(self, *command):
        with redis.Redis.from_url(self.url, retry=Retry(NoBackoff(), 0)) as server:
            return server.execute_command(*command)

    def _answers(self):
        with suppress(redis.ConnectionError):
            return self.ask("PING")
