"""A filled database with `reliability serve` on it, and a client that is light on the processor."""

import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from benchmarks.commands import plain_environment

_COMMAND = [sys.executable, "-m", "reliability"]
_ROOT = Path(__file__).resolve().parents[2]
_SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "benchmarks.site.settings",
    "RELIABILITY_ALLOWED_HOSTS": "reports.example",  # as in public, so that verdicts are held
    "RELIABILITY_WIKIDATA_URL": "off",
}


@dataclass(frozen=True)
class Site:
    """`postgres` is the address of a database on the server, or "" for SQLite."""

    subjects: int
    home: Path
    postgres: str

    def fill(self) -> None:
        """A home that was filled before is used as it is."""
        if not (done := self.home / "filled").exists():
            self.drop()
            self._on_postgres("CREATE DATABASE {}")
            self._call(f"fill({self.subjects})")
            done.touch()
        self._call("work_ahead()")

    def drop(self) -> None:
        self._on_postgres("DROP DATABASE IF EXISTS {} WITH (FORCE)")
        for path in self.home.glob("reliability.sqlite3*"):
            path.unlink()

    @contextmanager
    def served(self) -> Iterator["Server"]:
        command = [*_COMMAND, "serve", "--no-worker", "--port", "0"]  # so nothing is fetched
        with subprocess.Popen(
            command, env=self._environment, cwd=_ROOT, stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                announced = process.stdout.readline() if process.stdout else ""
                if not (port := re.search(r":(\d+)/", announced)):
                    sys.exit("Error: the server did not start.")
                yield Server(int(port[1]), process.pid)
            finally:
                process.terminate()

    @property
    def _database(self) -> str:
        return f"reliability_benchmark_{self.subjects}"

    @property
    def _environment(self) -> dict[str, str]:
        url = self.postgres and urlsplit(self.postgres)._replace(path=self._database).geturl()
        own = {"RELIABILITY_HOME": str(self.home), "DATABASE_URL": url}
        return plain_environment() | _SETTINGS | own

    def _call(self, function: str) -> None:
        script = f"from benchmarks.site import rows; rows.{function}"
        command = [*_COMMAND, "shell", "--no-imports", "--command", script]
        subprocess.run(command, env=self._environment, cwd=_ROOT, check=True)

    def _on_postgres(self, statement: str) -> None:
        if self.postgres:
            with psycopg.connect(self.postgres, autocommit=True) as server:
                server.execute(statement.format(self._database))


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def peak_megabytes(self) -> float:
        """Where the system keeps no peak, what it holds now."""
        if (status := Path(f"/proc/{self.pid}/status")).exists():
            kibibytes = re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0]
        else:
            kibibytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])
        return int(kibibytes) * 1024 / 1e6


class Visitor:
    """One connection, kept open."""

    def __init__(self, server: Server) -> None:
        self._socket = socket.create_connection(("127.0.0.1", server.port))
        self._answers = self._socket.makefile("rb")

    def ask(self, path: str, *, uncached: bool = False) -> None:
        """The page cache leaves alone any request that has an `Authorization`."""
        self._path, more = path, "Authorization: none\r\n" * uncached
        self._socket.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{more}\r\n".encode())

    def read(self) -> bytes:
        status, length = self._answers.readline(), 0
        while (line := self._answers.readline()).strip():
            if line.startswith(b"Content-Length:"):
                length = int(line[15:])
        if status[9:12] not in (b"200", b"302"):
            sys.exit(f"Error: {self._path} answered {status.decode().strip() or 'nothing'}.")
        return self._answers.read(length)

    def get(self, path: str, *, uncached: bool = False) -> bytes:
        self.ask(path, uncached=uncached)
        return self.read()

    def close(self) -> None:
        self._answers.close()
        self._socket.close()
