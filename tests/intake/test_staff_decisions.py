import pytest

from intake.models import ReportRequest
from reports.models import Report
from subjects.models import Subject
from tests.support.internet import json_reply
from tests.support.published import words
from tests.support.wikidata import API

REQUESTS = "/admin/intake/reportrequest/"


@pytest.fixture
def edit(admin_client):
    def subject(**changes):
        stored = Subject.objects.get()
        form = {name: getattr(stored, name) for name in ("name", "scope", "wikidata_id")}
        form |= {name: "\n".join(getattr(stored, name)) for name in Subject.SUPPLIED}
        return admin_client.post(f"/admin/subjects/subject/{stored.pk}/change/", form | changes)

    return subject


@pytest.fixture
def settle(admin_client, django_capture_on_commit_callbacks):
    def request(**form):
        with django_capture_on_commit_callbacks(execute=True):
            page = f"{REQUESTS}{ReportRequest.objects.get().pk}/change/"
            assert admin_client.post(page, form).status_code == 302

    return request


def act(admin_client, page, action, row):
    return admin_client.post(page, {"action": action, "_selected_action": row.pk}, follow=True).text


def test_covering_a_waiting_subject_starts_its_report_on_staffs_domains(
    ask, edit, client, admin_user
):
    page = ask(item="Q3").request["PATH_INFO"]
    edit(scope="staff", domains="gull.example")
    made = Report.objects.get()
    assert (made.domains, made.supplied_by) == (["gull.example"], "staff")
    assert made.subject.history.latest().history_user == admin_user
    assert client.get(page).url == "/subjects/gull-bus/progress/"


def test_an_edit_that_leaves_the_lists_alone_leaves_their_supplier(ask, edit):
    ask(item="Q1")
    assert edit(scope_note="Checked.").status_code == 302
    assert Subject.objects.get().supplied_by == "wikidata"


def test_consent_is_recorded_and_withdrawn(ask, edit, client):
    page = ask(item="Q6").request["PATH_INFO"]
    assert "Only the rules" in edit(scope="rule_covered").text
    consent = {"scope": "consent", "consent_given_on": "2025-03-01"}
    edit(**consent)
    assert "being made" in words(client.get(page, follow=True))
    assert "before the day" in edit(**consent, consent_withdrawn_on="2025-02-01").text
    edit(**consent, consent_withdrawn_on="2025-04-01")
    assert "Not covered" in words(client.get(page))
    assert Subject.objects.get().history.count() == 3


def test_staff_run_a_failed_look_up_again(ask, admin_client, wikidata):
    wikidata.serve(API, json_reply({}, 500))
    ask(item="Q1")
    asked = ReportRequest.objects.waiting().get()
    assert "status 500" in act(admin_client, REQUESTS, "look_up_again", asked)
    wikidata.mend()
    assert "public life" in act(admin_client, REQUESTS, "look_up_again", asked)
    assert Report.objects.get().name == "Tern Rail"
    assert not ReportRequest.objects.waiting().exists()


def test_staff_are_shown_a_typed_names_matches_and_enter_the_one_meant(ask, admin_client, settle):
    ask(name="Tern")
    asked = ReportRequest.objects.get()
    assert "Q2 Tern Rail (toy maker)" in act(admin_client, REQUESTS, "look_up_again", asked)
    assert not Subject.objects.exists()
    settle(wikidata_id="q2")
    assert Report.objects.get().domains == ["models.example"]
    assert "Q2" in admin_client.get(f"{REQUESTS}{asked.pk}/history/").text
    earlier = f"{REQUESTS}{asked.pk}/history/{asked.history.earliest().pk}/"
    assert admin_client.get(earlier).status_code == 200


def test_staff_give_a_typed_name_a_subject_of_their_own(ask, settle):
    ask(name="zinc")
    settle(subject=Subject.objects.create(name="Zinc Works", domains=["zinc.example"]).pk)
    assert Report.objects.get().name == "Zinc Works"


def test_a_declined_name_stays_declined_and_bars_no_subject(ask, settle):
    ask(name="Tern Rail")
    settle(declined="on")
    assert "Staff have decided" in words(ask(name="tern rail"))
    assert "being made" in words(ask(item="Q1"))


def test_the_action_starts_a_report_only_on_a_covered_subject(admin_client, wikidata):
    for scope in ("staff", "refused", "waiting"):
        subject = Subject.objects.create(name=scope, scope=scope)
        act(admin_client, "/admin/subjects/subject/", "start_reports", subject)
    assert [report.name for report in Report.objects.all()] == ["staff"]
