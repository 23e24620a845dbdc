import pytest
from django.urls import reverse

from claims.models import Claim, Document, Verdict
from reports.errors import ReportError
from reports.models import CacheEntry, Report
from reports.output import edition_json
from tests.support import services
from tests.support.archives import DOMAIN, Leaf, own, paper
from tests.support.internet import Reply, json_reply
from tests.support.reports import publish_live
from tests.support.world import TAVILY, World

pytestmark = pytest.mark.django_db(transaction=True)
SHED = "We will open the new weaving shed at site S{} by 2015."
PROMISE = own("news/shed", "2014-03-01", SHED.format(1))
KEPT = paper("trade/1", "2016-06-01", "Inspectors confirmed what the mill said about S1.")


@pytest.fixture(autouse=True)
def _searching(settings):
    settings.RELIABILITY_SEARCH = TAVILY
    settings.RELIABILITY_WAYBACK_URL = ""


def checked():
    return edition_json(publish_live())["claims"][0]


def asked_of_tavily(claim):
    return [
        (s["query"], s["aim"], s["outcome"]) for s in claim["searches"] if s["service"] == "Tavily"
    ]


def test_a_thin_record_is_searched_twice_and_the_claim_shows_every_search(live, client):
    walled = paper("trade/2", "2016-06-01", "More on S1 <b>for subscribers</b>.")
    World(live, [PROMISE, KEPT, walled])
    live.serve(walled.url, Reply("Pay first", 402))
    claim = checked()
    assert claim["verdict"] == "true"
    assert [item["url"] for item in claim["evidence"]] == [KEPT.url]
    assert asked_of_tavily(claim) == [
        ("S1 confirmed", "for", "results"),
        ("S1 refuted", "against", "results"),
        ("S1 follow-up", "for", "results"),
    ]
    page = client.get(reverse("claim", args=[claim["id"]])).text
    for shown in ("S1 refuted", "Against the claim", "nothing found", walled.url, "paywall"):
        assert shown in page


def test_four_independent_origins_need_no_second_round(live):
    papers = [
        Leaf(f"https://paper{n}.example/a", "2016-06-01", [f"Paper {n} confirmed the shed at S1."])
        for n in range(4)
    ]
    World(live, [PROMISE, *papers])
    assert {search["round"] for search in checked()["searches"]} == {1}


def test_finding_nothing_is_unresolvable_and_says_so(live):
    World(live, [PROMISE])
    services.tavily(live, lambda query: [])
    claim = checked()
    assert claim["verdict"] == "unresolvable"
    assert {outcome for *_, outcome in asked_of_tavily(claim)} == {"nothing"}


@pytest.mark.parametrize(
    "fault",
    [Reply("<html>"), json_reply({}, 429, Retry_After="0"), Reply("", 503), json_reply({}, 401)],
    ids=["malformed", "429", "503", "bad key"],
)
def test_a_failed_search_gives_no_verdict_and_stays_on_the_record(live, fault):
    world = World(live, [PROMISE, KEPT])
    services.tavily(live, lambda query: fault if query.startswith("S1") else [])
    with pytest.raises(ReportError, match="Tavily"):
        publish_live()
    assert not Verdict.objects.exists()
    assert services.TAVILY_KEY not in Report.objects.get().trouble

    services.tavily(live, world.find)
    claim = checked()
    assert claim["verdict"] == "true"
    assert asked_of_tavily(claim)[:2] == [
        ("S1 confirmed", "for", "failed"),
        ("S1 confirmed", "for", "results"),
    ]


def test_a_page_that_fails_once_is_tried_again_in_the_second_round(live):
    World(live, [PROMISE, KEPT])
    live.serve(KEPT.url, Reply("Oops", 500), Reply(KEPT.as_bytes()))
    claim = checked()
    assert (claim["verdict"], claim["unread"]) == ("true", [])


def test_a_claim_whose_sources_stay_down_is_left_unchecked_and_the_rest_published(live, client):
    both = own("news/sheds", "2014-03-01", SHED.format(1), SHED.format(2))
    down = paper("trade/2", "2016-06-01", "Inspectors refuted what the mill said about S2.")
    World(live, [both, KEPT, down])
    live.serve(down.url, Reply("Oops", 500))
    kept, left = edition_json(publish_live())["claims"]
    assert (kept["verdict"], left["verdict"], left["status"]) == ("true", None, "pending")
    page = client.get(reverse("claim", args=[left["id"]])).text
    assert "kept failing on our side" in page
    assert "None was found" not in page


def test_with_no_key_an_unread_page_is_found_by_its_address(live, settings, monkeypatch):
    settings.RELIABILITY_SEARCH = {}
    monkeypatch.setattr("reports.steps.survey.OWN_PAGES", 1)
    plan = own("news/our-plans", "2014-03-01", SHED.format(1))
    miss = own("s1", "2017-06-01", "Events have refuted our hopes for S1.")
    World(live, [plan, miss])
    claim = checked()
    assert (claim["verdict"], claim["evidence"][0]["relation"]) == ("false", "own")


def test_the_claims_own_page_under_another_spelling_is_no_evidence(live):
    World(live, [PROMISE])
    again = Leaf(f"https://www.{DOMAIN}/news/shed", "2014-03-01", ["We confirmed S1 again."])
    live.serve(again.url, Reply(again.as_bytes()))
    services.tavily(live, lambda query: [again.url + "?utm_source=x"] * query.startswith("S1"))
    assert checked()["evidence"] == []


def test_private_life_reaches_neither_the_record_nor_the_cache(live):
    aside = "Her husband was treated for cancer at home last year."
    gossip = paper("trade/1", "2016-06-01", *KEPT.lines, aside)
    World(live, [own("news/shed", "2014-03-01", SHED.format(1), aside), gossip])
    assert checked()["verdict"] == "true"
    assert not Document.objects.filter(text__contains="cancer").exists()
    assert not Claim.objects.filter(paragraph__contains="cancer").exists()
    assert not any(b"cancer" in bytes(entry.value) for entry in CacheEntry.objects.all())


def test_a_dead_link_that_the_archive_fails_on_is_no_reason_for_a_verdict(live, settings):
    settings.RELIABILITY_WAYBACK_URL = "https://web.archive.org"
    chatter = [paper(f"chat/{n}", "2016-06-01", f"Walker {n} saw the mill.") for n in range(3)]
    World(live, [PROMISE, KEPT, *chatter])
    services.tavily(
        live, lambda query: [leaf.url for leaf in (KEPT, *chatter) if query.startswith("S1")]
    )
    live.serve(KEPT.url, Reply("Gone", 404))
    live.serve("https://web.archive.org/web/*", Reply("Busy", 503))
    with pytest.raises(ReportError, match="would not load"):
        publish_live()
    assert not Verdict.objects.exists()


def test_one_page_that_is_down_among_many_is_waited_for_if_nothing_else_bears(live):
    idle = [paper(f"idle/{n}", "2016-06-01", f"The weather in week {n} was mild.") for n in (1, 2)]
    World(live, [PROMISE, KEPT, *idle])
    found = [(leaf.url, leaf.title) for leaf in (KEPT, *idle)]
    services.tavily(live, lambda query: found * query.startswith("S1"))
    live.serve(KEPT.url, *[Reply("Oops", 500)] * 2, Reply(KEPT.as_bytes()))
    assert checked()["verdict"] == "true"
