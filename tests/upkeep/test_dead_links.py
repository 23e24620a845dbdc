from datetime import date

import pytest

from claims.models import Watch
from reports.models import Job, Link
from reports.output import edition_json
from subjects.models import Subject
from tests.support.internet import Reply
from tests.support.network import LoopbackNetwork
from tests.support.published import checked, document, publish, report, statement, words
from tests.support.reviewing import rule
from upkeep.figures import health
from upkeep.probing import Seen, probe

SOURCE, NEWS = "https://example.org/tern/plans", "https://example.net/news"
GONE, FINE = Reply("", 404), Reply("<p>Still here.</p>")


def published(**fields):
    made = report(**fields)
    claim = checked(made, "We will open the line in 2022.", "true")
    edition = publish(made)
    Watch.objects.update(fetch_on=None)
    return edition, claim


def dead_links(edition):
    (claim,) = edition_json(edition)["claims"]
    return claim["dead_link"], claim["evidence"][0]["dead_link"]


def moved(to):
    return Reply("", 302, {"Location": to})


@pytest.mark.parametrize(
    ("replies", "seen", "methods"),
    [
        ([FINE], Seen.THERE, "HEAD"),
        ([Reply("", 405), FINE], Seen.THERE, "HEAD GET"),
        ([GONE, FINE], Seen.THERE, "HEAD GET"),
        ([Reply("", 500), Reply("", 410)], Seen.MISSING, "HEAD GET"),
        ([moved("/")], Seen.MISSING, "HEAD GET"),
        ([moved("/?next=%2Fnews")], Seen.UNKNOWN, "HEAD GET"),
        ([moved("/login")], Seen.UNKNOWN, "HEAD GET"),
        ([GONE, Reply("", 403)], Seen.UNKNOWN, "HEAD GET"),
        ([Reply("", 503)], Seen.UNKNOWN, "HEAD GET"),
        ([Reply("", 429)], Seen.UNKNOWN, "HEAD"),
    ],
)
def test_a_probe_believes_only_the_success_of_head(internet, fetcher, replies, seen, methods):
    internet.serve(NEWS, *replies)
    internet.serve("https://example.net/", FINE)
    internet.serve("https://example.net/?next=%2Fnews", FINE)
    assert probe(fetcher, NEWS) is seen
    assert [request.method for request in internet.asked(NEWS)] == methods.split()


def test_a_probe_obeys_robots_txt(internet, fetcher):
    internet.serve("https://example.net/robots.txt", Reply("User-agent: *\nDisallow: /"))
    assert probe(fetcher, NEWS) is Seen.UNKNOWN
    assert not internet.asked(NEWS)


def test_a_link_dies_on_the_second_night_outlasts_an_outage_and_comes_back(night, live, client):
    edition, claim = published()
    night(1)
    night(1)
    assert dead_links(edition) == (None, None)
    assert len(live.asked(NEWS)) == 2
    assert health()["links"]["missing_once"] == 2
    night(2)
    live.serve(NEWS, Reply("", 503))
    night(3)
    dead = {"since": "2030-01-01", "archived_url": None, "copy_sought_on": None}
    assert dead_links(edition) == (dead, dead)
    answer = client.get(f"/api/v1/claims/{claim.public_id}").json()
    assert (answer["dead_link"], answer["evidence"][0]["dead_link"]) == (dead, dead)
    assert (answer["source_check"]["state"], answer["verdict"]) == ("gone", "true")
    page = words(client.get(f"/claims/{claim.public_id}/"))
    assert (page.count("no longer at its address"), page.count("Dead link")) == (1, 1)
    assert "The line opened on Monday." in page
    assert page.count("not been able to look for an archived copy") == 2
    live.serve(NEWS, FINE)
    live.serve(SOURCE, FINE)
    night(4)
    assert dead_links(edition) == (None, None)
    assert "archived copy" not in (page := words(client.get(f"/claims/{claim.public_id}/")))
    assert "no longer at its address" not in page


def test_a_dead_link_has_an_archived_copy_or_says_that_there_is_none(night, live, settings, client):
    edition, claim = published()
    night(1)
    settings.RELIABILITY_WAYBACK_URL = "https://web.archive.org"
    taken = {"Memento-Datetime": "Tue, 01 Jun 2021 00:00:00 GMT"}
    copy = f"https://web.archive.org/web/20210601000000id_/{NEWS}"
    live.serve(copy, Reply("<p>News</p>", headers=taken))
    live.serve("https://web.archive.org/web/*", lambda r: moved(copy) if NEWS in r.path else GONE)
    night(2)
    source, evidence = dead_links(edition)
    assert (source["archived_url"], source["copy_sought_on"]) == (None, "2030-01-02")
    assert evidence["archived_url"] == copy.replace("id_", "")
    page = client.get(f"/claims/{claim.public_id}/")
    assert f'href="{evidence["archived_url"]}"' in page.text
    assert "had no usable copy when we asked on 2 January 2030" in words(page)
    counts = health()["links"]
    assert (counts["cited"], counts["dead"], counts["dead_with_copy"]) == (2, 2, 1)


@pytest.mark.parametrize(
    ("lost", "dead"), [(["example.net"], 1), (["example.net", "example.org"], 0)]
)
def test_a_lost_host_is_dead_unless_every_host_seems_lost(night, live, monkeypatch, lost, dead):
    published()
    live.serve(SOURCE, FINE)
    resolve = LoopbackNetwork.resolve
    monkeypatch.setattr(
        LoopbackNetwork,
        "resolve",
        lambda n, host, **k: [] if host in lost else resolve(n, host, **k),
    )
    night(1)
    night(2)
    assert Link.objects.filter(is_dead=True).count() == dead


def test_a_source_found_missing_when_read_again_is_gone_only_after_the_next_night(night, settings):
    edition, _ = published()
    Watch.objects.update(fetch_on=date(2030, 1, 1))
    settings.RELIABILITY_PROBES = False
    night(1)
    assert Watch.objects.get().source == ""
    settings.RELIABILITY_PROBES = True
    night(2)
    assert Watch.objects.get().source == "gone"
    assert dead_links(edition)[0]["since"] == "2030-01-01"


def test_each_night_takes_its_share_of_those_that_have_waited_longest(night, live, settings):
    settings.RELIABILITY_LINKS_A_NIGHT, made = 12, report()
    for n in range(15):
        statement(
            made, f"Trains are {n}.", "opinion", document=document(f"https://example.org/{n}")
        )
    publish(made)
    Watch.objects.update(fetch_on=None)
    live.serve("https://example.org/*", FINE)
    night(1)
    night(2)
    asked = [int(request.path[1:]) for request in live.requests if request.method == "HEAD"]
    assert asked == [*range(15), *range(9)]
    assert Job.objects.filter(stage="links").count() == 1


def test_fiction_archives_and_what_is_not_shown_are_never_fetched(night, live, admin_user):
    published(subject=Subject.objects.create(name="Made Up", fictional=True))
    published(name="Archived", archive_path="/an/archive")
    published(name="Refused")
    Subject.objects.filter(name="Refused").update(scope="refused")
    checked(report("Unpublished"), "We will open the line.", "true")
    rule(published(name="Withdrawn")[1], "withdraw", by=admin_user)
    night(1)
    assert Job.objects.get(stage="links").state == "done"
    assert live.requests == []
