"""From the terms that are fixed for a claim to what is stored and shown of its verdict."""

import json
from dataclasses import replace
from decimal import Decimal

import pytest
from django.db import IntegrityError, connection, transaction

from claims import recording
from claims.models import Claim, FixedTest
from claims.standing import Standing
from method.answers import Verdict
from method.criteria import criteria
from method.panel import decide
from method.terms import Figure, Terms
from proof.serializing import dump, load
from publishing.entries import of_corrections
from reports.bundles import bundle_of
from reports.models import Edition
from reports.output import analysis_json, edition_json
from reports.steps.judge import ask_panel
from reports.steps.questions import question_of
from reports.version import current_version
from responses.erasing import finding
from responses.erasing.carrying_out import erase
from tests.support.archives import own, paper
from tests.support.engine import ScriptedEngine
from tests.support.published import words
from tests.support.reports import analyse, publish
from tests.support.reviewing import rule, verified

LATE = "We will open the dye works at site D1 by 2016."
TARGET = "We will reach 50 looms in hall H2 by 2016."
BOTH = "We will roof shed R3 by 2016, and also we will roof shed R4 by 2017."
UPDATE = "Update, 4 May 2017: the builders are behind with all of this."
PAGES = [
    own("plans", "2015-03-01", LATE, TARGET, BOTH, UPDATE),
    paper("dye", "2017-06-01", "Site D1 was delivered on 2017-01-12 by Ashgrove Ltd."),
    own("results", "2017-02-01", "The looms in hall H2 came to 40 at the year's end."),
    paper("sheds", "2018-06-01", "Shed R3 was delivered on 2016-05-02.", "Shed R4 was refuted."),
]


@pytest.fixture
def edition(stand_in, tmp_path):
    return publish(tmp_path, PAGES)


def claim_of(quote):
    return Claim.objects.with_findings().filter(quote=quote).first()


def json_of(quote):
    claims = edition_json(Edition.objects.current().get())["claims"]
    return next(claim for claim in claims if claim["quote"] == quote)


def page_of(client, quote):
    return words(client.get(f"/claims/{claim_of(quote).public_id}/"))


def test_a_figure_keeps_the_digits_that_were_said():
    said = Figure(Decimal("1.20E6"), Decimal("3.0"), "as said")
    kept = load(Figure, json.loads(json.dumps(dump(said))))
    assert (str(kept.low), str(kept.high)) == ("1.20E+6", "3.0")


def test_the_criteria_are_written_from_the_stored_terms(edition):
    claim = claim_of(TARGET)
    assert claim.test.terms == claim.terms == question_of(claim, edition.report).terms
    assert claim.test.criteria == criteria(claim.test.terms)
    assert load(Terms, json_of(TARGET)["test"]["terms"]).figure.low == 50


def test_the_outcome_gives_the_day_of_the_event_and_how_late_it_was(edition, client):
    summary = "It happened on 12 January 2017, 12 days after it was due."
    told = {"summary": summary, "on": "2017-01-12", "days_late": 12}
    assert json_of(LATE)["outcome"] == told | {"evidence": [1], "own_word": False}
    assert [(each["move"], each["dated"]) for each in json_of(LATE)["timeline"]] == [
        ("made", "2015-03-01"),
        ("delivered", "2017-01-12"),
    ]
    assert f"Mostly true {summary} [1]" in page_of(client, LATE)
    assert "By 31 December 2016" in page_of(client, LATE).partition("The fixed test")[2]
    assert summary in words(client.get("/subjects/marram-looms/"))
    assert summary in client.get("/subjects/marram-looms/editions/1/claims.csv").text


def test_a_verdict_on_the_subjects_own_figures_says_so(edition, client):
    assert json_of(TARGET)["outcome"]["own_word"] is True
    assert "rests on the subject’s own later report" in page_of(client, TARGET)
    assert "own later report" not in page_of(client, LATE)


def test_a_figure_that_is_missed_is_not_called_late(edition, client):
    assert (json_of(TARGET)["verdict"], json_of(TARGET)["on_time"]) == ("false", False)
    assert "Not on time" not in page_of(client, TARGET)
    assert "Not on time" in page_of(client, LATE)
    row = words(client.get("/subjects/marram-looms/")).partition(TARGET)[2].partition("We will")[0]
    assert "The record puts" in row
    assert "on time" not in row


def test_only_staff_can_call_a_figure_late(edition, client, admin_user):
    rule(claim_of(TARGET), "correct", answer="mostly_true", on_time=False, by=admin_user)
    assert "Not on time" in page_of(client, TARGET)
    (entry,) = of_corrections()
    assert "from “Resolved false” to “Mostly true, not on time”" in " ".join(entry.paragraphs)


def test_an_update_on_the_claims_own_page_is_shown_and_does_not_count(edition, client):
    page = page_of(client, LATE)
    assert UPDATE in page.partition("This does not count towards the verdict")[2]


def test_readings_cite_evidence_by_its_number_and_only_what_the_judge_was_shown(edition):
    class Inventive(ScriptedEngine):
        def judge(self, *shown):
            return [
                replace(each, readings=(*each.readings, replace(each.readings[0], passage=2)))
                for each in super().judge(*shown)
            ]

    claim = claim_of(LATE)
    (evidence,) = claim.verdict.evidence
    evidence.number = 7
    ballot, *_ = ask_panel(Inventive(), question_of(claim, edition.report), claim.test, [evidence])
    assert [reading.passage for reading in ballot.readings] == [7] == list(ballot.outcome.cites)
    assert "[1]" not in ballot.reasoning


def test_a_held_verdict_shows_neither_its_outcome_nor_its_timeline(edition, settings, client):
    assert json_of(TARGET)["timeline"]
    settings.RELIABILITY_HELD_ENGINES = ["scripted"]
    assert (json_of(TARGET)["outcome"], json_of(TARGET)["timeline"]) == (None, [])
    for page in (page_of(client, TARGET), words(client.get("/subjects/marram-looms/"))):
        assert "The record puts" not in page
        assert "Reported" not in page


def test_a_correction_leaves_no_contrary_outcome_or_timeline_standing(edition, admin_user):
    rule(claim_of(TARGET), "correct", answer="true", by=admin_user)
    rule(claim_of(LATE), "uphold", by=admin_user)
    assert (json_of(TARGET)["outcome"], json_of(TARGET)["timeline"]) == (None, [])
    assert json_of(LATE)["outcome"]["days_late"] == 12


def test_two_claims_from_one_sentence_are_judged_and_withdrawn_apart(edition, admin_user):
    first, second = Claim.objects.filter(quote=BOTH)
    assert [each.verdict.answer for each in (first, second)] == ["true", "false"]
    rule(second, "withdraw", by=admin_user)
    assert [each["move"] for each in json_of(BOTH)["timeline"]] == ["made", "delivered"]
    erase(lambda: finding.of_words("roof shed R3"), reason="Asked for.", by=admin_user)
    assert Standing.now(Claim.objects.get(pk=first.pk)).withdrawn
    assert verified() is True


def test_a_match_checks_both_claims_of_a_sentence(stand_in, tmp_path):
    made = analysis_json(analyse(tmp_path, PAGES, matches=["shed R3"]))
    assert [claim["verdict"] for claim in made["claims"] if claim["test"]] == ["true", "false"]


def test_erasing_evidence_erases_what_was_read_in_it(edition, admin_user):
    erase(lambda: finding.of_words("Ashgrove Ltd"), reason="Asked for.", by=admin_user)
    claim = json_of(LATE)
    assert (claim["outcome"], claim["timeline"], claim["votes"][0]["readings"]) == (None, [], [])
    assert verified() is True


def test_erasing_a_claim_erases_its_terms_from_the_rows_and_the_bundle(edition, admin_user):
    erase(lambda: finding.of_words("looms in hall H2"), reason="Asked for.", by=admin_user)
    assert "work on H2" not in bundle_of(edition.report).model_dump_json()
    assert FixedTest.objects.get(claim__quote="", claim__kind="promise").terms is None
    assert verified() is True


@pytest.mark.parametrize(
    ("table", "column"),
    [("claim", "terms"), ("fixedtest", "terms"), ("verdict", "outcome"), ("vote", "readings")],
)
@pytest.mark.parametrize("value", ["NULL", "'[]'", "'{}'"])
def test_the_database_refuses_to_change_them(edition, table, column, value):
    with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"UPDATE claims_{table} SET stored_{column} = {value}")


@pytest.mark.parametrize("is_installed", [True, False])
def test_a_vote_that_its_readings_do_not_give_is_found_under_the_installed_method_alone(
    edition, is_installed, capsys
):
    claim = claim_of(LATE)
    question = question_of(claim, edition.report)
    cast = ask_panel(ScriptedEngine(), question, claim.test, claim.verdict.evidence)
    forged = [replace(ballot, verdict=Verdict.FALSE) for ballot in cast]
    version = current_version() if is_installed else "0.0.9+0a1b2c3d"
    made_by = {"engine": "scripted", "version": version, "chain": edition.report.chain_id}
    recording.store_verdict(claim.test, decide(forged), forged, **made_by)
    assert (verified() is True) is not is_installed
    said = "".join(capsys.readouterr())
    assert ("what its terms and readings give" in said) is is_installed
    assert ("3 of 18 votes were NOT graded again" in said) is not is_installed


def test_a_claim_that_is_not_yet_due_has_a_timeline_from_its_thread(stand_in, tmp_path):
    said = [f"We will open the dye works at site D1 by {year}." for year in (2090, 2093, 2091)]
    pages = [own(f"dye/{n}", f"{2015 + n}-03-01", line) for n, line in enumerate(said)]
    publish(tmp_path, pages)
    assert [(each["move"], each["due"]) for each in json_of(said[0])["timeline"]] == [
        ("made", "2090-12-31"),
        ("put_off", "2093-12-31"),
        ("brought_forward", "2091-12-31"),
    ]
