from contextlib import closing
from datetime import date

import pytest
from django.db import close_old_connections, connection
from django.middleware.csrf import get_token
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver

from claims.models import Claim, Document
from reliability.page_cache import PUBLIC
from reports.models import Job, Link
from reports.views import report as report_view
from responses.erasing import finding
from responses.erasing.carrying_out import erase
from responses.models import Reply
from subjects.models import Subject
from tests.support.clock import set_day
from tests.support.published import filled_edition
from tests.support.reviewing import rule

pytestmark = pytest.mark.django_db
REPORT = "/subjects/tern-rail/"


@pytest.fixture(autouse=True)
def _cache_on(db, settings):
    settings.RELIABILITY_PAGE_CACHE_BYTES = 2**22
    filled_edition()


@pytest.fixture
def claim():
    return Claim.objects.get(quote="We will open line 1 in 2022.")


def is_kept(client, address, **more):
    """Whether it is answered with no query but that for the database's state."""
    with CaptureQueriesContext(connection) as captured:
        client.get(address, **more)
    return len(captured) == 1


def after_the_view_reads(monkeypatch, do):
    render = report_view.render

    def rendered(request, *arguments):
        response = render(request, *arguments)
        do(request, response)
        return response

    monkeypatch.setattr(report_view, "render", rendered)


def test_a_kept_page_takes_one_query_and_is_the_same_to_the_last_header(client, claim):
    for address in (REPORT, f"/claims/{claim.public_id}/", "/", "/api/v1/claims", "/feed.atom"):
        first = client.get(address)
        assert is_kept(client, address)
        again = client.get(address)
        assert (again.content, dict(again.headers)) == (first.content, dict(first.headers))
        assert again["Cache-Control"] == "no-cache"
        assert "Content-Security-Policy" in again


def _dead_link(claim, user):
    Link.objects.bulk_create(
        Link(document=each, probed_on=date.max, missing_since=date(2025, 3, 1), is_dead=True)
        for each in Document.objects.all()
    )


CHANGES = {
    "correction": lambda claim, user: rule(claim, "correct", by=user, answer="mixed"),
    "withdrawal": lambda claim, user: rule(claim, "withdraw", by=user),
    "erasure": lambda claim, user: erase(lambda: finding.of_words("line 1"), reason="A", by=user),
    "reply": lambda claim, user: Reply.objects.create(kind="reply", claim=claim, text="Not so."),
    "consent": lambda claim, user: Subject.objects.update(consent_withdrawn_on=date(2025, 3, 1)),
    "dead link": _dead_link,
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_at_once_in_every_process(claim, django_user_model, settings, change):
    address, processes = f"/claims/{claim.public_id}/", [Client(), Client()]
    (before,) = {each.get(address).text for each in processes}
    CHANGES[change](claim, django_user_model.objects.create(username="editor"))
    settings.RELIABILITY_PAGE_CACHE_BYTES = 0
    truth = Client().get(address).text
    assert truth != before
    assert {each.get(address).text for each in processes} == {truth}


def test_a_page_that_is_outdated_while_it_is_made_is_not_served_again(client, monkeypatch):
    with monkeypatch.context() as patch:
        after_the_view_reads(patch, lambda *made: Subject.objects.update(name="Auk Rail"))
        assert "Auk Rail" not in client.get(REPORT).text
    assert "Auk Rail" in client.get(REPORT).text


def test_a_new_day_makes_pages_afresh_and_a_new_job_does_not(client, monkeypatch):
    client.get(REPORT)
    Job.objects.create(stage="mail")
    assert is_kept(client, REPORT)
    set_day(monkeypatch, date(2041, 1, 1))
    assert not is_kept(client, REPORT)


@pytest.mark.parametrize(
    "personal",
    [
        lambda request, response: get_token(request),
        lambda request, response: request.user.is_staff,
        lambda request, response: response.set_cookie("seen", "1"),
        lambda request, response: response.headers.setdefault("Vary", "HX-Request"),
        lambda request, response: response.headers.setdefault("Cache-Control", "private"),
        lambda request, response: Job.objects.count(),
    ],
)
def test_a_page_that_could_differ_unseen_is_not_kept(client, monkeypatch, personal):
    after_the_view_reads(monkeypatch, personal)
    client.get(REPORT)
    assert not is_kept(client, REPORT)


def test_nothing_is_kept_from_or_for_someone_signed_in(client, django_user_model):
    client.force_login(django_user_model.objects.create(username="editor"))
    client.get(REPORT)
    client.logout()
    assert not is_kept(client, REPORT)
    client.force_login(django_user_model.objects.get())
    assert not is_kept(client, REPORT)


def test_a_route_that_is_not_listed_is_not_kept_and_every_listed_one_exists(client):
    client.get("/methodology/changes/")
    assert client.get("/methodology/changes/").context is not None
    root = get_resolver()
    api = {f"api:{name}" for name in root.namespace_dict["api"][1].reverse_dict}
    assert {*root.reverse_dict, *api} >= PUBLIC


def test_each_host_scheme_and_query_has_its_own_page(client):
    client.get(REPORT)
    assert "http://localhost/" in client.get(REPORT, headers={"Host": "localhost"}).text
    assert "https://testserver/" in client.get(REPORT, secure=True).text
    assert "open line 1" not in client.get(REPORT + "?kind=factual").text
    assert client.get(REPORT, headers={"Host": "other.example"}).status_code == 400


def test_an_etag_gets_304_until_the_page_itself_differs(client):
    known = {"If-None-Match": "W/" + client.get(REPORT)["ETag"]}
    assert client.get(REPORT, headers=known).status_code == 304
    Subject.objects.create(name="Auk Rail")
    assert client.get(REPORT, headers=known).status_code == 304
    Subject.objects.filter(slug="tern-rail").update(name="Tern Railways")
    assert client.get(REPORT, headers=known).status_code == 200
    known = {"If-None-Match": client.get("/api/v1/claims")["ETag"]}
    answer = client.get("/api/v1/claims", headers=known)
    assert (answer.status_code, answer["Access-Control-Allow-Origin"]) == (304, "*")


def test_a_full_cache_drops_the_page_that_was_read_longest_ago(client, settings):
    settings.RELIABILITY_PAGE_CACHE_BYTES = 30_000
    pages = [f"/sitemap.xml?{number}" for number in range(20)]
    for page in pages:
        client.get(page)
        client.get(pages[0])
    assert [is_kept(client, pages[n]) for n in (0, -1, 1)] == [True, True, False]
    client.get(REPORT)
    assert not is_kept(client, REPORT)  # it alone would take too much of the room


@pytest.mark.postgresql
@pytest.mark.skipif(connection.vendor != "postgresql", reason="It needs PostgreSQL.")
@pytest.mark.django_db(transaction=True)
def test_a_connection_is_kept_between_requests_and_replaced_once_the_server_ends_it(client):
    def served_through():
        close_old_connections()  # as each real request does, and the test client does not
        assert client.get(REPORT).status_code == 200
        return connection.connection.info.backend_pid

    first = served_through()
    assert served_through() == first
    with closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(%s, 5000)", [first])
    assert served_through() != first
