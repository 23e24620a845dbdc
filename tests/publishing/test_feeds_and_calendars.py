from datetime import date
from html import unescape

import feedparser
import icalendar
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from claims.models import Claim
from reports.models.edition import Cause
from reports.steps.score import publish_again
from tests.support.published import checked, fill, publish, report, statement, words
from tests.support.reviewing import rule

pytestmark = pytest.mark.django_db

AWKWARD = "We will build 40 km; a depot, <b>&</b> a \\ ramp\x0b\uffff " + "é铁😀" * 40


def entries(client, address):
    feed = feedparser.parse(client.get(address).content)
    assert (feed.bozo, feed.version) == (False, "atom10")
    return feed.entries


def events(client, address):
    return icalendar.Calendar.from_ical(client.get(address).content).walk("VEVENT")


def test_each_edition_says_what_changed_and_keeps_its_id(client, admin_user):
    made = fill(report())
    publish(made)
    [first] = entries(client, "/feed.atom")
    assert first.title == "Tern Rail: edition 1, a new sample"
    assert first.link == "http://testserver/subjects/tern-rail/editions/1/"
    assert "Promises: 60, likely between 40 and 79" in first.summary

    rule(made.claims.get(quote__contains="line 6"), "correct", answer="true", by=admin_user)
    publish_again(made, made.claims.get(quote__contains="line 5"), Cause.FOLLOW_UP)
    rule(made.claims.get(quote__contains="line 5"), "correct", answer="mixed", by=admin_user)

    _, followed, reviewed, again = entries(client, "/subjects/tern-rail/feed.atom")
    assert again.id == first.id
    assert "Staff reviewed “We will open line 6 in 2022.” Resolved true." in reviewed.summary
    assert "Promises: 70," in reviewed.summary
    assert "In edition 1: 60, likely" in reviewed.summary
    assert "We followed up “We will open line 5 in 2022.” It has since been" in followed.summary
    assert "In edition" not in followed.summary
    correction = entries(client, "/corrections/feed.atom")[1]
    assert "from “Resolved false, not on time” to “Resolved true”" in correction.summary
    assert "The record shows it." in correction.summary


def test_awkward_text_stays_text_in_a_feed(client, admin_user):
    made = report("Tern & <Rail>")
    claim = checked(made, AWKWARD, "false")
    publish(made)
    rule(claim, "correct", answer="true", reason="See \x01]]> <script>", by=admin_user)
    [entry] = entries(client, "/corrections/feed.atom")
    assert entry.title == "Tern & <Rail>: verdict corrected"
    assert "<b>" not in entry.summary
    assert "a depot, <b>&</b>" in unescape(entry.summary)
    assert len(entries(client, "/feed.atom")) == 2


def test_the_calendar_holds_whole_days_and_survives_awkward_text(client):
    made = report()
    claim = statement(made, AWKWARD, "not_yet_due", due=date(9999, 12, 31))
    publish(made)
    raw = client.get("/coming-due.ics").content
    assert all(len(line) <= 75 and line.decode() for line in raw.split(b"\r\n")[:-1])
    [event] = events(client, "/subjects/tern-rail/coming-due.ics")
    assert event["DTSTART"].dt == date(9999, 12, 31)
    assert event["UID"] == f"reliability-claim-{claim.public_id}"
    assert AWKWARD.replace("\x0b", " ") in event["DESCRIPTION"]


def test_coming_due_lists_what_current_editions_still_await_the_soonest_first(client):
    old = report(as_of=date(2024, 1, 1))
    statement(old, "We will paint it.", "not_yet_due", due=date(2090, 1, 1))
    publish(old)
    made, other = report(subject=old.subject), report("Auk Air")
    statement(made, "We will dig.", "not_yet_due", due=date(2091, 1, 1))
    statement(made, "We will sow.", "pending", due=date(2025, 3, 1))
    statement(made, "We will reap.", "pending", due=date(2020, 3, 1))
    checked(made, "We will mow.", "true", due=date(2025, 3, 1))
    statement(other, "We will fly.", "not_yet_due", due=date(2090, 6, 1))
    publish(made), publish(other)

    listed = client.get("/coming-due/")
    quotes = [standing.claim.quote for standing in listed.context["standings"]]
    assert quotes == ["We will sow.", "We will fly.", "We will dig."]
    assert words(listed).count("The date has passed") == 1
    assert "We will dig" not in words(client.get("/coming-due/?subject=+Auk-Air"))
    assert "Choose the subject" in words(client.get("/coming-due/?subject=nobody"))
    assert "There is a problem" in words(client.get("/coming-due/?subject=%00"))
    assert len(events(client, "/coming-due.ics")) == 3
    assert len(events(client, "/subjects/auk-air/coming-due.ics")) == 1


@pytest.mark.parametrize("address", ["/feed.atom", "/coming-due.ics", "/sitemap.xml"])
def test_a_reader_that_is_up_to_date_is_told_so(client, address):
    known = {"If-None-Match": client.get(address)["ETag"]}
    assert client.get(address, headers=known).status_code == 304
    made = report()
    statement(made, "We will dig.", "not_yet_due", due=date(2091, 1, 1))
    publish(made)
    assert client.get(address, headers=known).status_code == 200


def test_queries_do_not_grow_with_the_record(client, admin_user):
    addresses = ["/feed.atom", "/corrections/feed.atom", "/coming-due.ics", "/coming-due/"]
    addresses += ["/search/?q=will", "/sitemap.xml", "/sitemap-claims-1.xml"]
    counts = []
    for name in ("Tern Rail", "Auk Air"):
        made = report(name)
        checked(made, "We will mow.", "false")
        statement(made, "We will dig.", "not_yet_due", due=date(2091, 1, 1))
        publish(made)
        rule(Claim.objects.filter(status="checked").last(), "correct", answer="true", by=admin_user)
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(address).status_code for address in addresses} == {200}
        counts.append(len(queries))
    assert counts[0] == counts[1]
