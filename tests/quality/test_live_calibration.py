import json
import re

import pytest
from django.test import Client

from claims import calibration
from claims.models import Claim, Label
from method.scaling import fit_scale
from quality.models import Partner, PartnerLabel
from reports.output import edition_json
from responses.deciding import grade_blind, state_of
from tests.support.published import checked, filled_edition, publish, report, words
from tests.support.reviewing import rule

API = "/api/methodology/calibration/labels"


@pytest.fixture
def edition(db):
    return filled_edition()


@pytest.fixture
def send(admin_client):
    added = admin_client.post(
        "/admin/quality/partner/add/", {"name": "Desk", "is_active": "on"}, follow=True
    )
    token = re.search(r"Desk is (\S+) and", added.text)[1]
    assert token not in str(list(Partner.objects.values()))

    def post(*labels, body=None, token=token):
        body = body or json.dumps(
            {"labels": [{"claim": c.public_id, "label": a} for c, a in labels]}
        )
        headers = {"Authorization": f"Bearer {token}"}
        return Client(enforce_csrf_checks=True).post(API, body, "text/plain", headers=headers)

    return post


def live(client):
    groups = client.get("/calibration/").context["groups"]["live"]
    return {
        each.slug: each.metrics and (each.metrics["claims"], each.metrics["right"])
        for each in groups
    }


def test_blind_contested_and_partners_labels_are_kept_apart(edition, admin_user, send, client):
    assert set(live(client).values()) == {None}
    first, second, *_ = Claim.objects.all()
    grade_blind(first, answer="false", reason="No.", reviewer=admin_user, seen=state_of(first))
    rule(first, "uphold", by=admin_user)
    rule(second, "uphold", by=admin_user)
    assert send((first, "false"), (second, "true")).json() == {"stored": 2}
    send((first, "Mostly true"))
    assert live(client) == {"blind": (1, 0), "contested": (1, 1), "partners": (2, 1)}
    assert 'href="/calibration/local/"' in client.get("/subjects/tern-rail/").text
    Partner.objects.update(is_active=False)
    assert (live(client)["partners"], send((first, "true")).status_code) == (None, 401)


def test_a_request_with_any_fault_stores_nothing(edition, send, client, settings):
    settings.RELIABILITY_HELD_ENGINES = ["local"]
    sound, held, opinion = (
        Claim.objects.get(quote__contains=w) for w in ("line 1", "line 5", "lovely")
    )
    for reply, status, cause in (
        (client.get(API), 405, "POST"),
        (send((sound, "true"), token="wrong"), 401, "Bearer"),
        (send((sound, "true"), (sound, "maybe")), 400, "labels[1].label"),
        (send((sound, "true"), (held, "true")), 400, "labels[1].claim"),
        (send((opinion, "true")), 400, "labels[0].claim"),
        (send(body='{"labels": [{"claim": "\\u0000\\ud800", "label": true}]}'), 400, "claim"),
        (send(body="{"), 400, "not JSON"),
        (send(body="[1]"), 400, '"labels"'),
        (send(*[(sound, "true")] * 501), 400, "at most 500"),
        (send(body=" " * 300_000), 413, "bytes"),
    ):
        assert (reply.status_code, cause in reply.json()["error"]) == (status, True)
    assert not PartnerLabel.objects.exists()


def test_confidence_is_scaled_from_the_fiftieth_review(admin_user, client):
    made = report()
    claims = [checked(made, f"We will open line {n}.", "true") for n in range(50)]
    edition, address = publish(made), f"/claims/{claims[0].public_id}/"
    for n, claim in enumerate(claims):
        if n == 49:
            assert "90% by the judges’ own account" in words(client.get(address))
            assert "awaiting reviews" in words(client.get("/calibration/"))
        answer = "true" if n < 30 else "false"
        Label.objects.create(verdict=claim.verdict, answer=answer, blind=True, reviewer=admin_user)
    assert "60% scaled by staff’s reviews from the judges’ own 90%" in words(client.get(address))
    assert "Platt-scaled by 50 reviews" in words(client.get("/calibration/"))
    exported = edition_json(edition)["claims"][0]
    assert (exported["confidence"], exported["raw_confidence"]) == pytest.approx(
        (0.6, 0.9), abs=0.01
    )


@pytest.mark.parametrize(("labelled", "shown"), [("local", 0.9), ("table", 0.5)])
def test_a_verdict_takes_the_scale_of_whatever_gave_it(db, client, monkeypatch, labelled, shown):
    monkeypatch.setattr("claims.recording.JUDGES", ("first", "second", "third"))
    claim = checked(made := report(), "Its emissions fell by a tenth.", "true")
    edition = publish(made)
    even = fit_scale([(0.9, True), (0.9, False)] * 25)
    monkeypatch.setattr("reports.output.scale_of", {labelled: even}.get)

    assert (made.engine, claim.verdict.engine) == ("local", "table")
    assert edition_json(edition)["claims"][0]["confidence"] == pytest.approx(shown)
    assert client.get(f"/calibration/{labelled}/").status_code == 200


def test_a_label_is_never_published_beside_its_claim(edition, send, client):
    undecided = Claim.objects.get(quote__contains="repaint")
    send((undecided, "false"))
    page = client.get("/calibration/", {"set": "partners"})
    assert page.context["m"]["confusion"]["false"]["unresolvable"] == 1
    assert undecided.public_id not in page.text


def test_a_held_verdict_is_counted_only_once_it_is_decided(
    edition, send, client, settings, admin_user
):
    claim = Claim.objects.get(quote__contains="line 5")
    send((claim, "true"))
    settings.RELIABILITY_HELD_ENGINES = ["local"]
    assert set(live(client).values()) == {None}
    assert "can show no accusation" in words(client.get("/calibration/"))
    rule(claim, "correct", by=admin_user, answer="true")
    assert live(client) == {"blind": None, "contested": (1, 0), "partners": (1, 0)}


def test_a_scale_never_turns_confidence_upside_down(monkeypatch):
    backwards = [(0.9, False), (0.5, True)] * 25
    monkeypatch.setattr(calibration, "outcomes_of", lambda engine: backwards)
    scale = calibration._fitted("backwards")
    assert scale(0.9) == scale(0.5) == pytest.approx(0.5)
