import pytest
from django.contrib.auth.models import Group
from django.test import Client
from django.urls import reverse

from claims.models import Claim
from tests.support.reports import published_sample
from tests.support.reviewing import REPLY


@pytest.fixture
def edition(stand_in, tmp_path):
    """Promises S0 to S7 get each answer in turn. S2 is false, and S6 splits the panel."""
    return published_sample(tmp_path)


@pytest.fixture
def claim_of(edition):
    return lambda code: Claim.objects.get(quote__regex=rf"{code} ", repeat_of=None)


@pytest.fixture
def claim(claim_of):
    """A promise that the panel found false."""
    return claim_of("S2")


@pytest.fixture
def send(client):
    def post(claim, to="reply", address="192.0.2.1", **fields):
        url = reverse(to, args=[claim.public_id] if claim else [])
        return client.post(url, REPLY | fields, follow=True, REMOTE_ADDR=address)

    return post


@pytest.fixture
def reviewer(db, django_user_model):
    user = django_user_model.objects.create_user("reviewer", password="right", is_staff=True)
    user.groups.add(Group.objects.get(name="Reviewers"))
    return user


@pytest.fixture
def staff(reviewer):
    client = Client()
    client.force_login(reviewer)
    return client


@pytest.fixture
def decide(staff):
    """Sends the review screen's form as a browser would, with these fields changed."""

    def post(claim, action, **fields):
        url = reverse("admin:responses_case_change", args=[claim.public_id])
        form = staff.get(url).context["decision"]
        shown = {field.name: field.value() for field in form if field.value() is not None}
        shown["recheck"] = bool(shown.get("shown_recheck"))
        asked = {"form": "decide", "action": action, "reason": "The record shows it."}
        return staff.post(url, shown | asked | fields)

    return post
