import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.published import addresses, checked, draw, publish, report, statement

pytestmark = pytest.mark.django_db


def queries(client, size):
    made = report(f"Line {size}", size=size)
    draw(made, 3 * size)
    for number in range(size):
        claim = checked(made, f"We will open {number}.", "true", evidence=[{}] * size)
        checked(made, f"We will close {number}.")
        statement(made, f"Again, {number}.", "repeat", repeat_of=made.claims.first())
    first = f"/claims/{made.claims.first().public_id}/"
    pages = ["/", "/?q=line", *addresses(publish(made))[:4], first, f"/claims/{claim.public_id}/"]
    pages += ["/search/?q=open", "/feed.atom", "/corrections/", "/sitemap.xml"]
    pages += [f"/api/v1/{route}" for route in ("subjects", "reports", "claims", "evidence")]
    counts = []
    for page in pages:
        with CaptureQueriesContext(connection) as captured:
            assert client.get(page).status_code == 200
        assert not any(' "claims_document"."text"' in query["sql"] for query in captured)
        counts.append(len(captured))
    return counts


def test_more_claims_and_reports_take_no_more_queries_and_no_page_text_is_loaded(client):
    assert queries(client, 2) == queries(client, 9)
