"""The routes come from the URL configuration, so a new one is tried without being listed."""

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from claims.models import Claim
from publishing.api.urls import api
from publishing.models import ApiClient
from quality.models import Partner
from tests.support.everything import start_with_everything
from tests.support.routes import VALUE, routes

pytestmark = pytest.mark.django_db
EVERY = [address for address, _ in routes()]
STAFF = [each for each in EVERY if each.startswith("/admin/") and each != "/admin/login/"]
PUBLIC = [each for each in EVERY if not each.startswith("/admin/")]
TOKENS = {"/api/v1/requests": ApiClient, "/api/methodology/calibration/labels": Partner}


def of_a_real_row(address):
    """With no row there, a page that forgot its check would still turn everyone away."""
    try:
        model = apps.get_model(*address.split("/")[2:4])
    except (LookupError, ValueError):
        return address.replace(VALUE, "1")
    if issubclass(model, Claim) and model._meta.proxy:
        return address.replace(VALUE, Claim.objects.first().public_id)
    row = model._default_manager.first()
    earlier = row.history.first() if hasattr(row, "history") else None
    return address.replace(VALUE, "{}").format(*(it.pk if it else 1 for it in (row, earlier)))


@pytest.mark.parametrize(
    "who", [None, {"is_superuser": True}, {"is_superuser": True, "is_staff": True}]
)
def test_staff_routes_turn_away_visitors_other_users_and_former_staff(client, who):
    if who:
        client.force_login(User.objects.create_user("other", **who))
        User.objects.filter(is_staff=True).update(is_active=False)
    assert len(STAFF) > 200
    for address in (each.replace(VALUE, "1") for each in STAFF):
        for response in (client.get(address), client.post(address)):
            led_to = response.headers.get("Location", "").partition("?")[0]
            assert (response.status_code, led_to) in [(302, "/admin/login/"), (302, "/admin/")]


@pytest.mark.slow
def test_staff_with_no_permission_can_see_and_change_nothing_but_their_password(client):
    start_with_everything()
    client.force_login(User.objects.create_user("new", is_staff=True))
    addresses = set(map(of_a_real_row, STAFF)) - {"/admin/logout/"}
    form = {"post": "yes", "action": "delete_selected", "_selected_action": 1}
    opened = set()
    for address in addresses:
        with CaptureQueriesContext(connection) as queries:
            answers = [client.get(address), client.post(address, form)]
        assert not [q for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
        opened |= {address for answer in answers if answer.status_code == 200}
    own = {"/admin/", "/admin/jsi18n/", "/admin/password_change/", "/admin/password_change/done/"}
    assert opened == own


def test_no_staff_view_is_outside_the_admin():
    outside = [view for address, view in routes() if not address.startswith("/admin/")]
    assert not [view for view in outside if {"admin_site", "login_url"} & vars(view).keys()]


def test_outside_the_forms_only_the_token_routes_take_a_write():
    client, answers = Client(enforce_csrf_checks=True), {}
    for address in PUBLIC:
        for method in ("POST", "PUT", "PATCH", "DELETE"):
            status = client.generic(method, address.replace(VALUE, "111"), "{}").status_code
            if status not in (403, 404, 405):
                answers[method, address] = status
    assert answers == {("POST", address): 401 for address in TOKENS}
    paths = api.get_openapi_schema()["paths"]
    guarded = [(how, path) for path in paths for how, it in paths[path].items() if "security" in it]
    assert {(how.upper(), path) for how, path in guarded} <= answers.keys()


@pytest.mark.parametrize(("address", "kind"), TOKENS.items())
def test_a_token_route_takes_only_an_active_token_of_its_own_kind(admin_client, address, kind):
    def token_of(holder):
        token = holder.new_token()
        holder.save()
        return token

    def status(given, query=""):
        headers = {"Authorization": given} if given else {}
        sent = admin_client.post(address + query, "{}", "application/json", headers=headers)
        return sent.status_code

    good = token_of(holder := kind(name="Desk"))
    others = [token_of(each(name="Other")) for each in TOKENS.values() if each is not kind]
    others += [token_of(kind(name="Former", is_active=False)), holder.token_hash, good[:-1], ""]
    refused = [None, good, f"Basic {good}", *(f"Bearer {token}" for token in others)]
    assert {*map(status, refused), status(None, f"?token={good}")} == {401}
    assert status(f"Bearer {good}") == 400  # let in, to be told that the body is empty


def test_a_private_address_opens_with_nothing_but_its_token(client):
    start_with_everything()
    private = ("/analyse/", "/replies/", "/requests/", "/api/v1/requests/")
    addresses = [each for each in PUBLIC if each.startswith(private) and VALUE in each]
    assert len(addresses) >= 6
    for address in addresses:
        for guess in ("1", "None", "0" * 32):
            assert client.get(address.replace(VALUE, guess)).status_code == 404
