import json
import logging
import os
import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import load_command_class
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client

from reliability import environment
from reliability.launch import prepare_database
from reliability.logs import JsonFormatter
from tests.support.archives import sample_leaves
from tests.support.processes import ROOT, finished
from tests.support.reports import publish

pytestmark = pytest.mark.django_db
PRODUCTION = {
    "RELIABILITY_SITE_URL": "https://reports.example.org",
    "RELIABILITY_PROXIES": "1",
    "RELIABILITY_HTTPS_ONLY": "on",
}
ASK = """
import django; django.setup()
from django.core.management import call_command
from django.test import Client
call_command("check", "--deploy", "--fail-level=WARNING")
site = Client(HTTP_HOST="reports.example.org")
secure = site.get("/static/site/icon.svg", HTTP_X_FORWARDED_PROTO="https")
print(site.get("/terms/")["Location"], secure["Strict-Transport-Security"], sep="|")
print(Client(HTTP_HOST="10.0.0.7").get("/healthz").status_code)
"""


def test_the_documented_settings_pass_djangos_checks_and_insist_on_tls(installation):
    done = finished(installation.start_python("-c", ASK, **PRODUCTION))
    assert done.stdout.splitlines() == [
        "System check identified no issues (0 silenced).",
        "https://reports.example.org/terms/|max-age=31536000; includeSubDomains; preload",
        "200",
    ], done.stderr


def test_the_site_is_ready_only_with_a_database_that_answers_and_is_up_to_date(client, monkeypatch):
    def statuses():
        return [client.get(route).status_code for route in ("/healthz", "/readyz")]

    def refuse(recorder):
        raise OperationalError("password hunter2 was refused")

    assert statuses() == [200, 200]
    MigrationRecorder.Migration.objects.filter(app="reports").delete()
    assert statuses() == [200, 503]
    assert "migrate" in client.get("/readyz").json()["status"]
    monkeypatch.setattr(MigrationRecorder, "applied_migrations", refuse)
    assert client.get("/readyz").json() == {"status": "the database does not answer"}


def test_each_job_logs_one_line_of_json_with_no_text_of_the_page(stand_in, tmp_path, caplog):
    caplog.set_level(logging.INFO, "reports")
    report = publish(tmp_path, sample_leaves(1)).report
    lines = [JsonFormatter().format(record) for record in caplog.records]
    jobs = [(line["job"], line["stage"], line["report"]) for line in map(json.loads, lines)]
    assert jobs == list(report.jobs.values_list("pk", "stage", "report"))
    assert not any("weaving" in line or "\n" in line for line in lines)


DEFAULTS = """
from django.conf import settings
print(settings.DEBUG, *settings.ALLOWED_HOSTS, settings.SECURE_PROXY_SSL_HEADER)
"""


def test_with_no_settings_debug_is_off_and_only_this_machine_and_user_are_let_in(installation):
    done = finished(installation.start_python("-c", DEFAULTS, DEBUG="1", DJANGO_DEBUG="1"))
    assert done.stdout == "False localhost 127.0.0.1 [::1] None\n", done.stderr
    secret = installation.home / "secret-key"
    assert len(secret.read_text()) >= 50
    if os.name == "posix":
        assert [path.stat().st_mode & 0o777 for path in (secret.parent, secret)] == [0o700, 0o600]
    for name in ("serve", "demo"):
        parser = load_command_class("reliability", name).create_parser("reliability", name)
        assert parser.get_default("host") == "127.0.0.1"


def test_a_proxy_makes_the_site_public_whatever_name_it_passes_on(monkeypatch):
    assert environment.held_engines(["127.0.0.1"]) == []
    monkeypatch.setenv("RELIABILITY_PROXIES", "1")
    assert environment.held_engines(["127.0.0.1"]) == ["local"]


def test_a_database_that_a_later_release_has_upgraded_is_refused():
    recorder = MigrationRecorder(connection)
    recorder.record_applied("an_app_of_the_operators", "0001_initial")
    prepare_database()
    recorder.record_applied("claims", "9999_from_the_future")
    with pytest.raises(OperationalError, match="upgraded by a later release"):
        prepare_database()


def test_a_form_is_taken_behind_a_proxy_that_listens_on_another_port(monkeypatch, settings):
    monkeypatch.setenv("RELIABILITY_SITE_URL", site := "https://reports.example.org:8443")
    made = runpy.run_path(str(ROOT / "reliability" / "settings.py"))
    for name in ("ALLOWED_HOSTS", "CSRF_TRUSTED_ORIGINS"):
        setattr(settings, name, made[name])
    browser = Client(enforce_csrf_checks=True, HTTP_HOST="reports.example.org")
    browser.cookies["csrftoken"] = token = "c" * 32
    for origin, status in ((site, 200), ("https://reports.example.org:9443", 403)):
        sent = browser.post("/challenges/", {"csrfmiddlewaretoken": token}, HTTP_ORIGIN=origin)
        assert sent.status_code == status


@pytest.mark.parametrize("typed", ["0", "999,999,999"])
def test_a_number_of_days_that_cannot_be_kept_to_is_refused(monkeypatch, typed):
    monkeypatch.setenv("RELIABILITY_ANALYSIS_DAYS", typed)
    with pytest.raises(ImproperlyConfigured, match="ANALYSIS_DAYS must be a number of days"):
        runpy.run_path(str(ROOT / "reliability" / "settings.py"))
