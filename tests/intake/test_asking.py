from datetime import date

import pytest
from django.test import Client

from intake.models import ReportRequest
from reports.models import Report
from subjects.models import Scope, Subject
from tests.support.internet import json_reply
from tests.support.published import publish, report, words
from tests.support.wikidata import API, politician, serve_wikidata


def test_a_name_with_no_report_is_looked_up_and_the_matches_are_offered(client, wikidata):
    response = client.get("/", {"q": "tern"})
    assert response.text.count('name="item"') == 2
    assert "Toy maker" in words(response)
    assert not Subject.objects.exists()


def test_a_stored_report_is_found_with_no_look_up_until_the_visitor_wants_another(client, wikidata):
    publish(report("Tern Rail"))
    assert 'href="?q=tern&amp;elsewhere=1"' in client.get("/", {"q": "tern"}).text
    assert wikidata.requests == []
    assert 'value="Q2"' in client.get("/?q=tern&elsewhere=1").text


def test_picking_a_covered_item_starts_one_report_on_wikidatas_word_alone(ask, client):
    response = ask(item="Q1", domains="mine.example", aliases="Mine", name="Mine")
    assert response.request["PATH_INFO"] == "/subjects/tern-rail/progress/"
    ask(item="Q1", address="192.0.2.2")
    made = Report.objects.get()
    assert (made.name, made.domains, made.aliases) == (
        "Tern Rail",
        ["tern.example"],
        ["Tern Trains"],
    )
    assert "/subjects/tern-rail/progress/" in client.get("/", {"q": "tern trains"}).text


@pytest.mark.parametrize(
    ("item", "heading", "reason"),
    [
        ("Q3", "Waiting for staff", "no website"),
        ("Q4", "Not covered", "Politicians are not covered"),
        ("Q6", "Not covered", "only with their own consent"),
        ("Q7", "Not covered", "neither an organisation nor a person"),
    ],
)
def test_other_outcomes_give_their_reason_on_an_unlisted_page(ask, client, item, heading, reason):
    response, again = ask(item=item), ask(item=item)
    asked = ReportRequest.objects.get()
    assert heading in words(response)
    assert reason in words(response)
    assert again.request["PATH_INFO"] == f"/requests/{asked.token}/"
    assert "noindex" in response["X-Robots-Tag"]
    assert not Report.objects.exists()
    assert asked.name not in client.get("/").text
    for subject in Subject.objects.all():
        assert client.get(f"/subjects/{subject.slug}/progress/").status_code == 404


@pytest.mark.parametrize(
    "decision", [{"scope": Scope.REFUSED}, {"consent_withdrawn_on": date(2025, 1, 1)}]
)
def test_asking_again_does_not_undo_staffs_decision_or_show_their_notes(ask, decision):
    ask(item="Q3")
    Subject.objects.update(scope_note="Drawer 7", **decision)
    page = words(ask(item="Q3"))
    assert "Staff have decided" in page
    assert "Drawer 7" not in page
    assert not Report.objects.exists()


def test_the_rules_are_run_again_before_a_new_report(ask, wikidata):
    Subject.objects.create(name="Ann Lee", wikidata_id="Q4", scope=Scope.RULE_COVERED)
    serve_wikidata(wikidata, [politician("Q4", "Ann Lee")])
    assert "Not covered" in words(ask(item="Q4"))


def test_a_failed_search_is_told_apart_from_an_empty_one_and_both_offer_staff(
    client, wikidata, settings
):
    empty = words(client.get("/", {"q": "Zinc"}))
    wikidata.serve(API, json_reply({}, 500))
    failed = words(client.get("/", {"q": "Lead"}))
    settings.RELIABILITY_WIKIDATA_URL = ""
    off = words(client.get("/", {"q": "Tin"}))
    pages = (empty, failed, off)
    assert ["Wikidata has no match" in page for page in pages] == [True, False, False]
    assert ["look-up failed" in page for page in pages] == [False, True, False]
    assert all("Ask staff" in page for page in pages)


def test_a_pick_that_cannot_be_looked_up_waits_and_is_settled_by_the_next(ask, client, wikidata):
    wikidata.serve(API, json_reply({}, 500))
    waiting = ask(item="Q1")
    assert "could not be looked up" in words(waiting)
    assert 'value="Q1">Try the look-up again' in waiting.text
    wikidata.mend()
    ask(item="Q1")
    assert client.get(waiting.request["PATH_INFO"]).url == "/subjects/tern-rail/progress/"


def test_a_typed_name_waits_as_text_and_touches_no_subject(ask):
    response = ask(name="Tern <b>Rail")
    assert "Waiting for staff" in words(response)
    assert "<b>" not in response.text
    ask(name="tern <B>rail ")
    assert (ReportRequest.objects.count(), Subject.objects.count()) == (1, 0)
    ask(name="Tern Rail")
    ask(name="Q1")
    assert "being made" in words(ask(item="Q1"))


def test_private_life_is_neither_stored_nor_sent_on(ask, client, wikidata):
    typed = "Ann Lee. She was diagnosed with cancer."
    for response in (ask(name=typed), client.get("/", {"q": typed})):
        assert words(response).count("Give only the name") == 2
    assert not ReportRequest.objects.exists()
    assert wikidata.requests == []


@pytest.mark.parametrize(
    ("item", "status"), [("Q1|Q2", 400), ("", 400), ("Q\0", 400), ("Q99", 404)]
)
def test_an_id_that_is_not_an_items_stores_nothing(ask, item, status):
    assert ask(item=item).status_code == status
    assert not ReportRequest.objects.exists()


def test_nothing_starts_without_a_post_and_its_csrf_token(wikidata):
    client = Client(enforce_csrf_checks=True)
    assert client.post("/requests/", {"item": "Q1"}).status_code == 403
    assert client.get("/requests/", {"item": "Q1"}).status_code == 200
    assert not Report.objects.exists()
