from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from claims.models import Claim
from engines import tally
from quality.models import DriftAlert
from responses.models import Reply
from tests.support import reports
from tests.support.archives import sample_leaves
from tests.support.clock import on_day, set_day
from tests.support.published import checked, fill, publish, report, words
from tests.support.reviewing import rule

pytestmark = pytest.mark.django_db
TODAY = timezone.localdate() + timedelta(days=100)


def figures(client):
    return client.get("/api/methodology/").json()


def cite(monkeypatch, *, days_ago, source_class):
    set_day(monkeypatch, TODAY - timedelta(days=days_ago))
    made = report(f"Tern Rail {days_ago}")
    checked(made, "We will dig.", "true", evidence=[{"source_class": source_class}] * 30)
    publish(made)


def test_an_empty_site_says_that_it_has_too_little_data_and_never_that_all_is_well(client):
    page, data = words(client.get("/methodology/")), figures(client)
    assert {mix["level"] for mix in data["drift"]["mixes"]} == {"insufficient data"}
    assert {test["finding"] for test in data["bias"]["tests"]} == {"insufficient data"}
    assert {row["met"] for row in data["self_audit"]} == {None}
    assert "The mix of sources: insufficient data" in page


@pytest.mark.parametrize(
    ("recent", "level", "alerts"), [("media", "stable", 0), ("other", "significant", 1)]
)
def test_a_shift_in_sources_alerts_staff_once(
    client, admin_client, monkeypatch, mailoutbox, recent, level, alerts
):
    cite(monkeypatch, days_ago=60, source_class="ngo")  # too long ago to count
    cite(monkeypatch, days_ago=20, source_class="media")
    cite(monkeypatch, days_ago=2, source_class=recent)
    User.objects.create_user("no rights", "other@example.org", is_staff=True)
    for day in (TODAY, TODAY + timedelta(days=1)):
        on_day(monkeypatch, day, rounds=2)
    assert figures(client)["drift"]["mixes"][0]["level"] == level
    assert DriftAlert.objects.count() == alerts
    assert [message.to for message in mailoutbox] == [["admin@example.com"]] * alerts
    admin_client.force_login(User.objects.get(is_superuser=True))
    assert admin_client.get("/admin/").text.count("significant drift in the mix") == alerts


def test_a_changed_prompt_shows_as_drift(client):
    made, now = report(), timezone.now()
    for days, mark in ((1, "aa"), (9, "bb")) * 30:
        fields = {"prompt_version": 1, "input_tokens": 1, "output_tokens": 1}
        made.calls.create(fingerprint=mark * 32, started_at=now - timedelta(days), **fields)
    assert figures(client)["drift"]["mixes"][1]["level"] == "significant"


@pytest.mark.parametrize(
    ("true", "finding"), [(8, "no association found"), (15, "association found")]
)
def test_verdicts_that_go_with_a_theme_are_found(client, true, finding):
    made = report()
    for theme, held in (("D2", true), ("D5", 16 - true)):
        for number in range(16):
            checked(made, f"Fact {number}.", "true" if number < held else "mixed", theme=theme)
    publish(made)
    by_type, by_theme, _ = figures(client)["bias"]["tests"]
    assert (by_theme["finding"], by_theme["statistics"]["provisional"]) == (finding, False)
    assert by_type["finding"] == "insufficient data"
    assert f"By theme: {finding}" in words(client.get("/methodology/"))


def test_the_self_audit_shows_where_we_fall_short(client, admin_user, monkeypatch, settings):
    made = fill(report())
    checked(made, "We will pave.", "true", "true", "mixed", evidence=[{"relation": "own"}])
    publish(made)
    claim = Claim.objects.get(quote="We will pave.")
    Reply.objects.create(kind="error", claim=claim, writer="A reader", text="See the news.")
    rule(made.claims.first(), "void", by=admin_user)
    set_day(monkeypatch, TODAY)
    rule(made.claims.all()[1], "correct", by=admin_user, answer="mixed")
    rows = {
        row["name"]: (row["count"], row["of"], row["met"]) for row in figures(client)["self_audit"]
    }
    assert rows == {
        "quotes_verified": (19, 19, True),
        "tests_fixed_first": (8, 9, False),
        "independent_evidence": (6, 7, False),
        "several_origins": (0, 7, False),
        "unresolvable": (1, 8, True),
        "panel_disagreement": (1, 6, True),
        "corrections_in_time": (1, 2, False),
        "replies_in_time": (0, 1, False),
    }
    assert words(client.get("/methodology/")).count("Falls short") == 5
    settings.RELIABILITY_HELD_ENGINES = ["local"]
    counts = [row["counts"] for row in figures(client)["bias"]["tests"][2]["rows"]]
    assert counts == [[3, 1, 1, 0, 0, 0]]  # the two false verdicts are held


def test_a_passage_that_says_nothing_and_a_sum_from_a_table_flatter_no_figure(client, monkeypatch):
    monkeypatch.setattr("quality.watching.self_audit.JUDGES", ("first", "second", "third"))
    made = report()
    checked(made, "We will pave.", "true", evidence=[{"relation": "own"}, {"stance": "no_data"}])
    publish(made)
    rows = {row["name"]: (row["count"], row["of"]) for row in figures(client)["self_audit"]}
    assert (rows["independent_evidence"], rows["panel_disagreement"]) == ((0, 1), (0, 0))


def test_more_data_takes_no_more_queries(client):
    def queries(name):
        edition = publish(fill(report(name)))
        own = f"/subjects/{edition.report.subject.slug}/editions/1/provenance/"
        with CaptureQueriesContext(connection) as captured:
            assert {client.get(page).status_code for page in ("/methodology/", own)} == {200}
        return len(captured)

    assert queries("Tern Rail") == queries("Gull Bus")


def test_staff_alone_see_the_cost_by_step_model_and_report(
    stand_in, tmp_path, monkeypatch, client, admin_client
):
    judge = stand_in.judge

    def counted(*arguments):
        tally.note("small/model", calls=3, tokens=100, seconds=2)
        return judge(*arguments)

    monkeypatch.setattr(stand_in, "judge", counted)
    made = reports.publish(tmp_path, sample_leaves(1)).report
    call = {"stage": "judge", "model": "big/model", "prompt_version": 1, "output_tokens": 500}
    made.calls.create(input_tokens=1000, cost=1.25, **call)
    made.calls.create(input_tokens=2000, cost=None, **call)
    page = " ".join(strip_tags(admin_client.get("/admin/quality/cost/").text).split())
    for label in ("All", "Judging", str(made)):
        assert f"{label} Local 9 300 6 $0.00" in page
        assert f"{label} Hosted 2 4,000 0 $1.25, and 1 call of unknown price" in page
    assert "small/model" in words(client.get("/subjects/marram-looms/editions/1/provenance/"))
    client.force_login(User.objects.create_user("no rights", is_staff=True))
    assert client.get("/admin/quality/cost/").status_code == 403
