import json
import re
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from claims.models import Claim, LedgerEntry
from reports.models import Edition
from responses.models import Removal
from responses.queue import queue
from subjects.models import Subject
from tests.support.archives import NAME, sample_leaves
from tests.support.published import addresses, words
from tests.support.reports import analyse, publish
from tests.support.reviewing import rule, verified

ERASE = "/admin/responses/removal/add/"
SLIP = "Quill Harrowgate swims at the lido"


@pytest.fixture
def erase(admin_client):
    def post(**fields):
        fields = {"reason": "It is private."} | fields
        preview = admin_client.post(ERASE, fields)
        assert not Removal.objects.filter(reason=fields["reason"]).exists()
        if "mark" not in preview.context:
            return preview
        return admin_client.post(ERASE, fields | {"confirmed": preview.context["mark"]})

    return post


def everything():
    return str([list(model._base_manager.values()) for model in apps.get_models()])


@pytest.mark.django_db(transaction=True)
def test_words_go_from_every_row_file_and_edition_and_the_ledger_verifies(
    stand_in, tmp_path, send, erase, admin_user, client, settings
):
    leaves = sample_leaves()
    leaves[0].title = f"{SLIP}: a day out"
    leaves[3].lines[0] += f" {SLIP.upper()}."
    leaves[4].lines[0] = f"We will open site S2 by 2015, while {SLIP}."
    first = publish(tmp_path, leaves)
    analyse(tmp_path, leaves, addresses=[leaves[4].url])
    claim, other = (first.claims.get(quote__contains=code) for code in ("S2 ", "S1 "))
    send(other, text=f"It opened. {SLIP}. Ask anyone.")
    rule(other, "correct", answer="true", reason=f"{SLIP}, it says.", by=admin_user)
    assert erase(words=f"“{SLIP.lower()}”").status_code == 302

    assert not re.search("harrowgate", everything(), re.IGNORECASE)
    assert not list(settings.RELIABILITY_HOME.glob("cache/pages/*"))
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        for path in file.parent.glob(f"{file.name}*"):
            assert b"harrowgate" not in path.read_bytes().lower()
    for edition in Edition.objects.all():
        assert {client.get(address).status_code for address in addresses(edition)[:8]} == {200}
    page = words(client.get(reverse("claim", args=[other.public_id])))
    assert "It opened. [erased]. Ask anyone." in page
    assert "staff erased text" in page
    assert Edition.objects.current().get().withdrawn.get() == claim
    assert "should not have been stored" in words(client.get("/corrections/"))
    assert Removal.objects.get().ordered_by == admin_user
    assert "quote" not in LedgerEntry.objects.get(row=claim.public_id).salts

    assert verified() is True
    bundle = tmp_path / "bundle.json"
    bundle.write_bytes(client.get("/subjects/marram-looms/editions/1/bundle.json").content)
    assert "erasure" in {entry["kind"] for entry in json.loads(bundle.read_bytes())["entries"]}
    assert verified(bundle) is True


def test_a_subject_is_erased_once_consent_is_withdrawn_and_others_are_left_whole(
    edition, claim, send, erase, client, tmp_path
):
    leaves = sample_leaves(2, domain="tern.example")
    for leaf in leaves[::2]:
        leaf.lines = [line.replace("weaving shed", "depot") for line in leaf.lines]
    other = publish(tmp_path / "other", leaves, name="Tern Rail", domain="tern.example")
    send(claim, text="Our sheds are fine.", email="ann@marram.example")
    subject = Subject.objects.get(name=NAME)
    assert erase(subject=subject.pk).status_code == 200
    subject.scope_note, subject.consent_withdrawn_on = "Filed by Quill.", "2025-01-01"
    subject.save()
    assert erase(subject=subject.pk).status_code == 302

    left = everything()
    for gone in ("weaving shed", "sheds are fine", "ann@", "Quill", "marram.example/news", " S5"):
        assert gone not in left
    assert other.claims.first().test.evidence.get().document.text.startswith("Trade news")
    assert verified() is True
    Subject.objects.update(consent_withdrawn_on=None)
    assert client.get(reverse("claim", args=[claim.public_id])).status_code == 410
    assert client.get("/subjects/marram-looms/").status_code == 404


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "either some words or a subject"),
        ({"words": "cloth"}, "two words or more"),
        ({"words": "never written"}, "nowhere in the database"),
        ({"words": "weaving shed", "reason": "The weaving-shed is private."}, "repeats the words"),
    ],
)
def test_an_order_that_is_unclear_erases_nothing(edition, erase, fields, message):
    assert message in erase(**fields).text
    assert not Claim.objects.filter(quote="").exists()


def test_an_order_that_was_edited_after_its_preview_is_previewed_again(edition, admin_client):
    order = {"words": "site S2", "reason": "Asked."}
    mark = admin_client.post(ERASE, order).context["mark"]
    edited = admin_client.post(ERASE, order | {"words": "weaving shed", "confirmed": mark})
    assert "Claims: 8" in edited.text
    assert not Removal.objects.exists()


def test_one_long_word_can_be_erased_and_verdicts_that_lose_evidence_join_the_queue(
    edition, claim_of, erase
):
    assert "match too much" in erase(words="Paragraph").text
    erase(words="Inspectors")
    assert [i.why for i in queue() if i.claim_id == claim_of("S0").pk] == [
        ["Its evidence was erased"]
    ]
    assert verified() is True
