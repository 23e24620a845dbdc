import os

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, given, settings, strategies
from schemathesis import GenerationMode

from intake.asking import ask_by_name
from publishing.models import ApiClient
from tests.support.published import fill, publish, report
from tests.support.reviewing import rule
from tests.support.wikidata import organisation, serve_wikidata

EXAMPLES = int(os.environ.get("TEST_API_EXAMPLES", "5"))


@pytest.fixture
def site(live, settings, admin_user):
    """Held, corrected and withdrawn claims; a token; and real values for the paths."""
    settings.RELIABILITY_HELD_ENGINES = ["local"]
    serve_wikidata(live, [organisation("Q1", "Gull Bus", "https://gull.example")])
    made = fill(report())
    publish(made)
    first, second, *_ = made.claims.all()
    rule(first, "correct", answer="mixed", by=admin_user)
    rule(second, "withdraw", by=admin_user)
    holder = ApiClient(name="Desk")
    token = holder.new_token()
    holder.save()
    known = {
        "/api/v1/subjects/{slug}": {"slug": "tern-rail"},
        "/api/v1/reports/{slug}/{edition}": {"slug": "tern-rail", "edition": 1},
        "/api/v1/claims/{id}": {"id": first.public_id},
        "/api/v1/requests/{id}": {"id": ask_by_name(name="Auk Air", address="").token},
    }
    for signal in (request_started, request_finished):  # or the test's transaction would end
        signal.disconnect(close_old_connections)
    yield {"Authorization": f"Bearer {token}"}, known
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.slow
def test_no_request_gives_a_server_error_or_breaches_the_schema(site):
    headers, known = site
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    for path, real in known.items():
        assert schema[path]["GET"].Case(path_parameters=real).call_and_validate().status_code == 200

    @settings(
        max_examples=EXAMPLES, derandomize=True, deadline=None, suppress_health_check=HealthCheck
    )
    @given(data=strategies.data())
    def try_it(cases, data):
        data.draw(cases).call_and_validate(headers=headers)

    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) > len(known)
    for operation in operations:
        try_it(strategies.one_of([operation.as_strategy(mode) for mode in GenerationMode]))
