from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from method.subjects import Profile
from reports import jobs, requests
from reports.errors import ReportError
from reports.making import make_analysis
from reports.models import CacheEntry, Job, Report, Search
from reports.output import analysis_json, edition_json
from reports.progress import progress_of
from subjects.scope import vouch_for
from tests.support import services
from tests.support.archives import DOMAIN, NAME, own, paper, sample_leaves
from tests.support.internet import Reply
from tests.support.reports import AS_OF, publish_live
from tests.support.world import CDX, TAVILY, World

pytestmark = pytest.mark.django_db(transaction=True)
SITE = f"https://{DOMAIN}"
SHED = "We will open the new weaving shed at site S{} by 2015."


@pytest.fixture(autouse=True)
def _few_years(monkeypatch):
    monkeypatch.setattr("reports.steps.find_live._YEARS_BACK", 2)


def work_through():
    while job := Job.objects.filter(state="waiting", report__state="working").first():
        jobs.run_job(job.pk)


def test_with_no_key_each_source_adds_its_pages(live, stand_in, monkeypatch, client):
    listed, fed, gone = (own(f"news/{n}", f"201{n}-03-01", SHED.format(n)) for n in (1, 2, 3))
    quoted = paper("interview", "2014-01-01", SHED.format(4), title="The mill speaks")
    world = World(live, [listed, quoted])
    live.serve(fed.url, Reply(fed.as_bytes()))
    live.serve(f"{SITE}/", Reply('<link rel="alternate" type="application/rss+xml" href="/rss">'))
    live.serve(f"{SITE}/rss", services.feed([fed.url]))
    world.archive(gone, "20230601000000")
    world.cited = [quoted.url]
    monkeypatch.setattr(stand_in, "holds_words", lambda _, page, __: "We will" in page.text)

    edition = publish_live()

    read = {row["url"]: row for row in edition_json(edition)["documents"]}
    assert read.keys() == {listed.url, fed.url, gone.url, quoted.url}
    assert read[gone.url]["published"] == "2013-03-01"
    assert read[gone.url]["archived_url"].startswith("https://web.archive.org/web/20230601")
    assert not live.asked(services.TAVILY_URL)
    page = client.get(reverse("sample", args=[edition.report.subject.slug, 1])).text
    assert "The Wayback Machine:" in page
    assert "Read in the Wayback Machine" in page
    assert "supplied by\n  this site’s operator" in page


def test_what_may_not_be_read_is_never_asked_for_and_the_report_says_so(live):
    leaves = [own(f"{part}/a", "2014-03-01", SHED.format(1)) for part in ("news", "board", "club")]
    World(live, leaves)
    live.serve(f"{SITE}/robots.txt", Reply("User-agent: *\nDisallow: /board/"))
    live.serve(leaves[2].url, Reply("Members only", 401))
    result = edition_json(publish_live())
    assert [row["url"] for row in result["documents"]] == [leaves[0].url]
    assert {(row["url"], row["outcome"]) for row in result["unread"]} == {
        (leaves[1].url, "blocked"),
        (leaves[2].url, "blocked"),
    }
    assert not live.asked(leaves[1].url)


def test_one_page_at_several_addresses_has_one_ticket_and_a_later_page_none(live):
    page, copy = (own(path, "2014-03-01", SHED.format(1)) for path in ("news/a", "press/a"))
    World(live, [page, copy, own("news/b", "2024-07-01", SHED.format(2))])
    assert publish_live().candidates_found == 1


def test_a_sitemap_that_stays_broken_is_owned_up_to_and_the_report_goes_on(live):
    leaf = own("news/a", "2014-03-01", SHED.format(1))
    World(live, [leaf]).cited = [leaf.url]
    live.serve(f"{SITE}/sitemap.xml", Reply("Oops", 500))
    outcomes = {row["service"]: row["outcome"] for row in edition_json(publish_live())["searches"]}
    assert outcomes == {
        "The site’s sitemaps": "failed",
        "The site’s feeds": "nothing",
        "Pages that Wikipedia cites": "results",
        "The Wayback Machine": "nothing",
    }


def test_a_service_that_is_down_stops_the_report_until_it_is_back(live):
    world = World(live, sample_leaves(1))
    live.serve(CDX, Reply("Busy", 503))
    with pytest.raises(ReportError, match=r"attempt 6. The Wayback Machine answered .* 503"):
        publish_live()
    assert "The Wayback Machine" in Report.objects.get().trouble
    World(live, world.leaves)
    assert publish_live().documents_read == 1
    outcomes = Search.objects.filter(query=f"{DOMAIN} in 2023").values_list("outcome", flat=True)
    assert list(outcomes) == ["failed", "nothing"]


def test_a_service_can_be_switched_off(live, settings):
    settings.RELIABILITY_WAYBACK_URL = settings.RELIABILITY_WIKIPEDIA_URL = ""
    World(live, sample_leaves(1))
    assert publish_live().documents_read == 1
    assert {request.host for request in live.requests} <= {DOMAIN, f"www.{DOMAIN}"}


def test_a_requested_report_that_found_nothing_looks_again_when_resumed(live):
    World(live, [])
    subject = vouch_for(profile=Profile(NAME, domains=(DOMAIN,)))
    report = requests.request_report(subject=subject)
    assert requests.request_report(subject=subject) == report
    work_through()
    report.refresh_from_db()
    assert f"No document by {NAME} was found" in report.trouble
    assert [step.state for step in progress_of(report)][:4] == [
        "done",
        "done",
        "stopped",
        "waiting",
    ]

    World(live, sample_leaves(1))
    CacheEntry.objects.all().delete()
    jobs.resume_report(report=report)
    work_through()
    report.refresh_from_db()
    assert (report.state, report.engine, report.trouble) == ("finished", "scripted", "")
    assert {step.state for step in progress_of(report)} == {"done"}
    assert progress_of(report)[0].note == "1 address listed"


def test_a_stored_live_report_asks_the_web_for_nothing(live):
    World(live, sample_leaves(1))
    edition = publish_live()
    live.requests.clear()
    assert publish_live() == edition
    assert not live.requests
    assert publish_live(as_of=date(2024, 7, 1)) != edition
    assert not live.asked(f"{SITE}/news/0")  # its cleaned text was cached


def test_an_analysis_reads_a_live_address_and_names_what_it_could_not(live, settings):
    settings.RELIABILITY_SEARCH = TAVILY
    leaves = World(live, sample_leaves(1)).leaves
    live.serve(f"{SITE}/down", Reply("Oops", 500))
    addresses = [leaves[0].url, f"{SITE}/down", "http://10.0.0.7/intranet"]
    subject = Profile(NAME, domains=(DOMAIN,))
    report = make_analysis(addresses=addresses, subject=subject, archive=None, as_of=AS_OF)
    result = analysis_json(report)
    assert [bool(row["error"]) for row in result["documents"]] == [False, True, True]
    assert result["claims"][0]["verdict"] == "true"
    assert "10.0.0.7" not in {request.host for request in live.requests}
    requests.discard_report(report=report)
    assert not Search.objects.exists()


def test_a_headline_on_private_life_is_stored_neither_as_a_title_nor_as_an_address(live):
    leaf = own("news/a", "2014-03-01", SHED.format(1))
    World(live, [leaf])
    listed = [
        (leaf.url, "Her husband was treated for cancer"),
        (f"{SITE}/news/her-husband-was-treated-for-cancer", ""),
        (f"{SITE}/news/mill-wins-hospital-contract", "Mill wins hospital contract"),
    ]
    live.serve(f"{SITE}/sitemap.xml", services.sitemap(listed))
    leads = publish_live().report.leads.values_list("url", "title")
    assert set(leads) == {(leaf.url, ""), listed[2]}


def test_reading_goes_on_only_when_the_pause_that_a_site_asked_for_is_over(live):
    leaves = World(live, [own(f"news/{n}", "2014-03-01", SHED.format(n)) for n in range(3)]).leaves
    live.serve(leaves[0].url, Reply("Slow down", 429), Reply(leaves[0].as_bytes()))
    report = requests.request_report(subject=vouch_for(profile=Profile(NAME, domains=(DOMAIN,))))
    while job := report.jobs.due(timezone.now()).first():
        jobs.run_job(job.pk)
    job = report.jobs.unfinished().get()
    assert job.stage == "survey"
    assert job.next_run > timezone.now() + timedelta(seconds=30)

    report.jobs.update(next_run=timezone.now())
    work_through()
    assert report.candidates.count() == 3


def test_a_year_that_the_archive_cannot_list_is_owned_up_to_if_most_others_were_listed(
    live, monkeypatch
):
    monkeypatch.setattr("reports.steps.find_live._YEARS_BACK", 3)
    World(live, sample_leaves(1))
    live.serve(CDX, lambda asked: Reply("", 504 if asked.param("from") == "2024" else 200))
    assert publish_live().documents_read == 1
    assert Search.objects.get(query=f"{DOMAIN} in 2024").outcome == "failed"
