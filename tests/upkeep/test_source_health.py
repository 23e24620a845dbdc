import json

import pytest
from django.contrib.auth.models import Permission
from django.template.loader import render_to_string

from claims.models import Verdict
from engines.interface import Aim, Query
from reports import outside
from reports.errors import ReportError
from reports.models import Job, Report, Service
from reports.output import edition_json
from reports.steps.research_live import LiveResearch
from reports.steps.trail import Trail
from reports.switches import FEEDS, WAYBACK, require_search
from sources.live.leads import Lead
from subjects.models import Subject
from tests.support import services
from tests.support.archives import DOMAIN, own
from tests.support.internet import Reply, json_reply
from tests.support.published import report, words
from tests.support.reports import publish_live
from tests.support.world import TAVILY, World
from upkeep.figures import health

LIST = "/admin/reports/service/"
PLANS = own("news/plans", "2019-03-01", "We will light the whole towpath at lock L9 by 2020.")


def states():
    return {row["name"]: row["state"] for row in health()["services"]}


def use_feed(name, domain):
    made = report(name)
    made.searches.create(service=FEEDS, query=domain, outcome="results")
    return made


def test_five_failures_in_a_row_switch_a_service_off_until_staff_switch_it_on(
    night, live, settings, admin_client, admin_user
):
    settings.RELIABILITY_SEARCH = TAVILY
    report()
    assert states() == {"Tavily": "not_probed"}
    for day, works in enumerate([False, True, *[False] * 5, True], start=1):
        services.tavily(live, lambda query, works=works: [] if works else json_reply({}, 401))
        night(day)
        night(day)
        assert states()["Tavily"] == ("off" if day > 6 else "working" if works else "failing")
        assert "TAVILY" not in json.dumps(health())
    shown = render_to_string("upkeep/health.html", {"health": health()})
    assert "since 2030-01-07" in shown
    assert "answering again" in shown
    admin_client.force_login(admin_user)
    chosen = {"_selected_action": Service.objects.get().pk}
    admin_client.post(f"{LIST}?state__exact=failed", chosen | {"action": "switch_on"})
    assert states() == {"Tavily": "working"}
    admin_client.post(LIST, chosen | {"action": "switch_off"})
    asked = len(live.requests)
    night(9)
    assert (states(), len(live.requests)) == ({"Tavily": "off"}, asked)


def test_each_service_in_use_is_asked(night, live, settings):
    settings.RELIABILITY_SEARCH = {"name": "searxng", "base": services.SEARXNG_BASE}
    settings.RELIABILITY_WIKIPEDIA_URL = "https://en.wikipedia.org"
    settings.RELIABILITY_WAYBACK_URL = "https://web.archive.org"
    World(live, [])
    services.searxng(live, lambda query: Reply("", 502))
    settings.RELIABILITY_CROSSREF_URL = "https://api.crossref.org"
    services.crossref(live, [])
    report()
    night(1)
    assert states() == {"SearXNG": "failing"} | dict.fromkeys(
        ["Wikipedia", "Crossref", WAYBACK], "working"
    )
    assert services.SEARXNG_BASE.partition("//")[2] not in json.dumps(health())


def test_an_installation_that_has_read_only_archives_probes_nothing(night, settings):
    settings.RELIABILITY_SEARCH = TAVILY
    report(archive_path="/an/archive")
    night(1)
    assert not Job.objects.filter(stage__in=["links", "health"]).exists()


def test_the_feeds_of_covered_subjects_are_probed(night, live, django_assert_num_queries):
    for name in ("sound", "broken", "refused"):
        use_feed(name, f"{name}.example")
    live.serve("https://sound.example/feed", services.feed(["https://sound.example/a"]))
    night(1)
    Subject.objects.filter(name="refused").update(scope="refused")
    live.requests.clear()
    for day in range(2, 6):
        night(day)
    assert not [request for request in live.requests if "refused" in request.host]
    with django_assert_num_queries(4):
        feeds = health()["feeds"]
    assert (feeds["total"], feeds["failing"], feeds["off"]) == (2, 0, 1)
    assert [row["name"] for row in feeds["in_trouble"]] == ["broken.example"]


def test_staff_who_may_only_look_can_switch_nothing(client, django_user_model):
    service = Service.objects.create(name="Tavily")
    user = django_user_model.objects.create_user("reader", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_service"))
    client.force_login(user)
    client.post(LIST, {"_selected_action": service.pk, "action": "switch_off"})
    assert not Service.objects.off().exists()


@pytest.mark.django_db(transaction=True)
def test_a_report_does_without_what_is_off_but_never_without_its_main_search(
    live, settings, client
):
    settings.RELIABILITY_SEARCH = TAVILY
    World(live, [PLANS])
    for name in ("Tavily", "Wikipedia", WAYBACK, DOMAIN):
        Service.objects.create(name=name, is_feed=name == DOMAIN, state="failed")
    with pytest.raises(ReportError, match="Tavily is switched off"):
        publish_live()
    assert "Tavily is switched off" in Report.objects.get().trouble
    assert not Verdict.objects.exists()
    assert {request.host for request in live.requests} == {DOMAIN}
    assert not live.asked(f"https://{DOMAIN}/feed")

    Service.objects.filter(name="Tavily").update(state="on")
    edition = publish_live()
    data = edition_json(edition)
    (claim,) = data["claims"]
    off = [{s["service"] for s in x["searches"] if s["outcome"] == "off"} for x in (data, claim)]
    assert off == [{"Tavily", "Pages that Wikipedia cites", WAYBACK, FEEDS}, {"Wikipedia", WAYBACK}]
    assert "Wikipedia: not asked" in words(client.get(f"/claims/{claim['id']}/"))
    assert outside.live_web().open(Lead(f"https://{DOMAIN}/lost")).page is None
    assert "web.archive.org" not in {request.host for request in live.requests}


def test_with_no_web_search_research_needs_wikipedia(live):
    Service.objects.create(name="Wikipedia", state="staff")
    with pytest.raises(ReportError, match="Wikipedia is switched off"):
        require_search(outside.live_web())


def test_research_stops_if_its_main_search_is_switched_off_while_it_runs(live):
    made = report()
    research = LiveResearch(made, Trail(made), as_of=made.as_of, will_retry=False)
    Service.objects.create(name="Wikipedia", state="staff")
    with pytest.raises(ReportError, match="Wikipedia is switched off"):
        research.gather([Query("towpath lights", Aim.FOR, 1)], lambda pages: [])
