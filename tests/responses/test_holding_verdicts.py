import pytest
from django.urls import reverse

from reliability import environment
from reports.models import Edition
from reports.output import edition_json
from tests.support.published import addresses, checked, publish, report, words
from tests.support.reviewing import rule, run_errands

SUBJECT = "/subjects/marram-looms/"
KINDS = ("factual", "promise", "prediction")


@pytest.fixture(autouse=True)
def _holding(settings):
    settings.RELIABILITY_HELD_ENGINES = ["scripted"]


def test_no_page_or_export_gives_away_a_held_verdict_or_its_score(edition, claim, client):
    for address in ["/", "/?q=marram", f"/claims/{claim.public_id}/reply/", *addresses(edition)]:
        page = client.get(address).text
        for score in edition.scores.values():
            assert f"likely between {score['low']}" not in page
        assert "Resolved false:" not in page
    page = words(client.get(reverse("claim", args=[claim.public_id])))
    assert "Held for review" in page
    assert "Against the claim" not in page
    assert "[1] says" not in page
    assert "No claim matches" in words(client.get(f"{SUBJECT}?answer=false"))
    assert client.get(f"{SUBJECT}editions/1/bundle.json").status_code == 409

    result = edition_json(edition)
    assert not {"false", "mostly_false"} & {each["verdict"] for each in result["claims"]}
    assert {str(each["votes"]) for each in result["claims"] if each["held"]} == {"[]"}
    assert {score["score"] for score in result["scores"].values()} == {None}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("failed", [1, 2, 3])
def test_held_verdicts_hold_the_score_of_their_own_kind_and_no_other(db, settings, kind, failed):
    made = report("Auk")
    for each in KINDS:
        checked(made, f"A sound {each} claim.", "true", kind=each)
    for number in range(failed):
        checked(made, f"Failed claim {number}.", "false", kind=kind)
    edition = publish(made)
    for engines, held in ((["local"], [kind]), ([], [])):
        settings.RELIABILITY_HELD_ENGINES = engines
        scores = Edition.objects.get(pk=edition.pk).shown_scores
        assert [each for each in KINDS if scores[each]["held"]] == held


def test_a_score_appears_when_the_last_verdict_under_it_is_reviewed(
    edition, claim_of, reviewer, client
):
    def held(edition):
        scores = Edition.objects.get(pk=edition.pk).shown_scores
        return {name for name, score in scores.items() if score["held"]}

    assert held(edition) == {"promise", "factual", "overall"}
    rule(claim_of("S2"), "uphold", by=reviewer)
    assert "promise" in held(edition)
    rule(claim_of("S5"), "correct", answer="mixed", by=reviewer)
    assert held(Edition.objects.current().get()) == {"factual", "overall"}
    assert "promise" in held(edition)  # that score rested on a verdict that staff rejected
    for code in ("B2", "B7"):
        rule(claim_of(code), "uphold", by=reviewer)
    assert held(Edition.objects.current().get()) == set()
    assert client.get(f"{SUBJECT}editions/2/bundle.json").status_code == 200


@pytest.mark.parametrize(
    ("choice", "hosts", "engines"),
    [
        ("", ["localhost", "127.0.0.1", "[::1]"], []),
        ("", ["localhost", "reports.example"], ["local"]),
        ("Off", ["*"], []),
        ("on", [], ["local", "hosted"]),
    ],
)
def test_by_default_a_public_site_holds_the_local_engines_verdicts(
    monkeypatch, choice, hosts, engines
):
    monkeypatch.setenv("RELIABILITY_HOLD", choice)
    assert environment.held_engines(hosts) == engines


@pytest.mark.parametrize("action", ["void", "withdraw"])
def test_to_void_or_withdraw_releases_no_held_verdict(action, edition, claim, reviewer, client):
    rule(claim, action, by=reviewer)
    run_errands()  # the new test gets the same answer, which is held in its turn
    page = words(client.get(reverse("claim", args=[claim.public_id])))
    assert ("Voided test 1" in page) == (action == "void")
    for giveaway in ("Against the claim", "[1] says", "judges were"):
        assert giveaway not in page
    earlier = words(client.get(f"{SUBJECT}editions/1/"))
    assert (earlier.count("Verdict set aside"), earlier.count("Since corrected")) == (1, 1)
