from dataclasses import replace
from datetime import date

import pytest

from claims.models import Claim
from reports.output import edition_json
from sources.alterations import rewording_of
from tests.support.archives import own
from tests.support.clock import on_day
from tests.support.internet import Reply
from tests.support.published import words
from tests.support.reports import publish_live
from tests.support.world import World

pytestmark = pytest.mark.django_db(transaction=True)
SAID = "We will light the whole of the towpath at lock L9 by 2090."
REST = "The mill has stood beside the canal for a great many years."
PLANS = own("news/plans", "2019-03-01", SAID, REST)


@pytest.fixture
def edition(live, settings):
    settings.RELIABILITY_WAYBACK_URL = ""
    World(live, [PLANS])
    return publish_live()


def test_with_no_search_service_a_follow_up_finds_the_subjects_new_pages(
    edition, live, monkeypatch
):
    World(live, [PLANS, own("news/l9-lit", "2090-11-01", "The council confirmed lock L9 is lit.")])
    on_day(monkeypatch, date(2091, 1, 1))
    claim = Claim.objects.get(quote=SAID)
    assert claim.verdict.answer == "true"
    assert [mention.move for mention in claim.mentions.all()] == ["made", "delivered"]


def test_a_claim_says_what_became_of_its_source_and_keeps_what_we_stored(
    edition, live, monkeypatch, client
):
    edited = SAID.replace("whole", "start")

    def page_with(*lines):
        return Reply(replace(PLANS, lines=list(lines)).as_bytes())

    for year, reply, state, notice in [
        (2080, page_with("A new opening.", SAID, REST), "unchanged", "it still had these words"),
        (2081, Reply("Busy", 503), "unchanged", "On 1 January 2080 it still had"),
        (2082, Reply("Pay first", 402), "unchanged", "On 1 January 2080 it still had"),
        (2083, page_with(edited, REST), "edited", f"the nearest sentence read: {edited}"),
        (2084, page_with(REST), "removed", "These words are no longer on the source page"),
        (2085, Reply("", 404), "removed", "These words are no longer on the source page"),
        (2086, page_with(SAID), "unchanged", "On 1 January 2086 it still had"),
    ]:
        live.serve(PLANS.url, reply)
        on_day(monkeypatch, date(year, 1, 1))
        claim = edition_json(edition)["claims"][0]
        assert (claim["quote"], claim["source_check"]["state"]) == (SAID, state)
        assert notice in words(client.get(f"/claims/{claim['id']}/"))
    asked = len(live.asked(PLANS.url))
    on_day(monkeypatch, date(2086, 1, 20))
    assert len(live.asked(PLANS.url)) == asked


def test_a_sentence_that_was_always_there_is_not_taken_for_the_edit():
    sibling = SAID.replace("L9", "L8")
    assert rewording_of(SAID, before=f"{SAID} {sibling}", after=sibling) == ""
