import os
import secrets
import socket

import pytest
from django.core.management import call_command

from engines.hosted.config import from_environment
from reliability import checkup
from reports.models import Job
from reports.version import current_version
from tests.support import chat, services
from tests.support.internet import Reply, json_reply
from tests.support.published import report
from tests.support.wikidata import serve_wikidata
from tests.support.world import CDX, TAVILY, World


@pytest.fixture
def doctor(transactional_db, live, settings, capsys, monkeypatch):
    """All is well, until a test spoils something. Gives each part's line, and the exit message."""
    settings.RELIABILITY_SEARCH, settings.RELIABILITY_CONTACT = TAVILY, "ops@operator.example"
    settings.RELIABILITY_OPERATOR = {"name": "Tern Trust"}
    World(live, [])
    serve_wikidata(live, [])
    services.crossref(live, [])
    monkeypatch.setattr(checkup.tasks, "version_of_a_worker", lambda seconds: current_version())

    def run():
        ending = None
        try:
            call_command("doctor")
        except SystemExit as stop:
            ending = stop.code
        lines = capsys.readouterr().out.splitlines()
        return {line[6:].partition(":")[0]: line for line in lines}, ending

    return run


def test_a_sound_installation_passes_every_check(doctor):
    lines, ending = doctor()
    assert ending is None
    assert len(lines) == 13
    assert [part for part in lines if not lines[part].startswith("ok")] == ["Mail", "Timestamps"]


def test_what_is_only_missing_is_a_note_that_names_its_setting(doctor, settings):
    settings.RELIABILITY_SEARCH, settings.RELIABILITY_CONTACT = {}, ""
    settings.RELIABILITY_OPERATOR = {"name": "Tern Trust", "email": ""}
    lines, ending = doctor()
    assert ending is None
    assert "SEARXNG_URL" in lines["Web search"]
    assert "RELIABILITY_CONTACT" in lines["Contact"]
    assert lines["Operator"].endswith("Set RELIABILITY_OPERATOR_EMAIL.")


def test_a_bad_key_and_services_that_are_down_are_all_named(doctor, live, settings):
    settings.RELIABILITY_TSA_URL = f"{live.base}/nothing"
    services.tavily(live, lambda query: json_reply({}, 401))
    live.serve(CDX, Reply("Down", 503))
    lines, ending = doctor()
    assert ending == "Error: To mend: Wayback Machine, Web search, Timestamps."
    assert "TAVILY_API_KEY" in lines["Web search"]
    assert services.TAVILY_KEY not in str(lines)


@pytest.mark.slow
def test_each_seat_of_the_hosted_engine_is_asked(doctor, live, settings):
    good, bad = chat.serve_model(live), f"openai/locked@{live.base}/locked"
    live.serve("/locked/chat/completions", json_reply({"error": {"message": "No."}}, 401))
    settings.RELIABILITY_HOSTED = from_environment({"RELIABILITY_JUDGES": f"{good},{bad},{good}"})
    lines, ending = doctor()
    assert ending == "Error: To mend: Judge 2."
    assert "RELIABILITY_SERVER_KEY" in lines["Judge 2"]


def test_a_worker_of_another_version_is_a_fault_and_a_busy_one_is_not(doctor, monkeypatch):
    monkeypatch.setattr(checkup.tasks, "version_of_a_worker", lambda seconds: "0.0.1+00000000")
    assert "Restart it" in doctor()[0]["Worker"]
    monkeypatch.setattr(checkup.tasks, "version_of_a_worker", lambda seconds: None)
    assert "reliability serve" in doctor()[0]["Worker"]
    Job.objects.create(report=report(), state="running", lease_until="2999-01-01T00:00Z")
    assert doctor()[1] is None


def test_it_goes_on_past_a_database_and_a_broker_that_are_down(installation):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"ops:hunter2@127.0.0.1:{closed.getsockname()[1]}/0"
        done = installation.run(
            "doctor", DATABASE_URL=f"postgres://{place}", CELERY_BROKER_URL=f"redis://{place}"
        )
    assert (done.returncode, done.stderr) == (1, "Error: To mend: Database, Broker.\n")
    assert "ok    Models" in done.stdout
    assert "hunter2" not in done.stdout


def test_a_public_site_is_told_what_leaves_it_open(doctor, settings):
    settings.RELIABILITY_SITE_URL, settings.SECRET_KEY = "https://reports.example.org", "..."
    line = doctor()[0]["Public site"]
    assert all(name in line for name in ("HTTPS_ONLY", "PROXIES", "SECRET_KEY"))
    settings.SECURE_SSL_REDIRECT, settings.RELIABILITY_PROXIES = True, 1
    settings.SECRET_KEY = secrets.token_urlsafe(50)
    settings.RELIABILITY_HOME.chmod(0o755)
    lines = doctor()[0]
    settings.RELIABILITY_HOME.chmod(0o700)
    assert lines["Public site"].startswith("ok")
    assert os.name != "posix" or "chmod 700" in lines["Home"]


def test_a_site_that_answers_to_any_name_is_told_of_the_links_in_its_emails(doctor, monkeypatch):
    monkeypatch.setenv("RELIABILITY_ALLOWED_HOSTS", "*")
    assert "RELIABILITY_SITE_URL" in doctor()[0]["Public site"]


def test_jobs_that_were_given_up_are_counted(doctor):
    Job.objects.bulk_create(Job(stage="mail", state=s) for s in ("failed", "failed", "waiting"))
    assert "Sending an email (2)." in doctor()[0]["Failed jobs"]
