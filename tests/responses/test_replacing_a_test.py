"""A test gives way to one with other terms: by staff's hand, or because it had none."""

from datetime import date
from decimal import Decimal

import pytest

from claims.models import Claim, FixedTest
from reports.models import Edition
from responses import rechecks
from responses.erasing import finding
from responses.erasing.carrying_out import erase
from tests.support import published
from tests.support.archives import own, paper
from tests.support.clock import on_day
from tests.support.published import words
from tests.support.reports import publish
from tests.support.reviewing import rule, run_errands, verified

PAGES = [
    own("plans", "2015-03-01", "We will open site D1 by 2016.", "We will reach 50 in H2 by 2016."),
    paper("news", "2017-09-01", "Site D1 was delivered on 2017-08-01.", "Looms in H2 came to 40."),
]


@pytest.fixture
def edition(stand_in, tmp_path):
    return publish(tmp_path, PAGES)


def again(claim):
    return Claim.objects.with_findings().get(pk=claim.pk)


@pytest.mark.parametrize(
    ("code", "fields", "answer"),
    [
        ("D1", {"terms_last": "2017-12-31"}, "true"),
        ("D1", {"terms_last": "2017-07-20"}, "mostly_true"),
        ("H2", {"terms_low": "40"}, "true"),
        ("H2", {"terms_low": "42", "terms_high": "60"}, "mostly_true"),
        ("H2", {"terms_ends": "ceiling"}, "true"),
    ],
)
def test_a_changed_date_or_figure_changes_the_verdict(claim_of, decide, code, fields, answer):
    claim = claim_of(code)
    assert claim.verdict.answer == "false"
    assert decide(claim, "void", **fields).status_code == 302
    run_errands()
    assert again(claim).verdict.answer == answer
    assert verified() is True


def test_a_figure_is_taken_as_it_is_typed(claim_of, decide):
    decide(claim := claim_of("H2"), "void", terms_low="1.20 million", terms_unit="£")
    figure = again(claim).test.terms.figure
    assert (figure.low.as_tuple(), figure.words) == (Decimal("1.20E6").as_tuple(), "£1.20 million")


def test_a_date_that_staff_move_into_the_future_is_followed_up_then(claim_of, decide, client):
    decide(claim := claim_of("H2"), "void", terms_first="2090-01-01", terms_last="2090-12-31")
    run_errands()
    assert again(claim).watch.look_on == date(2091, 1, 1)
    assert "31 December 2090" in words(client.get("/subjects/marram-looms/"))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "same as the old one"),
        ({"terms_thing": " "}, "Say what the test is about"),
        ({"terms_last": ""}, "Give the last day"),
        ({"terms_last": "9999-12-31"}, "give a date"),
        ({"terms_first": "2020-01-01"}, "end before it begins"),
        ({"terms_low": ""}, "Give the figure"),
        ({"terms_low": "NaN"}, "give a number"),
        ({"terms_high": "3"}, "below the low"),
        ({"terms_shape": "event"}, "or empty the figure"),
        ({"terms_parts": "one"}, "two parts or more"),
    ],
)
def test_terms_that_make_no_test_are_refused(claim_of, decide, fields, message):
    assert message in decide(claim_of("H2"), "void", **fields).text
    assert not FixedTest.objects.filter(number=2).exists()


def test_a_claim_whose_test_has_no_terms_gets_a_successor_when_it_falls_due(
    stand_in, tmp_path, monkeypatch, client
):
    def without_terms(claim, terms):
        return FixedTest(claim=claim, if_true="It opens in good time.")

    pages = [
        own("plans", "2015-03-01", "We will open site D1 by 2090."),
        paper("news", "2090-09-01", "Site D1 was delivered on 2090-08-01."),
    ]
    with monkeypatch.context() as patch:
        patch.setattr(FixedTest, "of", without_terms)
        publish(tmp_path, pages)
    on_day(monkeypatch, date(2091, 1, 1), rounds=3)
    claim = Claim.objects.get()
    assert (claim.test.is_successor, claim.verdict.answer) == (True, "true")
    page = words(client.get(f"/claims/{claim.public_id}/"))
    for shown in ("Successor test", "Earlier test 1", "It opens in good time."):
        assert shown in page
    for absent in ("Voided test", "Correction", "A reviewer wrote"):
        assert absent not in page
    assert verified() is True


@pytest.fixture
def old_claim(stand_in):
    """As release 0.1.0 stored it, with a timeline."""
    report, due = published.report(), date(2022, 12, 31)
    found = [{"quote": "Line L1 was delivered on 2022-04-02.", "start": 0, "end": 36}]
    claim = published.checked(report, "We will open line L1.", "false", due=due, evidence=found)
    for move in ("made", "put_off"):
        claim.mentions.create(document=claim.document, start=0, end=9, dated=due, move=move)
    published.publish(report)
    return claim


def test_running_the_panel_again_on_such_a_test_records_a_successor_with_the_run(
    old_claim, reviewer, client
):
    assert "Put off" in words(client.get(f"/claims/{old_claim.public_id}/"))
    recheck = rechecks.ask_for(test=old_claim.test, link="", words="", by=reviewer)
    run_errands()
    recheck.refresh_from_db()
    assert FixedTest.objects.count() == 1
    rule(old_claim, "correct", answer="true", on_time=True, recheck=recheck, by=reviewer)
    claim = again(old_claim)
    assert (claim.test.is_successor, claim.status) == (True, "checked")
    assert claim.verdict.outcome.on == date(2022, 4, 2)
    assert [each.number for each in claim.verdict.evidence] == [1]
    assert Edition.objects.current().get().verdicts.get() == claim.verdict
    assert "Put off" not in words(client.get(f"/claims/{claim.public_id}/"))


def test_staff_can_void_such_a_test_and_give_it_terms(old_claim, decide):
    assert decide(old_claim, "void").status_code == 302
    assert again(old_claim).test.terms.due == old_claim.due


def test_an_erasure_gives_old_rows_no_terms_that_the_ledger_never_held(old_claim, reviewer):
    erase(lambda: finding.of_words("open line L1"), reason="Asked for.", by=reviewer)
    claim = again(old_claim)
    assert (claim.quote, claim.stored_terms, claim.test.stored_terms) == ("", None, None)
