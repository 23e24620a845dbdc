from datetime import date

import pytest
from django.core.management import call_command

from claims.models import Verdict
from claims.standing import Standing
from reports.models import Report
from reports.steps.judge import ask_panel
from reports.steps.questions import question_of
from tests.support.archives import own
from tests.support.reports import publish
from tests.support.tables import table
from upkeep.link_rot import cited

pytestmark = pytest.mark.django_db

RIGHT = "Italy emitted 300 million tonnes of CO2 in 2022."
WRONG = "Italy's CO2 emissions rose by 40% between 2000 and 2022."
UNKNOWN = "Italy emitted 450 million tonnes of CO2 in 2005."
LEAVES = [own("climate", "2023-10-02", RIGHT, WRONG, UNKNOWN)]
FIGURES = {("ITA", 2000): 500_000_000, ("ITA", 2022): 300_000_000}


def claims_of(edition):
    return {claim.quote: claim for claim in edition.claims.with_findings()}


def test_a_report_answers_from_the_table_and_shows_the_cells(tmp_path, client):
    data_set = table("co2", FIGURES)
    claims = claims_of(publish(tmp_path, LEAVES))
    answers = [claims[said].verdict.answer for said in (RIGHT, WRONG, UNKNOWN)]
    assert answers == ["true", "false", "unresolvable"]
    page = client.get(f"/claims/{claims[WRONG].public_id}/").text
    for words in ("(ITA) | 2000 | 500000000 | row 2", data_set.sha256, "Code cast these votes"):
        assert words in page
    assert "own account" not in page
    assert "(300 million − 500 million) ÷ 500 million is -40%" in page
    assert "no figure for Italy in 2005" in claims[UNKNOWN].verdict.votes.first().reasoning
    assert claims[RIGHT].test.terms.figure.low == 300_000_000
    assert [each.shows for each in claims[RIGHT].verdict.votes.first().readings] == ["figure"]
    assert "no figure for Italy in 2005" in claims[UNKNOWN].verdict.outcome.summary
    call_command("verify")


def test_a_downloaded_table_is_an_official_database_and_is_never_probed(tmp_path, client):
    table("co2", FIGURES, origin="https://example.org/co2.csv")
    claim = claims_of(publish(tmp_path, LEAVES))[RIGHT]
    assert [each.source_class for each in claim.verdict.evidence] == ["database"]
    assert claim.disclosures.count() == 0
    assert "No method found" not in client.get(f"/claims/{claim.public_id}/").text
    Report.objects.update(archive_path="")
    assert [each.url for each in cited()] == [claim.document.url]


def test_a_new_table_makes_a_new_report_and_leaves_the_old_verdict_its_version(tmp_path):
    table("co2", FIGURES)
    first = publish(tmp_path, LEAVES)
    table("co2", FIGURES | {("ITA", 2022): 900_000_000}, dated=date(2024, 4, 1))
    assert claims_of(publish(tmp_path, LEAVES))[RIGHT].verdict.answer == "false"
    old = claims_of(first)[RIGHT]
    again = ask_panel(None, question_of(old, first.report), old.test, old.verdict.evidence)
    assert [ballot.verdict for ballot in again] == ["true"] * 3


def test_a_report_as_of_an_earlier_day_uses_the_version_of_that_time(tmp_path):
    table("co2", FIGURES)
    table("co2", FIGURES | {("ITA", 2022): 900_000_000}, dated=date(2025, 4, 1))
    assert claims_of(publish(tmp_path, LEAVES))[RIGHT].verdict.answer == "true"


def test_a_failed_verdict_is_held_wherever_the_local_engines_are(tmp_path, settings):
    table("co2", FIGURES)
    wrong = claims_of(publish(tmp_path, LEAVES))[WRONG]
    settings.RELIABILITY_HELD_ENGINES = ["local"]
    assert Standing.now(wrong).held
    assert list(Verdict.objects.held()) == [wrong.verdict]


def test_fictional_rows_answer_for_no_real_country(tmp_path):
    table("co2", FIGURES, fictional=True)
    assert RIGHT in claims_of(publish(tmp_path, LEAVES))
    assert not Verdict.objects.filter(engine="table").exists()
