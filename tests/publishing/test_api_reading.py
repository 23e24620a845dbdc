import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from method.answers import Verdict
from method.statements import Status
from reports.version import current_version
from subjects.models import Subject
from tests.support.published import checked, fill, publish, report, statement, words
from tests.support.reviewing import rule

LISTS = ("subjects", "reports", "claims", "evidence", "corrections")

pytestmark = pytest.mark.django_db


@pytest.fixture
def get(client):
    return lambda route, **query: client.get(f"/api/v1/{route}", query).json()


@pytest.fixture
def everything(client):
    """All that a reader can get about Tern Rail, as one text."""

    def read():
        routes = [f"/api/v1/{name}?limit=100" for name in LISTS]
        for number in (1, 2, 3):
            routes.append(f"/api/v1/reports/tern-rail/{number}")
            routes.append(f"/subjects/tern-rail/editions/{number}/claims.csv")
        return " ".join(client.get(route).text for route in routes)

    return read


def test_a_subject_leads_to_its_report_and_that_to_its_claims_and_evidence(client, get):
    publish(fill(report(subject=Subject.objects.create(name="Tern Rail", fictional=True))))
    [subject] = get("subjects", q="tren rail")["results"]
    assert subject == get("subjects/tern-rail")
    full = client.get(subject["report"]["json_url"]).json()
    assert [full["scores"]["promise"][name] for name in ("score", "low", "high")] == [60, 40, 79]
    assert full["scores"]["promise"]["silence"]["count"] == 1
    claim = full["claims"][0]
    assert claim == get(f"claims/{claim['id']}") == get("claims", q='"line 1"')["results"][0]
    [passage] = get("evidence", claim=claim["id"])["results"]
    assert (claim["verdict"], passage["stance"], passage["number"]) == ("true", "confirms", 1)
    for each in (subject["report"], full, claim, passage):
        assert each["fictional"]
        assert (
            each["notice"]
            == "A fictional subject. Machine-generated and unreviewed (local engine)."
        )
    assert "It has been a busy year" not in str(full)
    assert get("method")["version"] == current_version()


def test_pages_cover_each_row_once_and_filters_agree_with_the_rows(
    client, get, settings, admin_user
):
    settings.RELIABILITY_HELD_ENGINES = ["local"]
    made = fill(report())
    statement(made, "We are the fastest.", "unverified_quote")
    publish(made)
    rule(made.claims.first(), "void", by=admin_user)
    rows, address = [], "/api/v1/claims?limit=4&subject=tern-rail"
    while address:
        page = client.get(address).json()
        rows, address = rows + page["results"], page["next"]
    assert len({row["id"] for row in rows}) == len(rows) == page["count"] == 11
    assert [row["verified"] for row in rows].count(False) == 1
    filters = {"status": Status, "verdict": Verdict, "held": (True, False), "kind": ["factual"]}
    for name, values in filters.items():
        for value in values:
            found = get("claims", **{name: value})
            assert found["results"] == [row for row in rows if row[name] == value]
            assert found["count"] == len(found["results"])
    assert get("claims", due_from="2023-01-01", due_to="2040-12-31", current=True)["count"] == 1
    assert [each["edition"] for each in get("reports", current=False)["results"]] == [1]
    assert get("reports", cause="review")["results"][0]["changed"] == rows[0]["id"]


def test_a_held_verdict_shows_nowhere_until_it_is_upheld(get, everything, settings, admin_user):
    settings.RELIABILITY_HELD_ENGINES = ["local"]
    made, against = report(), [{"stance": "contradicts"}]
    claim = checked(made, "We will open it.", "false", evidence=against, reasoning="Never built.")
    publish(made)
    [shown] = get("claims", held=True)["results"]
    assert (shown["verdict"], shown["votes"], shown["label"]) == (None, [], "Held for review")
    assert get("claims", verdict="false")["count"] == 0
    assert get("evidence", stance="contradicts")["count"] == 0
    signs = ("Never built", "contradicts", "Resolved false")
    assert not any(sign in everything() for sign in signs)
    rule(claim, "uphold", by=admin_user)
    assert all(sign in everything() for sign in signs)
    assert get("claims", verdict="false")["count"] == 1
    assert "upheld by staff" in get(f"claims/{claim.public_id}")["notice"]


def test_a_withdrawn_claim_leaves_even_earlier_editions(client, get, everything, admin_user):
    made = report()
    claim = checked(made, "We will dig a tunnel.", "false", evidence=[{"quote": "No tunnel."}])
    publish(made)
    rule(claim, "correct", answer="mixed", by=admin_user, reason="Half a tunnel was dug.")
    [correction] = get("corrections")["results"]
    assert (correction["verdict_before"], correction["verdict_after"]) == ("false", "mixed")
    assert get("reports/tern-rail/1")["claims"][0]["outdated"]
    rule(claim, "withdraw", by=admin_user)
    assert "tunnel" not in everything()
    assert [each["action"] for each in get("corrections")["results"]] == ["withdraw"]
    assert get("claims", q="tunnel")["count"] == get("evidence")["count"] == 0
    assert client.get(f"/api/v1/claims/{claim.public_id}").status_code == 410


def test_what_is_unpublished_or_no_longer_covered_is_not_there(client, get, admin_user):
    gone = report()
    hidden = [checked(gone, "We will go.", "true"), checked(report("Gull Bus"), "We will.", "true")]
    publish(gone)
    rule(hidden[0], "correct", answer="mixed", by=admin_user)
    Subject.objects.filter(slug="tern-rail").update(consent_withdrawn_on=timezone.localdate())
    assert [get(name)["count"] for name in LISTS] == [0] * len(LISTS)
    routes = ["subjects/tern-rail", "subjects/gull-bus", "reports/tern-rail/1"]
    for route in [*routes, *(f"claims/{claim.public_id}" for claim in hidden)]:
        assert client.get(f"/api/v1/{route}").status_code == 404


def test_an_etag_holds_until_a_hold_or_a_correction(client, settings, admin_user):
    made = report()
    claim = checked(made, "We will open it.", "false")
    publish(made)
    address = f"/api/v1/claims/{claim.public_id}"
    first = client.get(address)
    same = client.get(address, headers={"If-None-Match": first["ETag"]})
    assert (same.status_code, same["Access-Control-Allow-Origin"]) == (304, "*")
    assert same["Cache-Control"] == "no-cache"
    assert client.head(address)["ETag"] == first["ETag"]
    assert "If-None-Match" in client.options(address)["Access-Control-Allow-Headers"]
    settings.RELIABILITY_HELD_ENGINES = ["local"]
    held = client.get(address, headers={"If-None-Match": first["ETag"]})
    assert held.json()["held"]
    rule(claim, "correct", answer="true", by=admin_user)
    assert client.get(address, headers={"If-None-Match": held["ETag"]}).json()["verdict"] == "true"


@pytest.mark.parametrize(
    ("method", "route", "status", "cause"),
    [
        ("get", "nothing", 404, "Nothing is published"),
        ("get", "claims/%00", 404, "Nothing is published"),
        ("get", "reports/tern-rail/99999999999999999999", 404, "Nothing is published"),
        ("delete", "claims", 405, "Use GET"),
        ("post", "docs", 405, "Use GET"),
        ("get", "requests", 405, "Use POST"),
        ("get", "claims?limit=101", 400, "limit: Input should be less than or equal to 100"),
        ("get", "claims?verdit=true", 400, "no parameter 'verdit'"),
        ("get", "claims?kind=promise&kind=factual", 400, "kind only once"),
        ("get", "claims?due_to=2024", 400, "due_to: Write the day as YYYY-MM-DD."),
        ("get", "claims?q=" + "x" * 201, 400, "at most 200 characters"),
    ],
)
def test_every_error_has_one_shape_and_names_its_cause(client, method, route, status, cause):
    response = getattr(client, method)(f"/api/v1/{route}")
    assert (response.status_code, list(response.json())) == (status, ["error"])
    assert cause in response.json()["error"]


def test_a_slash_at_the_end_is_forgiven(client):
    assert client.get("/api/v1/claims/?limit=1")["Location"] == "/api/v1/claims?limit=1"


def test_the_queries_do_not_grow_with_the_rows(everything, admin_user):
    counts = []
    for name in ("Tern Rail", "Gull Bus"):
        made = fill(report(name))
        publish(made)
        rule(made.claims.first(), "correct", answer="mixed", by=admin_user)
        everything()  # a calibration is fitted only once
        with CaptureQueriesContext(connection) as queries:
            everything()
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_docs_page_has_every_route_and_loads_nothing_from_elsewhere(client, get):
    page = client.get("/api/v1/", follow=True)
    assert all(path in words(page) for path in get("openapi.json")["paths"])
    assert "At most 100." in words(page)
    assert "<script" not in page.text
    assert set(re.findall(r'(?:href|src)="(?:https?:)?//([^/]+)', page.text)) <= {"testserver"}
