import zlib

import pytest

from sources.net.fetcher import DeadLink, Down
from sources.net.reader import PageReader
from sources.web import Blocked, Outage, UnreadablePage
from tests.sources.net.archive_replies import ARCHIVE, archive, moved
from tests.sources.pages_for_tests import markup
from tests.support.internet import Reply

SITE = "https://orrin.example"
PAGE, ROBOTS = f"{SITE}/news/mill", f"{SITE}/robots.txt"
OLD, NEW = (markup(f"<p>The mill will grind {n} tonnes of rye next year.</p>") for n in (40, 90))
DAY = 24 * 3600


@pytest.fixture
def reader(fetcher, storage, wayback):
    return PageReader(fetcher, storage=storage, wayback=wayback)


def asked_the_archive(internet):
    return any(request.host == "archive.example" for request in internet.requests)


def test_a_cleaned_page_is_kept_for_a_week(reader, internet, storage):
    internet.serve(PAGE, Reply(OLD), Reply(NEW))
    first = reader.read(PAGE)
    assert (first.url, first.archived_url) == (PAGE, "")
    storage.skip(6.9 * DAY)
    assert reader.read(f"{PAGE}#top", captured="2019") == first
    storage.skip(0.1 * DAY)
    assert "90 tonnes" in reader.read(PAGE).text


def test_private_life_and_markup_never_reach_the_cache(reader, internet, storage):
    internet.serve(PAGE, Reply(markup("<p>Ann Weller was diagnosed with cancer last year.</p>")))
    reader.read(PAGE)
    (entry,) = filter(None, storage.values())
    notes, _, packed = entry.partition(b"\n")
    kept = notes + zlib.decompress(packed)
    assert b"valley narrows" in kept
    assert b"cancer" not in kept
    assert b"<p>" not in kept


def test_a_new_reader_or_a_damaged_entry_means_a_new_fetch(reader, internet, storage, monkeypatch):
    internet.serve(PAGE, Reply(OLD))
    reader.read(PAGE)
    monkeypatch.setattr("sources.net.reader.reader_version", lambda: "next")
    reader.read(PAGE)
    stored = storage.get
    storage.get = lambda key: (value := stored(key)) and value[:-9]
    assert "40 tonnes" in reader.read(PAGE).text
    assert len(internet.asked(PAGE)) == 3


@pytest.mark.parametrize(
    ("reply", "kind"),
    [(Reply(status=403), Blocked), (Reply(status=410), DeadLink), (Reply("%PDF-"), UnreadablePage)],
)
def test_a_refusal_is_remembered_for_a_day(reader, internet, storage, reply, kind):
    internet.serve(PAGE, reply, Reply(NEW))
    failures = []
    for _ in range(2):
        with pytest.raises(kind) as failure:
            reader.read(PAGE)
        failures.append((failure.type, str(failure.value)))
    assert failures[0] == failures[1]
    assert asked_the_archive(internet) == (kind is DeadLink)
    storage.skip(DAY)
    assert "90 tonnes" in reader.read(PAGE).text


@pytest.mark.parametrize("reply", [Reply(status=404), moved("/"), moved("/en/?from=old")])
def test_a_dead_link_is_read_in_the_archive_and_not_dated_by_it(reader, internet, reply):
    internet.serve(PAGE, reply)
    for home in ("/", "/en/"):
        internet.serve(SITE + home, Reply(NEW))
    archive(internet, PAGE, OLD)
    page = reader.read(PAGE)
    assert "40 tonnes" in page.text
    assert (page.url, page.published, page.modified) == (PAGE, None, None)
    assert page.archived_url == f"{ARCHIVE}/web/20190304090000/{PAGE}"
    assert reader.read(PAGE) == page
    assert len(internet.asked(PAGE)) == 1


def test_the_capture_asked_for_is_preferred(reader, internet, network):
    network.names["orrin.example"] = []
    archive(internet, PAGE, OLD)
    archive(internet, PAGE, NEW, year=2024)
    assert "/web/2024" in reader.read(PAGE).archived_url
    assert "/web/2019" in reader.read(PAGE, captured="20190304090000").archived_url


def test_without_an_archive_a_dead_link_stays_dead(fetcher, storage):
    with pytest.raises(DeadLink):
        PageReader(fetcher, storage=storage, wayback=None).read(PAGE)


def test_a_failing_archive_is_an_outage_and_is_not_remembered(reader, internet):
    internet.serve(f"{ARCHIVE}/*", Reply(status=502))
    with pytest.raises(Outage, match="Wayback"):
        reader.read(PAGE)
    archive(internet, PAGE, OLD)
    assert reader.read(PAGE).archived_url


@pytest.mark.parametrize("failing", [PAGE, ROBOTS])
def test_the_archive_stands_in_briefly_for_a_site_that_is_down(reader, internet, storage, failing):
    internet.serve(failing, Reply(status=500))
    archive(internet, PAGE, OLD)
    assert reader.read(PAGE).archived_url
    internet.serve(ROBOTS, Reply())
    internet.serve(PAGE, Reply(NEW))
    storage.skip(3600)
    assert not reader.read(PAGE).archived_url


@pytest.mark.parametrize("copy", [None, "%PDF-"])
def test_a_site_that_is_down_with_no_good_copy_stays_an_outage(reader, internet, copy):
    internet.serve(PAGE, Reply(status=500), Reply(NEW))
    if copy:
        archive(internet, PAGE, copy)
    with pytest.raises(Down, match="The site answered with status 500"):
        reader.read(PAGE)
    assert "90 tonnes" in reader.read(PAGE).text


@pytest.mark.parametrize("status", [429, 503])
def test_a_site_that_asks_us_to_wait_is_waited_for(reader, internet, status):
    internet.serve(PAGE, Reply(status=status, headers={"Retry-After": 90}))
    with pytest.raises(Outage):
        reader.read(PAGE)
    assert not asked_the_archive(internet)


@pytest.mark.parametrize("answer", [[], OSError()], ids=["gone", "down"])
def test_the_archive_is_no_way_round_robots_txt(reader, internet, network, storage, answer):
    internet.serve(ROBOTS, Reply("User-agent: *\nDisallow: /news"))
    with pytest.raises(Blocked):
        reader.read(PAGE)
    storage.skip(2 * DAY)
    network.names["orrin.example"] = answer
    with pytest.raises(Blocked, match="when last seen"):
        reader.read(PAGE)
    assert not asked_the_archive(internet)
    archive(internet, PAGE, OLD, asked="https://short.example/a")
    with pytest.raises(Blocked, match="when last seen"):
        reader.read("https://short.example/a")


def test_a_redirect_to_sign_in_is_blocked_and_not_looked_up(reader, internet):
    internet.serve(PAGE, moved("/account/login?next=/news/mill"))
    internet.serve(f"{SITE}/account/login", Reply(NEW))
    with pytest.raises(Blocked, match="login"):
        reader.read(PAGE)
    assert not asked_the_archive(internet)


def test_a_paywall_holds_in_the_archive_too(reader, internet):
    archive(internet, PAGE, markup("<p>Subscribe to continue reading.</p>"))
    with pytest.raises(Blocked, match="paywall"):
        reader.read(PAGE)
