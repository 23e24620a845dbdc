"""The lists filter copies of the findings. These are the ways in which the copies must follow."""

from datetime import date

import pytest

from publishing import relisting
from publishing.models import CurrentEdition, ListedClaim, ListedCorrection, ListedPassage
from reliability.launch import prepare_database
from reports.models import Report
from subjects.models import Subject
from tests.support.published import (
    checked,
    document,
    filled_edition,
    publish,
    report,
    statement,
    words,
)
from tests.support.reviewing import rule

pytestmark = pytest.mark.django_db
COPIES = (CurrentEdition, ListedClaim, ListedCorrection, ListedPassage)


def quotes(client, query):
    found = client.get(f"/api/v1/claims?{query}").json()
    assert found["count"] == len(found["results"])
    return [each["quote"] for each in found["results"]]


def test_after_each_kind_of_decision_they_are_what_a_fresh_start_would_make(django_user_model):
    editor, claims = django_user_model.objects.create(), list(filled_edition().claims.all())
    states = []
    for claim, action in zip(claims[2:], ("withdraw", "void", "uphold", "correct"), strict=False):
        rule(claim, action, by=editor, answer="mixed")
        states.append(kept := [list(model.objects.order_by("pk").values()) for model in COPIES])
        for model in COPIES:
            model.objects.all().delete()
        relisting.catch_up()
        assert [list(model.objects.order_by("pk").values()) for model in COPIES] == kept
    assert len(set(map(str, states))) == 4


def test_a_later_report_takes_over_as_current_even_with_no_claims(client):
    subject = filled_edition().report.subject
    assert len(quotes(client, "current=true")) == 10
    publish(report(subject=subject, as_of=date(2025, 6, 1)))
    assert quotes(client, "current=true") == []
    assert client.get("/api/v1/reports?current=true").json()["results"][0]["edition"] == 2
    assert "0 claims to be checked" in words(client.get("/coming-due/"))


@pytest.mark.parametrize(
    "hide",
    [
        lambda: Subject.objects.update(consent_withdrawn_on=date(2025, 3, 1)),
        lambda: Report.objects.update(erased=True),
    ],
)
def test_a_subject_leaves_every_count_though_nothing_was_listed_afresh(client, hide):
    filled_edition()
    hide()
    for route in ("subjects", "reports", "claims", "evidence"):
        assert client.get(f"/api/v1/{route}").json()["count"] == 0
    assert "claims" not in client.get("/sitemap.xml").text


def test_a_subject_that_is_covered_again_is_listed_again(client):
    subject, counts = filled_edition().report.subject, []
    for scope in ("refused", "staff"):
        subject.scope = scope
        subject.save()
        counts.append((ListedClaim.objects.count(), len(quotes(client, ""))))
    assert counts == [(0, 0), (10, 10)]


def test_an_erased_report_does_not_displace_one_that_is_made_afterwards(client):
    subject = filled_edition().report.subject
    Report.objects.update(erased=True)
    earlier = report(subject=subject, as_of=date(2024, 6, 1))
    statement(earlier, "Lines are lovely.", "opinion")
    publish(earlier)
    assert client.get(f"/subjects/{subject.slug}/").context["report"] == earlier
    assert quotes(client, "current=true") == ["Lines are lovely."]


def test_the_next_start_lists_what_a_migration_that_was_killed_left_unlisted(client):
    filled_edition()
    for model in COPIES:
        model.objects.all().delete()
    prepare_database()
    assert len(quotes(client, "current=true")) == 10


def test_search_pages_run_from_current_reports_into_earlier_ones_with_no_gap(client, monkeypatch):
    first = report()
    second = report(subject=first.subject, as_of=date(2025, 6, 1))
    for made, names in ((report("Auk Air"), "a"), (first, "bcdef"), (second, "g")):
        for name in names:
            statement(made, f"Lines are lovely: {name}", "opinion")
        publish(made)
    monkeypatch.setattr("publishing.views.lists.PAGE_SIZE", 3)
    pages = [client.get(f"/search/?q=line&page={n}").context["standings"] for n in (1, 2, 3)]
    assert ["".join(each.claim.quote[-1] for each in page) for page in pages] == ["gaf", "edc", "b"]


def test_a_verdict_that_has_given_way_says_so_in_the_api_and_in_search(client, django_user_model):
    made = report()
    later = checked(made, "We will open the line in 2023.", "true")
    publish(made)
    assert "No longer counts" not in words(client.get("/search/?q=line"))
    page = document("https://example.org/first", published=date(2019, 1, 1))
    first = checked(made, "We will open the line in 2020.", "mixed", document=page, displaces=later)
    publish(made, size=24)

    marks = [(c["verdict"], c["repeat_of"]) for c in client.get("/api/v1/claims").json()["results"]]
    assert marks == [("true", first.public_id), ("mixed", None)]
    assert "No longer counts" in words(client.get("/search/?q=2023"))
    assert "No longer counts" not in words(client.get("/search/?q=2020"))

    rule(first, "withdraw", by=django_user_model.objects.create())
    assert client.get(f"/api/v1/claims/{later.public_id}").json()["repeat_of"] is None
