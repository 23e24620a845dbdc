from datetime import timedelta

import pytest
from django.urls import reverse

from claims.models import Claim, Label, Review, Verdict
from reports.models import Edition
from reports.output import edition_json
from responses.models import Reply
from tests.support.published import words
from tests.support.reports import publish
from tests.support.reviewing import rule, run_errands, verified

SUBJECT = "/subjects/marram-looms/"


def page_of(client, claim):
    return words(client.get(reverse("claim", args=[claim.public_id])))


def exported(edition, claim):
    return next(c for c in edition_json(edition)["claims"] if c["id"] == claim.public_id)


def test_a_correction_supersedes_and_shows_everywhere_at_once(
    edition, claim, send, decide, client, mailoutbox, tmp_path
):
    status = send(claim, email="ann@marram.example").redirect_chain[0][0]
    Reply.objects.update(received_at=Reply.objects.get().received_at - timedelta(hours=50))
    decide(claim, "correct", answer="true", on_time="yes", reason="It opened in May.")
    assert [v.answer for v in Verdict.objects.filter(test__claim=claim)] == ["false", "true"]
    change = "Verdict corrected, from “Resolved false” to “Resolved true”"
    page = page_of(client, claim)
    assert change in page
    assert "given by staff" in page
    assert "unreviewed" not in page
    assert "It opened in May." in words(client.get(status))
    run_errands()
    assert change in mailoutbox[1].body

    current = publish(tmp_path)
    assert (edition.scores["promise"]["score"], current.scores["promise"]["score"]) == (55, 65)
    assert "65, likely between" in words(client.get("/"))
    assert "Staff have reviewed 1 of 19 verdicts" in edition_json(current)["notice"]
    assert (exported(current, claim)["verdict"], exported(current, claim)["reviewed"]) == (
        "true",
        True,
    )
    register = words(client.get("/corrections/"))
    assert change in register
    assert "Took 2 days, 2 hours" in register
    assert "of which 0 took no more than 48 hours" in register
    assert "There were none" in words(client.get("/corrections/2001/"))
    assert list(Label.objects.values_list("verdict__answer", "answer", "blind")) == [
        ("false", "true", False)
    ]
    assert verified() is True


def test_an_earlier_edition_stays_as_it_was_cited_and_points_on(edition, claim, decide, client):
    outcome = claim.verdict.outcome.summary
    decide(claim, "correct", answer="true")
    old = client.get(f"{SUBJECT}editions/1/?kind=promise&answer=false")
    assert "55, likely between" in words(old)
    assert f"{claim.quote} {outcome} Since corrected" in words(old)
    assert f'href="{SUBJECT}">Read the current report' in old.text
    assert claim.quote not in words(client.get(f"{SUBJECT}?kind=promise&answer=false"))


def test_upholding_changes_the_label_and_nothing_else(edition, claim, decide, client):
    decide(claim, "uphold")
    assert "upheld by staff" in page_of(client, claim)
    assert Edition.objects.count() == 1
    assert Label.objects.get().answer == "false"
    assert "There were none" in words(client.get("/corrections/"))


def test_a_withdrawn_claim_stays_visible_and_counts_for_nothing(edition, claim, decide, client):
    decide(claim, "withdraw", reason="A guest said it.")
    current = Edition.objects.current().get()
    assert current.scores["promise"]["checked"] == edition.scores["promise"]["checked"] - 1
    assert (exported(current, claim)["verdict"], exported(current, claim)["withdrawn"]) == (
        None,
        True,
    )
    assert f"Withdrawn {claim.quote}" in words(client.get(SUBJECT))
    assert "A guest said it." in page_of(client, claim)
    assert decide(claim, "correct", answer="true").status_code == 200
    assert Review.objects.count() == 1
    assert verified() is True


def test_a_voided_test_stays_and_its_replacement_is_researched_afresh(claim, decide, client):
    assert "same as the old one" in decide(claim, "void").text
    decide(claim, "void", terms_thing="the second weaving shed")
    assert Edition.objects.current().get().scores["promise"]["checked"] == 5
    assert "Being checked again" in page_of(client, claim)
    assert verified() is True

    run_errands()
    old, new = Claim.objects.get(pk=claim.pk).tests.all()
    assert new.evidence.get().found_at > new.fixed_at > old.evidence.get().found_at
    page = page_of(client, claim)
    for shown in (
        "Written after a first round of research",
        old.if_true,
        new.if_true,
        "unreviewed",
    ):
        assert shown in page
    assert Edition.objects.current().get().scores["promise"]["checked"] == 6
    assert verified() is True


@pytest.mark.parametrize(
    ("code", "fields", "message"),
    [
        ("S2", {"answer": "true", "reason": " "}, "Give a reason"),
        ("S2", {"answer": "true", "reason": "His wife has cancer."}, "this is published"),
        ("S2", {}, "Choose the corrected verdict"),
        ("S2", {"answer": "false", "on_time": "no"}, "the verdict already"),
        ("S2", {"answer": "true", "on_time": "no"}, "does not fit"),
        ("S2", {"answer": "true", "seen": "9:9"}, "has changed since you opened it"),
        ("S7", {"answer": "false"}, "needs verified evidence"),
    ],
)
def test_a_correction_that_cannot_stand_changes_nothing(claim_of, decide, code, fields, message):
    before = Verdict.objects.count()
    assert message in decide(claim_of(code), "correct", **fields).text
    assert (Verdict.objects.count(), Review.objects.count(), Edition.objects.count()) == (
        before,
        0,
        1,
    )


def test_a_correction_reaches_every_size_and_does_not_bring_back_an_old_report(
    edition, claim, reviewer, tmp_path
):
    publish(tmp_path, size=15)
    newer = publish(tmp_path, size=15, seed=2)
    rule(claim, "correct", answer="true", by=reviewer)
    for size in (8, 15):
        assert exported(publish(tmp_path, size=size), claim)["verdict"] == "true"
    assert Edition.objects.current().get() == newer
    assert verified() is True
