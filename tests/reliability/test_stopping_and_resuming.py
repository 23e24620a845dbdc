"""Real processes, really killed. The stand-in engine hangs in a chosen step to be caught there."""

import json
import os
import signal
import socket
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.request import urlopen

import pytest

from claims.models import Claim, Evidence, FixedTest, Verdict, Vote
from reports.models import Edition, Job, Report
from tests.support.archives import DOMAIN, NAME, sample_leaves, write_archive
from tests.support.processes import finished, wait_until

pytestmark = pytest.mark.skipif(os.name != "posix", reason="It sends POSIX signals.")


@pytest.fixture
def command(tmp_path):
    archive = write_archive(tmp_path / "web", sample_leaves(3))
    return ["report", NAME, f"--domain={DOMAIN}", f"--archive={archive}", "--depth=quick", "--json"]


@pytest.fixture
def shared(transactional_db, installation):
    return installation.share_test_database()


def assert_nothing_lost_or_doubled():
    kinds = (Report, Edition, Claim, FixedTest, Evidence, Verdict, Vote)
    assert [model.objects.count() for model in kinds] == [1, 1, 12, 8, 7, 7, 21]
    assert not Job.objects.unfinished().exclude(report=None).exists()


def kill(process):
    process.kill()
    process.wait()
    # Only noticing the death, not a lease running out, can now bring the job back.
    assert Job.objects.running().update(lease_until="2999-01-01T00:00Z") == 1


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_report_resumes_after_kill_9_and_after_ctrl_c(shared, command):
    kill(shared.stall(*command, at="research S1"))
    tests = list(FixedTest.objects.values())
    process = shared.stall(*command, at="judge B1")
    process.send_signal(signal.SIGINT)
    stopped = finished(process)
    assert (stopped.returncode, stopped.stdout) == (130, "")
    assert "Traceback" not in stopped.stderr
    assert not Job.objects.running().exists()

    done = shared.run(*command)
    assert json.loads(done.stdout)["seed"] == Report.objects.get().seed
    assert list(FixedTest.objects.values()) == tests
    assert_nothing_lost_or_doubled()

    stored = shared.run(*command, PYTHONPROFILEIMPORTTIME="1", STAND_IN_UNAVAILABLE="No models.")
    assert stored.stdout == done.stdout
    assert "reports.making" in stored.stderr
    assert not {"scipy", "torch", "trafilatura"} & set(stored.stderr.split())


@pytest.mark.slow
@pytest.mark.both_databases
def test_two_commands_at_once_make_one_report(shared, command):
    one, other = map(finished, [shared.start(*command), shared.start(*command)])
    assert json.loads(one.stdout) == json.loads(other.stdout)
    assert_nothing_lost_or_doubled()


@pytest.mark.slow
def test_serve_finishes_what_a_killed_command_left_though_it_is_killed_too(shared, command):
    kill(shared.stall(*command, at="research S1"))
    server = shared.stall("serve", "--port=0", at="judge B1")
    server.kill()
    # The worker shares the server's standard error, so this also waits for the worker to end.
    finished(server)
    assert set(Report.objects.get().jobs.unfinished().values_list("state", "attempts")) == {
        ("waiting", 0)
    }

    server = shared.start("serve", "--port=0")
    url = server.stdout.readline().split()[3]
    assert url.startswith("http://127.0.0.1:")
    wait_until(Edition.objects.exists)
    assert_nothing_lost_or_doubled()
    with urlopen(url) as page:
        assert NAME in page.read().decode()
    with closing(sqlite3.connect(shared.home / "broker.sqlite3", timeout=30)) as broker:
        wait_until(lambda: broker.execute("SELECT * FROM kombu_message").fetchall() == [])
    if (maps := Path(f"/proc/{server.pid}/maps")).exists():
        assert "libtorch" not in maps.read_text()

    server.terminate()
    stopped = finished(server)
    assert (stopped.returncode, stopped.stderr) == (0, "")


@pytest.mark.slow
def test_a_port_in_use_is_named(shared):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for name in ("serve", "demo"):
            done = shared.run(name, f"--port={port}")
            assert done.returncode == 1
            assert done.stderr == f"Error: Port {port} is in use. Choose another with --port.\n"
