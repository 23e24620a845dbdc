"""The broker or the database goes away in the middle of a report."""

import os
import signal
from contextlib import closing

import pytest

from tests.support.faults.visitor import Visitor
from tests.support.processes import wait_until

pytestmark = pytest.mark.slow

IMPATIENT = {"FAULTS_LOCK_TIMEOUT": "0.2"}  # so that a lock need not be held for minutes


def restart_redis(site, caught):
    site.redis.crash()
    caught.release()
    caught.process.says("Connection to broker lost")
    site.redis.start()


def flush_redis(site, caught):
    site.redis.ask("FLUSHALL")
    caught.release()


def delete_the_file(site, caught):
    with site.broker_between_writes():
        site.broker_file.unlink()
    caught.release()


def empty_the_file(site, caught):
    with site.broker_between_writes():
        os.truncate(site.broker_file, 0)
    caught.release()


def assert_no_attempt_was_spent(site):
    assert set(site.column("SELECT attempts FROM reports_job WHERE report_id > 0")) == {1}


def test_a_report_is_the_same_after_its_broker_is_restarted_and_flushed(site, undisturbed):
    faults = [restart_redis, flush_redis] if site.redis else [delete_the_file, empty_the_file]
    for stage in ("extract", "research"):
        site.set_trap(stage, "working")
    site.begin_report()
    worker = site.start_worker()
    for fault in faults:
        caught = site.caught()
        wait_until(lambda: site.messages_waiting() >= 2)  # which the fault will lose
        fault(site, caught)

    assert site.outcome() == undisturbed
    assert worker.is_alive()
    assert_no_attempt_was_spent(site)


@pytest.mark.parametrize("by", ["worker", "command"])
def test_a_report_is_the_same_after_postgresql_crashes(on_postgres, undisturbed, by):
    site = on_postgres
    site.set_trap("extract", "working")
    for _ in range(3):  # as many times as the job has attempts
        site.set_trap("select", "storing", after=3)
    site.set_trap("judge", "stored")
    if by == "worker":
        site.begin_report()
    process = site.start_worker() if by == "worker" else site.start_report_command()
    with Visitor(site.start_server()) as visitor:
        for crash in range(5):
            caught = site.caught()
            assert caught.in_transaction == (crash in (1, 2, 3))
            assert {visitor.get("/").status_code for _ in range(5)} == {200}
            site.crash_database()
            caught.release()
            if crash == 0:
                assert visitor.get("/readyz").status_code == 503
                assert visitor.get("/healthz").status_code == 200
            site.postgres.start()
        assert site.outcome() == undisturbed
        assert "Marram Looms" in visitor.read("/")

    assert process.is_alive() if by == "worker" else process.output()
    assert_no_attempt_was_spent(site)
    # What had been worked out, and was not yet being stored, was kept.
    assert site.column("SELECT stage FROM reports_job WHERE interruptions > 0") == ["select"]


def test_a_report_is_the_same_after_every_process_on_sqlite_is_killed_mid_write(
    on_sqlite, undisturbed
):
    """SQLite has no server. This is what a restart of the machine's services does to it."""
    site = on_sqlite
    site.set_trap("score", "storing")
    site.begin_report()
    everything = [site.start_worker(), site.start("timer")]
    with Visitor(site.start_server()) as visitor:
        assert site.caught().in_transaction
        visitor.read("/")
    site.kill_all()
    assert {process.wait() for process in everything} == {-signal.SIGKILL}
    assert site.database_file.with_suffix(".sqlite3-wal").stat().st_size > 0
    site.start_worker()

    assert site.outcome() == undisturbed
    assert site.value("PRAGMA integrity_check") == "ok"
    assert_no_attempt_was_spent(site)


def test_a_report_is_the_same_after_sqlite_is_locked_for_longer_than_a_process_waits(
    on_sqlite, undisturbed
):
    site = on_sqlite
    site.set_trap("research", "working")
    site.begin_report()
    site.start_worker(**IMPATIENT)
    caught = site.caught()
    with Visitor(site.start_server()) as visitor, closing(site.connect()) as other:
        other.execute("BEGIN IMMEDIATE")
        caught.release()
        site.start("timer", **IMPATIENT).says("database is locked")
        log = site.home / "steps.log"
        wait_until(lambda: log.exists() and "Waiting for the database" in log.read_text())
        visitor.read("/")
        assert site.value(f"SELECT state FROM reports_job WHERE id = {caught.job}") == "running"

    assert site.outcome() == undisturbed
    assert site.value(f"SELECT interruptions FROM reports_job WHERE id = {caught.job}") == 0
    assert_no_attempt_was_spent(site)
