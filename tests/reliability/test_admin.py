import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from companies.models import Match
from intake.models import ReportRequest
from publishing.models import ApiClient
from quality.models import DriftAlert, Evaluation, Partner
from records.models import Source
from responses.models import Removal
from subjects.models import Subject
from tests.support.everything import start_with_everything, store_one_of_everything

OURS = [
    model
    for model in apps.get_models()
    if not model._meta.app_config.name.startswith("django.")
    and not hasattr(model, "instance_type")  # a history table, shown on its own model's page
    and not model._meta.proxy  # which has screens and tests of its own
]
WRITTEN_BY_THE_PIPELINE = [
    model
    for model in OURS
    if model not in (Subject, ReportRequest, Removal, Evaluation, Partner, ApiClient, Source)
    and model not in (Match, DriftAlert)
]


def address(model, view, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


@pytest.fixture(autouse=True)
def _rows(db):
    start_with_everything()


def test_every_model_of_ours_is_registered():
    assert Subject in OURS
    assert [model for model in OURS if not admin.site.is_registered(model)] == []


@pytest.mark.parametrize("model", OURS)
def test_every_list_search_and_row_opens_and_so_do_their_links(admin_client, model):
    row = address(model, "change", model.objects.first().pk)
    for page in (address(model, "changelist"), address(model, "changelist") + "?q=tern", row):
        response = admin_client.get(page)
        assert response.status_code == 200
    links = re.findall(
        r'href="(/admin/\w+/\w+/[?\d][^"]*|/subjects/[^"]*|/claims/[^"]*)"', response.text
    )
    assert {admin_client.get(link).status_code for link in links} == {200}


def test_a_row_links_to_just_the_rows_that_refer_to_it(admin_client, admin_user):
    store_one_of_everything("Other Line", admin_user)
    page = admin_client.get(address(Subject, "change", Subject.objects.first().pk)).text
    link = re.search(r'href="([^"]+)">10 claims<', page)[1]
    assert admin_client.get(link).context["cl"].result_count == 10


def test_more_rows_take_no_more_queries(admin_client, admin_user):
    def queries(model):
        with CaptureQueriesContext(connection) as captured:
            admin_client.get(address(model, "changelist"))
        return len(captured)

    before = {model: queries(model) for model in OURS}
    store_one_of_everything("Other Line", admin_user)
    assert {model: queries(model) for model in OURS} == before


@pytest.mark.parametrize("model", WRITTEN_BY_THE_PIPELINE)
def test_not_even_a_superuser_can_add_change_or_delete_what_the_pipeline_wrote(admin_client, model):
    before = list(model.objects.values())
    pk = before[0]["id"]
    for page in (address(model, "add"), address(model, "change", pk), address(model, "delete", pk)):
        assert admin_client.post(page, {"post": "yes", "quote": "Changed."}).status_code == 403
    in_bulk = {"action": "delete_selected", "_selected_action": pk, "post": "yes"}
    admin_client.post(address(model, "changelist"), in_bulk)
    assert list(model.objects.values()) == before


def test_staff_edit_a_subject_line_by_line_and_the_history_records_who(admin_client, admin_user):
    subject = Subject.objects.get()
    typed = {
        "name": "Tern Railways",
        "aliases": "Tern\r\n\r\n TR ",
        "domains": "https://WWW.Tern.example/news",
        "scope": "staff",
    }
    assert admin_client.post(address(Subject, "change", subject.pk), typed).status_code == 302
    subject.refresh_from_db()
    assert (subject.aliases, subject.domains) == (["Tern", "TR"], ["tern.example"])
    assert subject.slug == "tern-rail"
    assert subject.history.latest().history_user == admin_user
    assert "Tern Railways" in admin_client.get(address(Subject, "history", subject.pk)).text
    earlier = address(Subject, "simple_history", subject.pk, subject.history.earliest().pk)
    assert admin_client.get(earlier).status_code == 200


def test_a_bad_domain_gets_its_message_and_the_form_keeps_what_was_typed(admin_client):
    typed = {"name": "Zinc Works", "domains": "zinc.example\nnot a domain", "scope": "staff"}
    page = admin_client.post(address(Subject, "add"), typed).text
    assert "is not a domain" in page
    assert typed["domains"] in page
