import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse

from claims.models import Claim, Document, Evidence, Vote
from reports import holders
from reports.models import Report
from tests.support.archives import sample_leaves
from tests.support.reports import analyse, publish


@pytest.fixture
def analysis(db, tmp_path):
    return analyse(tmp_path / "private")


def delete(client, *reports, **more):
    chosen = {"action": "delete_analyses", "_selected_action": [report.pk for report in reports]}
    return client.post(reverse("admin:reports_report_changelist"), chosen | more, follow=True)


def test_staff_are_asked_first_and_then_nothing_of_the_analysis_is_left(admin_client, analysis):
    assert "Delete these analyses?" in delete(admin_client, analysis).text
    assert Vote.objects.exists()
    assert "Analyses deleted: 1." in delete(admin_client, analysis, confirmed="yes").text
    assert [m for m in (Report, Claim, Document, Evidence, Vote) if m.objects.exists()] == []


def test_a_public_report_stays_whole_though_it_was_selected(admin_client, tmp_path):
    edition = publish(tmp_path / "public", sample_leaves(2))
    before = {model: list(model.objects.values()) for model in (Report, Claim, Document, Vote)}
    page = delete(admin_client, analyse(tmp_path / "private"), edition.report, confirmed="yes")
    assert "Public reports, and analyses that are still running" in page.text
    assert {model: list(model.objects.values()) for model in before} == before


def test_an_analysis_that_a_command_is_working_on_stays(admin_client, analysis):
    Report.objects.update(attendant=holders.me())
    delete(admin_client, analysis, confirmed="yes")
    assert Report.objects.exists()


def test_it_takes_the_permission_to_delete_reports(client, django_user_model, analysis):
    user = django_user_model.objects.create(username="staff", is_staff=True)
    client.force_login(user)
    for codename, is_kept in (("view_report", True), ("delete_report", False)):
        user.user_permissions.add(Permission.objects.get(codename=codename))
        delete(client, analysis, confirmed="yes")
        assert Report.objects.exists() is is_kept


def test_an_analysis_stays_while_a_worker_has_its_job_in_hand(admin_client, analysis):
    for lease, is_kept in (("2999-01-01T00:00Z", True), ("2001-01-01T00:00Z", False)):
        analysis.jobs.filter(stage="judge").update(state="running", lease_until=lease)
        delete(admin_client, analysis, confirmed="yes")
        assert Report.objects.exists() is is_kept
