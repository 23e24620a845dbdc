import re
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from reports.models import Job, Report
from subjects.models import Scope, Subject
from tests.support.published import publish, words

PAGE = "/subjects/tern-rail/progress/"
HTMX = {"HX-Request": "true"}


@pytest.fixture
def report(ask):
    ask(item="Q1")
    return Report.objects.get()


def fail():
    Job.objects.update(state="failed", error="Key sk-1 refused", public_cause="The site is down.")
    Report.objects.update(state="failed")


def test_it_shows_each_step_with_counts_and_polls_only_for_what_has_changed(client, report):
    page = client.get(PAGE)
    assert "Reload to see the latest" in words(page)
    poll = re.search(r'hx-get="([^"]+)"', page.text)[1]
    assert client.get(poll, headers=HTMX).status_code == 204
    Job.objects.update(state="done")
    for item, state in enumerate(("done", "waiting", "waiting")):
        Job.objects.create(report=report, stage="survey", item=item, state=state)
    page = words(client.get(poll, headers=HTMX))
    assert "0 addresses listed Done" in page
    assert "Working, 1 of 3" in page
    assert "Scoring Waiting" in page
    assert "hx-get" not in client.get(PAGE, {"still": 1}).text


def test_it_leads_to_the_first_edition_while_the_full_one_is_made(client, report):
    publish(report)
    Report.objects.update(size=200, engine="local")
    page = client.get(PAGE)
    assert "A first edition is ready. The full one is being made" in words(page)
    assert 'href="/subjects/tern-rail/">Read the first edition' in page.text
    assert "hx-get" in page.text
    assert "A full edition, from more documents" in words(client.get("/subjects/tern-rail/"))


def test_at_the_end_it_stops_polling_and_leads_to_the_report(client, report):
    publish(report)
    Report.objects.update(state="finished")
    polled = client.get(PAGE, headers=HTMX).text
    assert 'href="/subjects/tern-rail/">Read the report' in polled
    assert "hx-get" not in polled
    assert client.get(PAGE).url == "/subjects/tern-rail/"


def test_a_visitor_cannot_resume_a_paused_report(client, report):
    Report.objects.update(state="paused")
    response = client.post(PAGE, follow=True)
    assert "until staff resume it" in words(response)
    assert "Try again" not in response.text


def test_a_failed_report_says_why_and_can_be_tried_again_a_few_times(client, report):
    fail()
    page = client.get(PAGE).text
    assert "The site is down." in page
    assert "sk-1" not in page
    assert "hx-get" not in page
    states = []
    for number in range(4):
        fail()
        status = client.post(PAGE, REMOTE_ADDR=f"198.51.100.{number}").status_code
        states.append((status, Report.objects.get().state))
    assert states == [(302, "working")] * 3 + [(429, "failed")]


def test_it_says_when_no_worker_has_come(client, report):
    assert "for a worker" not in words(client.get(PAGE))
    Job.objects.update(next_run=timezone.now() - timedelta(minutes=5))
    assert "for a worker" in words(client.get(PAGE))
    Job.objects.update(state="running", lease_until=timezone.now())
    assert "for a worker" not in words(client.get(PAGE))


def test_it_goes_as_soon_as_the_subject_is_no_longer_covered(client, report):
    Subject.objects.update(scope=Scope.REFUSED)
    assert client.get(PAGE, headers=HTMX)["HX-Refresh"] == "true"
    assert client.get(PAGE).status_code == client.post(PAGE).status_code == 404
    assert PAGE not in client.get("/", {"q": "tern"}).text


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_visitor_who_waits_through_an_upgrade_sees_the_report_go_on(client, report, headers):
    Report.objects.update(method_version="0.0.1+00000000")
    for _ in range(2):
        assert "being made" in words(client.get(PAGE, headers=headers))
    assert [(r.state, r.seed) for r in Report.objects.all()] == [
        ("working", report.seed),
        ("replaced", report.seed),
    ]


def test_a_report_that_failed_under_an_older_method_can_be_started_afresh(client, report):
    Report.objects.update(method_version="0.0.1+00000000", state="failed")
    assert "Start a report" in words(client.get(PAGE))
    assert "being made" in words(client.post(PAGE, follow=True))
    assert Report.objects.count() == 2


def test_a_job_that_ends_while_the_page_is_made_is_not_taken_for_a_missing_worker(client, report):
    Job.objects.update(state="running", lease_until=timezone.now())
    saw_them_running = []

    def end_the_jobs(execute, sql, params, many, context):
        if sql.startswith("SELECT"):
            if saw_them_running:
                Job.objects.update(state="done", finished_at=timezone.now())
            elif "running" in params:
                saw_them_running.append(sql)
        return execute(sql, params, many, context)

    with connection.execute_wrapper(end_the_jobs):
        assert "for a worker" not in words(client.get(PAGE))
    assert saw_them_running
