import json
import logging
import re

import pytest
from django.contrib.auth.models import User
from django.db import OperationalError
from django.db.migrations.recorder import MigrationRecorder
from django.urls import URLResolver, get_resolver

from reliability.logs import JsonFormatter
from tests.support.archives import sample_leaves
from tests.support.processes import finished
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


def addresses(patterns, prefix="/"):
    """One for each route, with 1 wherever it takes a value."""
    for each in patterns:
        part = re.sub(r"\(\?P<app_label>(\w+)[^)]*\)", r"\1", str(each.pattern))
        part = re.sub(r"\(\?P<[^)]*\)|<[^>]*>", "1", part).strip("^$")
        if isinstance(each, URLResolver):
            yield from addresses(each.url_patterns, prefix + part)
        else:
            yield prefix + part


def admin_addresses():
    every = addresses(get_resolver().url_patterns)
    return [a for a in every if a.startswith("/admin/") and a != "/admin/login/"]


@pytest.mark.parametrize("signed_in", [False, True])
def test_every_staff_route_turns_away_those_who_are_not_staff(client, signed_in):
    if signed_in:
        client.force_login(User.objects.create_user("reader"))
    assert len(admin_addresses()) > 200
    for address in admin_addresses():
        for response in (client.get(address), client.post(address)):
            led_to = response.headers.get("Location", "").partition("?")[0]
            assert (response.status_code, led_to) in [(302, "/admin/login/"), (302, "/admin/")]


def test_staff_with_no_permission_can_open_no_list_or_form(client):
    client.force_login(User.objects.create_user("new", is_staff=True))
    own = {"/admin/", "/admin/jsi18n/", "/admin/password_change/", "/admin/password_change/done/"}
    every = set(admin_addresses()) - {"/admin/logout/"}
    assert {address for address in every if client.get(address).status_code == 200} == own


@pytest.mark.parametrize("token", [None, "Bearer", "Bearer guess", "Basic YTpi"])
@pytest.mark.parametrize("address", ["/api/v1/requests", "/api/methodology/calibration/labels"])
def test_every_token_route_turns_away_those_with_none_even_staff(admin_client, address, token):
    headers = {"Authorization": token} if token else {}
    response = admin_client.post(address, "{}", content_type="application/json", headers=headers)
    assert response.status_code == 401
