import os
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import cache

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction
from django.utils import timezone

from claims.models import Claim, Evidence, FixedTest, Verdict, Vote
from engines.interface import EngineUnavailable
from method.subjects import Profile
from reports import holders, jobs, leases, resources, setbacks, tasks
from reports.errands import ask_daily
from reports.errors import ReportError
from reports.models import Candidate, Edition, Errand, Job, Report
from reports.models.job import MOST_INTERRUPTIONS
from reports.requests import Terms, discard_report, start_report
from sources.web import Outage
from subjects.models import Scope, Subject
from tests.support.archives import DOMAIN, NAME, sample_leaves, write_archive
from tests.support.clock import set_day
from tests.support.processes import wait_until
from tests.support.reports import AS_OF, publish

pytestmark = pytest.mark.usefixtures("stand_in")
ELSEWHERE = "f" * 32


@pytest.fixture
def job(stand_in, tmp_path):
    """The first job of a report that has only been asked for."""
    path = str(write_archive(tmp_path, sample_leaves(1)))
    terms = Terms(Profile(NAME, domains=(DOMAIN,)), path, resources.open_web(path).identity, AS_OF)
    return start_report(terms=terms, size=8, seed=1, fictional=True, revisions={}).jobs.get()


@pytest.fixture
def logged(caplog):
    caplog.set_level("INFO", "reports")
    return lambda: [(record.levelname, record.getMessage()) for record in caplog.records]


def counts():
    kinds = (Candidate, Claim, FixedTest, Evidence, Vote, Verdict, Edition)
    return [model.objects.count() for model in kinds]


def fail_with(error):
    def fail(*args, **kwargs):
        raise error

    return fail


def test_every_job_is_safe_to_run_twice(tmp_path):
    publish(tmp_path, sample_leaves(2))
    before = counts()
    for job in Job.objects.all():
        assert not jobs.run_job(job.pk)
        Job.objects.filter(pk=job.pk).update(state="waiting")
        assert jobs.run_job(job.pk)
    assert not Job.objects.unfinished().exists()
    assert counts() == before


@pytest.mark.parametrize("step", ["same_claim", "write_tests", "pick_evidence", "judge"])
def test_a_failing_engine_ends_visibly_gives_no_verdict_and_is_retried(tmp_path, stand_in, step):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stand_in, step, fail_with(TimeoutError("no reply")))
        with pytest.raises(ReportError, match=r"attempt 3.*no reply.*run the same command"):
            publish(tmp_path, sample_leaves(1))
    assert Report.objects.get().state == "failed"
    assert not Verdict.objects.exists()
    assert not Edition.objects.exists()
    assert publish(tmp_path, sample_leaves(1)).report == Report.objects.get(state="finished")
    assert Verdict.objects.filter(answer="true").count() == 3


def test_a_passing_fault_while_reading_does_not_cost_the_page(tmp_path, stand_in, monkeypatch):
    read = stand_in.read_statements
    attempts = iter([fail_with(OSError("busy")), read])
    monkeypatch.setattr(stand_in, "read_statements", lambda *a, **k: next(attempts)(*a, **k))
    assert publish(tmp_path, sample_leaves(1)).documents_read == 1


@pytest.mark.parametrize("step", ["read_statements", "judge"])
def test_an_unavailable_engine_stops_everything_at_once(tmp_path, stand_in, monkeypatch, step):
    monkeypatch.setattr(stand_in, step, fail_with(EngineUnavailable("Fetch the models.")))
    with pytest.raises(ReportError, match=r"^Fetch the models\."):
        publish(tmp_path, sample_leaves(1))
    assert Job.objects.failed().get().attempts == 1
    assert not Candidate.objects.exclude(error="").exists()


def test_no_test_is_fixed_unless_each_claim_gets_one(tmp_path, stand_in, monkeypatch):
    monkeypatch.setattr(stand_in, "write_tests", lambda _, asked: [])
    with pytest.raises(ReportError, match="one test for each claim"):
        publish(tmp_path, sample_leaves(1))
    assert not FixedTest.objects.exists()


def test_a_failed_attempt_waits_before_the_next(job, monkeypatch):
    monkeypatch.setattr(setbacks, "_FIRST_BACK_OFF", timedelta(hours=1))
    monkeypatch.setattr("reports.steps.find.run", fail_with(OSError("busy")))
    assert jobs.run_job(job.pk)
    assert not jobs.run_job(job.pk)
    job.refresh_from_db()
    assert (job.state, job.attempts) == ("waiting", 1)
    assert "busy" in job.error


@pytest.mark.parametrize(
    ("holder", "hours_left", "state"),
    [
        (lambda: ELSEWHERE, 1, "running"),
        (lambda: ELSEWHERE, -1, "waiting"),
        (holders.me, 1, "running"),
        (lambda: holders.me()[:-4] + "dead", 1, "waiting"),
    ],
)
def test_a_job_is_taken_back_when_its_holder_or_its_lease_is_gone(job, holder, hours_left, state):
    lease = timezone.now() + timedelta(hours=hours_left)
    Job.objects.update(state="running", attempts=1, holder=holder(), lease_until=lease)
    jobs.reclaim_abandoned(Job.objects.all())
    assert Job.objects.get().state == state


def test_interruptions_cost_no_attempt_but_have_a_limit_of_their_own(job, monkeypatch):
    monkeypatch.setattr("reports.steps.find.run", fail_with(OperationalError("gone away")))
    while jobs.run_job(job.pk):
        job.refresh_from_db()
        assert job.attempts == 0
    assert (job.state, job.interruptions) == ("failed", MOST_INTERRUPTIONS)
    assert "gone away" in job.error
    jobs.resume_report(report=job.report)
    assert Job.objects.values_list("state", "interruptions").get() == ("waiting", 0)


def test_a_run_that_was_taken_back_stores_nothing_though_its_process_has_the_job_again(
    job, stand_in, monkeypatch
):
    def lose_it_and_take_it(*_):
        Job.objects.update(lease_until=timezone.now())
        jobs.reclaim_abandoned(Job.objects.all())
        return bool(leases.take(job.pk))

    monkeypatch.setattr(stand_in, "is_plan", lose_it_and_take_it)
    jobs.run_job(job.pk)
    assert Job.objects.values_list("state", "attempts").get() == ("running", 1)
    assert not Candidate.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_failure_that_cannot_be_recorded_is_left_to_the_lease(job, sent, monkeypatch):
    monkeypatch.setattr("reports.reconnecting._PATIENCE_SECONDS", 0)
    monkeypatch.setattr("reports.reconnecting._SECONDS_BETWEEN_TRIES", 0)
    monkeypatch.setattr("reports.steps.find.run", fail_with(OSError("busy")))
    monkeypatch.setattr(setbacks, "record", fail_with(OperationalError("gone away")))
    tasks._run_job(job.pk)
    assert Job.objects.running().update(lease_until=timezone.now()) == 1
    tasks.send_due()
    assert sent == [job.pk]


def test_threads_that_begin_together_give_their_process_one_name(monkeypatch):
    names = cache(lambda pid: time.sleep(0.02) or secrets.token_hex())
    monkeypatch.setattr(holders, "_name_of_process", names)
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda _: holders.me(), range(4)))) == 1


def test_an_errand_that_comes_round_again_cannot_have_two_rows():
    ask_daily(Errand.DRIFT)
    with pytest.raises(IntegrityError), transaction.atomic():
        Job.objects.create(stage=Errand.DRIFT)


@pytest.mark.parametrize(
    ("state", "days_ago", "then"),
    [
        ("done", 6, "done"),
        ("done", 7, "waiting"),
        ("failed", 0, "failed"),
        ("failed", 1, "waiting"),
    ],
)
def test_a_weekly_errand_waits_a_week_or_a_day_if_it_failed(monkeypatch, state, days_ago, then):
    set_day(monkeypatch, AS_OF)
    Job.objects.create(stage=Errand.DRIFT, state=state, next_run=timezone.now())
    set_day(monkeypatch, AS_OF + timedelta(days=days_ago))
    ask_daily(Errand.DRIFT, every=7)
    assert Job.objects.get().state == then


def test_the_files_of_dead_processes_are_swept_up_and_those_of_the_living_kept(settings):
    mine, dead = holders.me(), holders.me()[:-4] + "dead"
    folder = settings.RELIABILITY_HOME / "holders"
    (folder / dead).touch()
    for name in (mine, dead):
        os.utime(folder / name, (0, 0))
    holders._sweep()
    assert [path.name for path in folder.iterdir()] == [mine]
    assert holders.is_alive(mine)


def test_a_holder_that_lost_its_job_stores_nothing(job, stand_in, monkeypatch):
    monkeypatch.setattr(stand_in, "is_plan", lambda *_: Job.objects.update(holder=ELSEWHERE))
    jobs.run_job(job.pk)
    assert Job.objects.get().state == "running"
    assert not Candidate.objects.exists()


def test_a_job_whose_report_is_deleted_meanwhile_ends_quietly(job, stand_in, monkeypatch, logged):
    monkeypatch.setattr(stand_in, "is_plan", lambda *_: discard_report(report=Report.objects.get()))
    assert jobs.run_job(job.pk)
    assert logged() == [("INFO", "Job taken back")]
    assert not Candidate.objects.exists()


def test_a_job_that_is_given_up_is_logged_as_an_error_whatever_the_cause(job, monkeypatch, logged):
    monkeypatch.setattr("reports.steps.find.run", fail_with(Outage("The service is down.")))
    while jobs.run_job(job.pk):
        pass
    assert logged() == [*[("INFO", "Job to be tried again")] * 5, ("ERROR", "Job given up")]


@pytest.mark.django_db(transaction=True)
def test_a_slow_step_holds_no_transaction_and_keeps_its_lease(job, stand_in, monkeypatch):
    def outlast_a_heartbeat(*_):
        assert not connection.in_atomic_block
        lease = Job.objects.get().lease_until
        return wait_until(Job.objects.filter(lease_until__gt=lease).exists, patience=10)

    monkeypatch.setattr(leases, "_HEARTBEAT", timedelta(seconds=0.05))
    monkeypatch.setattr(stand_in, "is_plan", outlast_a_heartbeat)
    threads = threading.active_count()
    jobs.run_job(job.pk)
    assert Candidate.objects.get().is_plan
    wait_until(lambda: threading.active_count() <= threads)


def test_work_stops_when_the_subject_is_no_longer_covered(job):
    Subject.objects.update(scope=Scope.REFUSED)
    jobs.run_job(job.pk)
    assert "no longer covered" in Job.objects.failed().get().error


def test_a_worker_will_not_go_on_with_an_archive_that_has_changed(job, tmp_path, monkeypatch):
    write_archive(tmp_path, sample_leaves(2))
    monkeypatch.setattr(resources, "_open", {})  # as in another process
    jobs.run_job(job.pk)
    assert "has changed" in Job.objects.failed().get().error


@pytest.fixture
def sent(monkeypatch):
    messages = []
    monkeypatch.setattr(tasks._run_job, "delay", messages.append)
    return messages


@pytest.mark.parametrize(
    ("seconds", "in_the_queue", "times"), [(0, 0, 1), (60, 1, 1), (60, 0, 2), (3600, 1, 2)]
)
def test_the_timer_sends_a_job_again_only_if_its_message_seems_lost(
    job, sent, monkeypatch, seconds, in_the_queue, times
):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr(tasks, "declare_queue", lambda: in_the_queue)
    tasks.send_due()
    now += timedelta(seconds=seconds)
    tasks.notice_lost()
    tasks.send_due()
    assert sent == [job.pk] * times


def test_workers_keep_off_attended_reports_and_those_of_another_method(job, sent):
    Report.objects.update(attendant=holders.me())
    tasks.send_due()
    Report.objects.update(attendant="", method_version="0.0.1+00000000")
    tasks.send_due()
    assert sent == []
