import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client

from reports.models.edition import EditionQuerySet
from tests.support.published import publish, report, words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "address",
    [
        "/nowhere/",
        "/subjects/nobody/",
        "/subjects/tern%00rail/",
        "/subjects/tern-rail/editions/0/",
        "/subjects/tern-rail/editions/2/sample/",
        f"/subjects/tern-rail/editions/{10**30}/statements/",
        "/claims/0123/",
    ],
)
def test_an_unknown_address_gets_the_sites_own_404_page(client, address):
    publish(report())
    response = client.get(address)
    assert response.status_code == 404
    assert "Page not found" in words(response)


@pytest.mark.parametrize(
    ("error", "status", "heading"),
    [(RuntimeError, 500, "Something went wrong"), (PermissionDenied, 403, "not open to you")],
)
def test_a_fault_gets_a_plain_page_that_gives_nothing_away(monkeypatch, error, status, heading):
    def fail(self):
        raise error("inner detail")

    monkeypatch.setattr(EditionQuerySet, "current", fail)
    response = Client(raise_request_exception=False).get("/")
    assert response.status_code == status
    assert heading in words(response)
    assert "inner detail" not in response.text


def test_a_request_that_makes_no_sense_gets_the_400_page(client):
    response = client.get("/", headers={"host": "other.example"})
    assert response.status_code == 400
    assert "could not be read" in words(response)


def test_a_stale_form_says_what_to_do():
    response = Client(enforce_csrf_checks=True).post("/admin/login/")
    assert response.status_code == 403
    assert "reload the page" in words(response)
