"""The `reliability` command as a user runs it: in a process of its own."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import AbstractContextManager
from pathlib import Path
from urllib.parse import quote, urlsplit

from django.conf import settings
from django.db import connection

from reports.version import current_version

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 180


def wait_until(condition, *, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


class Installation(AbstractContextManager):
    def __init__(self, folder, python=sys.executable):
        self.folder, self._python, self._started = folder, python, []
        self.home = folder / "my home%20é"  # with what would trip a path that is used as a URL
        ours = ("RELIABILITY_", "DATABASE_URL", "CELERY_", "PYTHONDONTWRITEBYTECODE")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env |= {
            "RELIABILITY_HOME": str(self.home),
            "DJANGO_SETTINGS_MODULE": "tests.support.settings",
            "PYTHONPATH": str(ROOT),
        }

    def __exit__(self, *details):
        for process in self._started:
            process.kill()
            process.communicate(timeout=PATIENCE)

    def share_test_database(self):
        """For tests that commit, so that they can look at what the commands store."""
        current_version()  # which the commands then need not work out again
        versions = Path("cache", "versions")
        if (kept := settings.RELIABILITY_HOME / versions).exists():
            shutil.copytree(kept, self.home / versions, dirs_exist_ok=True)
        name = quote(str(connection.settings_dict["NAME"]))
        self.env["DATABASE_URL"] = f"sqlite:///{name}"
        if connection.vendor != "sqlite":
            given = urlsplit(os.environ["DATABASE_URL"].strip())
            self.env["DATABASE_URL"] = f"postgres://{given.netloc}/{name}?{given.query}"
        return self

    def start_python(self, *arguments, **env):
        process = subprocess.Popen(
            [self._python, *map(str, arguments)],
            env=self.env | env,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self._started.append(process)
        return process

    def start(self, *arguments, **env):
        return self.start_python("-m", "reliability", *arguments, **env)

    def start_worker(self, **env):
        worker = ["-A", "reliability.celery", "worker", "--loglevel=INFO"]
        return self.start_python("-m", "celery", *worker, **env)

    def run(self, *arguments, **env):
        return finished(self.start(*arguments, **env))

    def stall(self, *arguments, at):
        """Start a command, and return its process once it hangs in the step named by `at`."""
        process = self.start(*arguments, STAND_IN_STALL=at)
        wait_until(lambda: (self.home / "stalled").exists() or process.poll() is not None)
        assert process.poll() is None, process.stderr.read()
        (self.home / "stalled").unlink()
        return process


def finished(process):
    out, err = process.communicate(timeout=PATIENCE)
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)
