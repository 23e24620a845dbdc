import re

import pytest
from django.test import Client

from publishing.models import ApiClient
from quality.models import Partner
from reports.models import Report
from tests.support.published import fill, publish
from tests.support.wikidata import organisation, politician, serve_wikidata


def token_of(holder):
    token = holder.new_token()
    holder.save()
    return token


@pytest.fixture
def ask(live):
    items = [organisation("Q1", "Tern Rail", "https://tern.example"), politician("Q4", "Ann Lee")]
    serve_wikidata(live, items)
    own = token_of(ApiClient(name="Desk"))

    def post(body, token=own):
        headers = {"Authorization": f"Bearer {token}"}
        client = Client(enforce_csrf_checks=True)
        return client.post("/api/v1/requests", body, "application/json", headers=headers)

    return post


def test_a_report_is_asked_for_once_and_followed_to_its_end(ask, client):
    asked = ask({"wikidata_id": "Q1"})
    assert (asked.status_code, asked.json()["state"]) == (202, "working")
    assert ask({"wikidata_id": " q1"}).json()["id"] == asked.json()["id"]
    assert "Access-Control-Allow-Origin" not in asked
    Report.objects.update(state="failed")
    assert client.get(asked["Location"]).json()["state"] == "failed"
    assert ask({"wikidata_id": "Q1"}).json()["state"] == "working"
    publish(fill(Report.objects.get()))
    going_on = client.get(asked["Location"]).json()
    assert (going_on["state"], going_on["report"]["edition"]) == ("working", 1)
    Report.objects.update(state="finished")
    assert client.get(asked["Location"]).json()["report"]["scores"]["promise"]["score"] == 60


def test_the_scope_rules_decide_and_a_bare_name_waits_for_staff(ask):
    refused = ask({"wikidata_id": "Q4"}).json()
    assert (refused["state"], "politic" in refused["reason"]) == ("refused", True)
    assert ask({"name": "Gull Bus"}).json()["state"] == "waiting"
    assert ask({"wikidata_id": "Q999"}).status_code == 404
    assert not Report.objects.exists()


def test_each_token_has_its_own_limit_within_the_sites(ask, settings):
    settings.RELIABILITY_REQUESTS_PER_ADDRESS, settings.RELIABILITY_REQUESTS_PER_DAY = 1, 2
    assert ask({"name": "Gull Bus"}).status_code == 202
    over = ask({"wikidata_id": "Q1"})
    assert (over.status_code, int(over["Retry-After"]) > 0) == (429, True)
    assert over.json()["error"].startswith("This token has reached its limit")
    assert ask({"name": "Auk Air"}, token_of(ApiClient(name="Second"))).status_code == 202
    assert ask({"name": "Skua Sea"}, token_of(ApiClient(name="Third"))).status_code == 429


def test_only_an_active_clients_token_will_do(ask, admin_client):
    form = {"name": "Paper", "is_active": "on"}
    added = admin_client.post("/admin/publishing/apiclient/add/", form, follow=True)
    token = re.search(r"Paper is (\S+) and", added.text)[1]
    assert token not in str([*ApiClient.objects.values(), *ApiClient.history.values()])
    assert ask({"name": "Gull Bus"}, token).status_code == 202
    ApiClient.objects.update(is_active=False)
    for refused in (token, "", token_of(Partner(name="Labeller"))):
        assert ask({"name": "Gull Bus"}, refused).status_code == 401


def test_a_bad_body_is_refused_with_its_cause(ask):
    for body, status, cause in [
        ("{", 400, "Cannot parse"),
        ({}, 400, "either wikidata_id or name"),
        ({"name": "Gull Bus", "wikidata_id": "Q1"}, 400, "either wikidata_id or name"),
        ({"name": "Gull Bus", "domains": ["gull.example"]}, 400, "domains"),
        ({"wikidata_id": "Tern"}, 400, "wikidata_id"),
        ({"name": "…"}, 409, "at least one letter"),
        ({"name": "x" * 20_000}, 413, "10,000 bytes"),
    ]:
        response = ask(body)
        assert (response.status_code, cause in response.json()["error"]) == (status, True), body
