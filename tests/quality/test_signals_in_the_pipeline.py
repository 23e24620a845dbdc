from contextlib import suppress

import pytest

from claims.models import Label, Verdict
from quality import live_signals
from quality.watching import signals
from reports.errors import ReportError
from reports.models import Report
from reports.output import edition_json
from responses.queue import queue
from tests.support.archives import own, paper
from tests.support.published import words
from tests.support.reports import publish

pytestmark = pytest.mark.usefixtures("stand_in")
LEAVES = [
    own("a", "2019-01-05", "We will open the new weaving shed at site S1 by 2020."),
    own("b", "2019-02-05", "Dyers noted in passing that vat B2 held nine tonnes."),
    paper("c", "2021-01-05", "Inspectors loosely refuted what the mill had said about S1."),
    paper("d", "2021-02-05", "Inspectors confirmed what the mill had said about B2."),
]


def by_verdict(edition):
    return {claim["verdict"]: claim for claim in edition_json(edition)["claims"]}


def test_a_flag_and_low_agreement_lower_confidence_and_are_shown(tmp_path, client, settings):
    edition = publish(tmp_path, LEAVES)
    flagged, misread = (by_verdict(edition)[answer] for answer in ("false", "true"))
    assert [vote["flagged"] for vote in flagged["votes"]] == [True, False, False]
    assert (flagged["raw_confidence"], flagged["confidence"]) == pytest.approx((0.9, 0.75))
    assert (misread["agreement"], misread["confidence"]) == pytest.approx((0, 0.63))
    page = words(client.get(f"/claims/{flagged['id']}/"))
    assert "own 90% for 1 flagged vote" in page
    assert "Grounding risk 0.55" in page
    assert "for low agreement" in words(client.get(f"/claims/{misread['id']}/"))
    ((why,),) = [item.why for item in queue()]
    assert "50% of its numbers are not in the evidence" in why
    assert "Insufficient data: 1 flagged of 6 votes" in words(client.get("/methodology/"))
    assert "Grounding: awaiting reviews" in words(client.get("/calibration/"))

    settings.RELIABILITY_HELD_ENGINES = ["scripted"]
    held = by_verdict(edition)[None]
    assert (held["agreement"], held["confidence_kept"], held["votes"]) == (None, None, [])
    assert signals.signals()["grounding"]["marked"] == 0


def test_with_enough_data_there_are_rates_and_a_calibration(
    tmp_path, monkeypatch, client, admin_user, django_assert_num_queries
):
    monkeypatch.setattr(signals, "FEWEST_OBSERVATIONS", 2)
    monkeypatch.setattr(live_signals, "FEWEST_LABELS", 2)
    report = publish(tmp_path, LEAVES).report
    Report.objects.filter(pk=report.pk).update(model_revisions={"reader": "a/first|a/spare"})
    with django_assert_num_queries(2):
        found = signals.signals()
    assert found["agreement"]["by"]["engine"][0]["rate"] == 0.5
    assert [row["name"] for row in found["agreement"]["by"]["model"]] == ["a/first"]
    rates = {row["name"]: row["rate"] for row in found["grounding"]["by"]["model"]}
    assert rates == {"First": 0.5, "Second": 0, "Third": 0}
    for verdict in Verdict.objects.all():
        Label.objects.create(verdict=verdict, answer="false", blind=False, reviewer=admin_user)
    assert live_signals.calibration_of_signals("scripted")["agreement"]["brier"] == 0
    assert "on 2 labelled verdicts" in words(client.get("/calibration/scripted/"))


@pytest.mark.parametrize("check", ["read_again", "ground"])
def test_a_check_that_fails_is_no_pass(tmp_path, stand_in, monkeypatch, check):
    monkeypatch.setattr(stand_in, check, lambda *given: 1 / 0)
    with suppress(ReportError):
        publish(tmp_path, LEAVES)
    assert not Verdict.objects.exists()
