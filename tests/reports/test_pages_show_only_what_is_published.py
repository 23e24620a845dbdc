from datetime import date

import pytest

from reports.models import Report
from subjects.models import Subject
from tests.support.published import (
    addresses,
    checked,
    filled_edition,
    publish,
    report,
    statement,
    words,
)

pytestmark = pytest.mark.usefixtures("live")  # a name with no report is looked up


@pytest.mark.parametrize(
    "change",
    [{"scope": "refused"}, {"scope": "consent"}, {"consent_withdrawn_on": date(2025, 3, 1)}],
)
def test_a_subject_that_is_out_of_scope_vanishes_from_every_page(client, change):
    pages = addresses(filled_edition())
    assert {client.get(page).status_code for page in pages} == {200}
    Subject.objects.update(**change)
    assert {client.get(page).status_code for page in pages} == {404}
    assert "Tern Rail" not in client.get("/").text + client.get("/?q=tern").text


def test_a_report_in_the_making_is_not_shown(client):
    claim = checked(report(), "We will open it in 2022.", "false")
    assert client.get(f"/claims/{claim.public_id}/").status_code == 404
    assert client.get("/subjects/tern-rail/").status_code == 404
    assert "Tern Rail" not in client.get("/?q=tern").text


def test_a_repeat_found_since_the_edition_is_not_shown(client):
    tern = report()
    claim = checked(tern, "We will open it in 2022.", "true")
    publish(tern)
    statement(tern, "It opens next year.", "repeat", repeat_of=claim)
    assert "next year" not in words(client.get(f"/claims/{claim.public_id}/"))


def test_a_private_analysis_is_never_shown(client):
    edition = publish(report())
    analysis = Report.objects.create(private=True, name="Tern Rail", as_of=date(2025, 3, 1), size=1)
    claim = checked(analysis, "We will sell the depot in 2022.", "false")
    assert client.get(f"/claims/{claim.public_id}/").status_code == 404
    assert not any("depot" in client.get(page).text for page in ["/", *addresses(edition)])
