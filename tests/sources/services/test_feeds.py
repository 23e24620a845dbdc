import json
from datetime import date

import pytest

from sources.net.fetcher import Fetcher
from sources.services.feeds import parse_feed, read_feeds
from sources.services.listing import Listing
from sources.services.results import Result
from sources.web import Outage
from tests.support.internet import Reply
from tests.support.services import feed

SITE = "https://norvik.example"
PLAN = Result(f"{SITE}/news/plan", "Ships & ports", date(2021, 3, 4))
PLAN_FEED = feed([(PLAN.url, PLAN.title, PLAN.published)])


@pytest.fixture
def read(internet, fetcher):
    def read(files, limit=100):
        for path, reply in files.items():
            internet.serve(SITE + path, Reply(reply) if isinstance(reply, str | bytes) else reply)
        return read_feeds(fetcher, SITE, limit=limit)

    return read


def link(href, kind="application/rss+xml"):
    return f'<link rel="alternate" type="{kind}" href="{href}">'


def rss(item):
    return f"<rss><channel><title>News</title><item>{item}</item></channel></rss>"


def atom(entry, head=""):
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{head}<entry>{entry}</entry></feed>'


def json_feed(*items, **more):
    return json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": items, **more})


FORMS = {
    "RSS": PLAN_FEED.body,
    "RSS with a permalink, late in its own day": rss(
        "<media:title>Photo</media:title><title><![CDATA[<b>Ships</b> &amp; ports]]></title>"
        f"<guid>{PLAN.url}</guid><pubDate>Thu, 04 Mar 21 23:30:00 -0800</pubDate>"
    ),
    "RSS through FeedBurner": rss(
        "<title>Ships&nbsp;& ports</title><link>https://counter.example/1</link>"
        f"<feedburner:origLink>{PLAN.url}</feedburner:origLink><pubdate>4 March 2021</pubdate>"
    ),
    "RDF": '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
    'xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">'
    f'<channel><link>/</link></channel><item rdf:about="{PLAN.url}">'
    "<title>Ships &amp; ports</title><dc:date>2021-03-04</dc:date></item></rdf:RDF>",
    "Atom": atom(
        '<source><title>Other</title><link href="/other"/></source>'
        '<title type="html">Ships &amp;amp; ports</title><link rel="replies" href="/replies"/>'
        '<link type="application/pdf" href="/plan.pdf"/><link xml:base="/news/" href="plan"/>'
        "<updated>2024-01-01T00:00:00Z</updated><published>2021-03-04T00:30:00+09:00</published>"
    ),
    "JSON Feed": json_feed(
        {"url": "../news/plan", "title": PLAN.title, "date_published": "2021-03-04T09:00:00Z"},
        {"id": "17"},
        None,
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_kind_of_feed_gives_the_address_title_and_date(read, form):
    assert read({"/": link("/feeds/all"), "/feeds/all": FORMS[form]}) == Listing([PLAN])


@pytest.mark.parametrize(
    "text",
    [
        atom('<link href="/a"/><updated>2024-01-01T00:00:00Z</updated>'),
        rss("<link>/a</link><pubDate>01/02/2024</pubDate>"),
        rss("<link>/a</link><pubDate>Thu, 01 Jan 1970 00:00:00 +0000</pubDate>"),
        rss("<link>/a</link><pubDate>Mon, 01 Jan 0001 00:00:00 +0000</pubDate>"),
        rss("<link>/a</link><pubDate>31 Feb 2021 00:00:00 GMT</pubDate>"),
    ],
)
def test_an_edit_an_ambiguous_date_or_a_placeholder_is_no_publication_date(text):
    assert parse_feed(text, SITE).results == [Result(f"{SITE}/a")]


@pytest.mark.parametrize(
    "item",
    [
        f'<guid isPermaLink="false">{SITE}/?p=1</guid>',
        "<guid>17</guid><link> </link>",
        "<link>javascript:alert(1)</link>",
    ],
)
def test_an_item_without_a_web_address_is_dropped(item):
    assert parse_feed(rss(item), SITE).results == []


def test_an_address_after_a_fault_in_the_file_keeps_its_ampersands():
    text = rss("<title>A <br> b</title></item><item><link>/a?b=1&amp;c=2</link>")
    contents = parse_feed(text, SITE)
    assert (contents.results, contents.whole) == ([Result(f"{SITE}/a?b=1&c=2")], False)


def test_only_the_sites_own_feeds_are_taken_from_its_home_page(read, internet):
    home = (
        '<base href="/en/"><LINK REL="Alternate" TYPE="application/atom+xml" HREF=" all ">'
        + link("/comments/feed/")
        + link("/wp-json/pages/2", "application/json")
        + link("/fr/", "text/html")
        + link("http://[broken")
    )
    assert read({"/": home, "/en/all": PLAN_FEED}) == Listing([PLAN])
    assert [request.path for request in internet.requests] == ["/robots.txt", "/", "/en/all"]


@pytest.mark.parametrize("home", ["", "<!-- ", b"\x00\x01\xff", link("/gone")])
def test_the_usual_paths_are_tried_when_the_home_page_leads_to_no_feed(read, home):
    assert read({"/": home, "/atom.xml": PLAN_FEED}) == Listing([PLAN])


@pytest.mark.parametrize("reply", [Reply("", 404), "<html>Welcome", '{"status": "ok"}', feed([])])
def test_a_site_without_a_feed_is_empty_and_no_failure(read, reply):
    assert read({"/*": reply}) == Listing()


def test_older_pages_are_followed_in_each_format_and_a_loop_ends(read):
    listing = read(
        {
            "/feed": feed(["/1"], older="/page2"),
            "/page2": atom('<link href="/2"/>', '<link rel="prev-archive" href="page3"/>'),
            "/page3": json_feed({"url": "/3"}, next_url="/feed"),
        }
    )
    assert listing == Listing([Result(f"{SITE}/{n}") for n in (1, 2, 3)])


@pytest.mark.parametrize(("limit", "count"), [(3, 3), (500, 20)])
def test_endless_paging_stops_at_the_limit_or_the_cap(read, internet, limit, count):
    def endless(request):
        return feed([f"/story{request.path}"], older=f"{request.path}x")

    assert len(read({"/feed*": endless}, limit).results) == count
    assert len(internet.requests) == 2 + count


def test_forbidden_and_broken_feeds_are_named_beside_what_was_read(read):
    listing = read(
        {
            "/robots.txt": "User-agent: *\nDisallow: /private",
            "/": "".join(map(link, ["/private", "/down", "/cut", "/good"])),
            "/down": Reply("", 502),
            "/cut": json_feed({"url": "/a"})[:-4],
            "/good": PLAN_FEED,
        }
    )
    assert listing.results == [PLAN]
    assert [url for url, _ in listing.blocked] == [f"{SITE}/private"]
    assert [url for url, _ in listing.failed] == [f"{SITE}/down", f"{SITE}/cut"]


@pytest.mark.parametrize("path", ["/", "/feed"])
@pytest.mark.parametrize("reply", [Reply("", 429), Reply("", 500), Reply("", delay=2)])
def test_a_passing_failure_that_leaves_nothing_is_an_outage(
    internet, storage, network, path, reply
):
    internet.serve(SITE + path, reply)
    hasty = Fetcher(storage=storage, contact="", network=network, gap=0, timeout=0.1)
    with pytest.raises(Outage):
        read_feeds(hasty, SITE, limit=10)
