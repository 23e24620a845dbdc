from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from quality import figures
from quality.models import Figures
from reports.methodology.keeping import keep_running
from subjects.models import Subject
from tests.support.clock import set_day
from tests.support.published import filled_edition, words
from tests.support.reviewing import rule, run_errands

pytestmark = pytest.mark.django_db
PAGES = ("/methodology/", "/calibration/?set=contested")


def let_the_timer_work():
    figures.ask_ahead()
    run_errands()


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(figures, "FEWEST_CLAIMS", 10)
    return filled_edition()


def test_a_small_record_is_measured_on_each_request():
    filled_edition()
    let_the_timer_work()
    assert not Figures.objects.exists()


def test_they_are_the_same_figures_say_their_time_and_read_no_findings(
    client, large, monkeypatch, django_user_model
):
    rule(large.claims.first(), "uphold", by=django_user_model.objects.create())
    keep_running()  # as the first job would
    set_day(monkeypatch, date(2041, 1, 1))
    live = [words(client.get(page)) for page in PAGES], client.get("/api/methodology/").json()
    let_the_timer_work()
    set_day(monkeypatch, date(2041, 1, 2))
    with CaptureQueriesContext(connection) as captured:
        ahead = [words(client.get(page)) for page in PAGES], client.get("/api/methodology/").json()
    assert ahead == live
    assert all("1 January 2041, 09:00" in page for page in ahead[0])
    assert not any("claims_vote" in query["sql"] for query in captured)
    let_the_timer_work()
    assert "2 January 2041, 09:00" in words(client.get(PAGES[0]))


def test_figures_that_count_what_is_now_held_or_hidden_are_not_used(client, large, settings):
    def counted():
        return client.get("/api/methodology/").json()["bias"]["tests"][2]["verdicts"]

    let_the_timer_work()
    assert counted() == 7
    settings.RELIABILITY_HELD_ENGINES = ["local"]
    assert counted() == 5
    let_the_timer_work()
    Subject.objects.update(consent_withdrawn_on=date(2025, 3, 1))
    assert counted() == 0
