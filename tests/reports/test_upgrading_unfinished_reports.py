"""A report is stopped partway under one version of the method, and met by the next."""

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from method.subjects import Profile
from reliability import timer
from reports import holders, jobs, requests, tasks, upgrades, version
from reports.bundles import check_report, stray_faults
from reports.models import Job, Report, Stage
from reports.progress import progress_of
from reports.resources import open_web
from tests.support.archives import DOMAIN, NAME, sample_leaves, write_archive
from tests.support.reports import AS_OF, STAND_IN, analyse, publish

pytestmark = pytest.mark.django_db
LATER = "9.9.9+00000000"


@pytest.fixture
def run_as(monkeypatch):
    return lambda name: monkeypatch.setattr(version, "_installed_version", lambda hosted: name)


@pytest.fixture
def begun(tmp_path, settings):
    settings.RELIABILITY_ENGINE = STAND_IN
    path = str(write_archive(tmp_path, sample_leaves(3)).resolve())
    terms = requests.Terms(Profile(NAME, domains=(DOMAIN,)), path, open_web(path).identity, AS_OF)
    report = requests.start_report(terms=terms, size=8, seed=77, fictional=True, revisions={})
    while (job := report.jobs.unfinished().first()).stage != Stage.JUDGE:
        jobs.run_job(job.pk)
    return report


def work():
    while job := tasks._for_workers().unfinished().exclude(report=None).first():
        assert jobs.run_job(job.pk)


def states():
    return list(Report.objects.order_by("pk").values_list("state", flat=True))


def test_the_workers_make_it_again_with_the_same_draw_and_both_chains_verify(
    begun, run_as, monkeypatch
):
    run_as(LATER)
    for name in ("start_probes", "tend_broker", "notice_lost", "send_due"):
        monkeypatch.setattr(timer, name, lambda: None)
    timer.keep_up(15)
    timer.keep_up(30)
    work()
    assert states() == ["replaced", "finished"]
    edition = Report.objects.first().editions.get()
    assert (edition.method_version, edition.report.seed, edition.as_of) == (LATER, 77, AS_OF)
    assert not begun.jobs.unfinished().exists()
    assert [check_report(each, []).faults for each in Report.objects.all()] == [[], []]
    assert list(stray_faults()) == []


@pytest.mark.parametrize("state", ["working", "failed", "paused"])
def test_the_same_command_makes_it_again_with_the_same_draw(begun, run_as, tmp_path, state):
    Report.objects.update(state=state)
    run_as(LATER)
    edition = publish(tmp_path, sample_leaves(3), seed=None)
    assert (edition.method_version, edition.report.seed) == (LATER, 77)
    assert states() == ["replaced", "finished"]


@pytest.mark.parametrize("state", ["failed", "paused"])
def test_one_that_had_stopped_waits_until_staff_resume_it(begun, run_as, admin_client, state):
    Report.objects.update(state=state)
    run_as(LATER)
    upgrades.remake_interrupted()
    assert states() == [state]
    admin_client.post("/admin/reports/report/", {"action": "resume", "_selected_action": begun.pk})
    assert states() == ["replaced", "working"]


def test_one_that_a_command_is_still_making_is_left_to_it(begun, run_as):
    Report.objects.update(attendant=holders.me())
    run_as(LATER)
    upgrades.remake_interrupted()
    assert states() == ["working"]


def test_workers_of_two_versions_do_not_take_it_from_each_other_for_ever(begun, run_as):
    for name in [LATER, begun.method_version] * 3:
        run_as(name)
        upgrades.remake_interrupted()
    assert states() == ["replaced", "working"]


def test_a_job_of_a_step_that_is_gone_is_passed_over(begun, tmp_path):
    Job.objects.create(report=begun, stage="polish")
    assert publish(tmp_path, sample_leaves(3), seed=77).report == begun


def left_tracing(report):
    """As release 0.1.0 left it, with its last step but one still to do, and then upgraded."""
    report.jobs.update(state=Job.State.DONE)
    Report.objects.filter(pk=report.pk).update(state="working", method_version="0.1.0+0a1b2c3d")
    Job.objects.create(report=report, stage="trace", item=str(report.size))
    loader, name = MigrationLoader(connection), ("reports", "0003_terms")
    loader.get_migration(*name).operations[-1].code(loader.project_state(name).apps, None)
    report.refresh_from_db()
    return report


def test_a_report_that_was_left_tracing_promises_is_made_again(begun):
    assert progress_of(left_tracing(begun))[-1].total == 1
    upgrades.remake_interrupted()
    work()
    assert states() == ["replaced", "finished"]


def test_an_analysis_that_was_left_tracing_is_finished_with_no_check_set_aside(tmp_path):
    analysis = left_tracing(analyse(tmp_path))
    assert analysis.state == "finished"
    assert set(analysis.jobs.values_list("state", flat=True)) == {"done"}
