import gzip
from datetime import date

import pytest

from sources.net.fetcher import Fetcher
from sources.services.listing import Listing
from sources.services.results import Result
from sources.services.sitemaps import read_sitemaps
from sources.web import Outage
from tests.support.internet import Reply
from tests.support.services import feed, sitemap, sitemap_index

SITE = "https://norvik.example"
ONE, TWO = f"{SITE}/one?a=1&b=2", f"{SITE}/två"
XML = sitemap([ONE, TWO]).body


@pytest.fixture
def read(internet, fetcher):
    def read(files, limit=100):
        for path, reply in files.items():
            internet.serve(SITE + path, Reply(reply) if isinstance(reply, str | bytes) else reply)
        return read_sitemaps(fetcher, SITE, limit=limit)

    return read


def index(*paths):
    return sitemap_index([SITE + path for path in paths])


def urls(listing):
    return [result.url for result in listing.results]


def files(pairs):
    return [url.removeprefix(SITE) for url, _ in pairs]


def test_the_sitemaps_in_robots_txt_come_before_the_usual_one(read):
    served = {
        "/robots.txt": f"Sitemap: {SITE}/map.xml\nSitemap: {SITE}/gone.xml",
        "/map.xml": sitemap([TWO]),
        "/sitemap.xml": XML,
    }
    assert read(served) == Listing([Result(TWO), Result(ONE)])


def test_news_has_a_title_and_date_but_lastmod_is_no_date(read):
    news = (TWO, "Ships & ports", date(2021, 3, 4))
    assert read({"/sitemap.xml": sitemap([ONE, news])}).results == [Result(ONE), Result(*news)]


@pytest.mark.parametrize(
    "reply",
    [
        Reply("", 404),
        Reply(""),
        Reply("Page not found"),
        Reply(f"<!DOCTYPE html>\n<html><body><pre>{XML}</pre></body></html>"),
        sitemap([]),
        Reply("<urlset/>"),
    ],
)
def test_a_site_without_a_sitemap_is_empty_and_no_failure(read, reply):
    assert read({"/sitemap.xml": reply}) == Listing()


FORMS = {
    "gzip": gzip.compress(XML.encode()),
    "byte-order mark and blank lines": f"\ufeff\r\n  {XML}",
    "UTF-16": XML.encode("utf-16"),
    "Latin-1 declared as UTF-8": XML.encode("latin-1"),
    "server's warning first": f"<br /><b>Warning</b>: no cache<br />{XML}<p>Cached",
    "no namespace": XML.replace(" xmlns=", " was="),
    "older namespace": XML.replace("www.sitemaps.org", "www.google.com"),
    "prefixed": f'<s:urlset xmlns:s="s"><s:url><s:loc>{ONE}</s:loc></s:url>'
    f"<s:url><s:loc>{TWO}</s:loc></s:url></s:urlset>",
    "bare ampersand": XML.replace("&amp;", "&"),
    "HTML's entities": XML.replace("å", "&aring;"),
    "CDATA": XML.replace("&amp;", "&")
    .replace("<loc>", "<loc>\n<![CDATA[")
    .replace("</loc", "]]></loc"),
    "relative": XML.replace(SITE, ""),
    "NULs": XML.replace("one", "o\0n&#0;e"),
    "images": XML.replace("<url>", "<url><image:loc>/a.png</image:loc>"),
    "commented out": XML.replace("<url>", "<!-- <url><loc>/old</loc></url> --><url>"),
    "plain text": f"\ufeff{ONE}\r\n\r\n {TWO}\r\nftp://norvik.example/\r\n",
    "feed": feed([ONE, TWO]).body,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_writing_a_sitemap_gives_the_same_pages(read, form):
    assert read({"/sitemap.xml": FORMS[form]}) == Listing([Result(ONE), Result(TWO)])


def test_entities_are_neither_expanded_nor_fetched(read, internet, tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    declared = (
        f'<!DOCTYPE urlset SYSTEM "{internet.base}/dtd" [<!ENTITY a "hidden">'
        f'<!ENTITY b SYSTEM "{secret.as_uri()}">]>'
    )
    listing = read({"/sitemap.xml": f"{declared}<urlset><url><loc>/&a;&b;</loc></url></urlset>"})
    assert urls(listing) == [f"{SITE}/&a;&b;"]
    assert not internet.asked("/dtd")


def test_the_size_is_capped_after_unpacking(read):
    bomb = gzip.compress(b" " * 2**20) * 51
    [(_, reason)] = read({"/sitemap.xml": bomb}).failed
    assert "larger than the limit" in reason


def test_a_file_with_too_many_tags_is_read_in_part_and_says_so(read, monkeypatch):
    monkeypatch.setattr("sources.services.site_xml._MOST_MARKS", 11)
    listing = read({"/sitemap.xml": XML})
    assert (urls(listing), files(listing.failed)) == ([ONE], ["/sitemap.xml"])


def test_news_is_read_first_and_products_last(read, internet):
    paths = ["/post_tag-map.xml", "/products.xml", "/wordpress.xml", "/newsroom.xml"]
    served = {path: sitemap([f"{SITE}/{at}"]) for at, path in enumerate(paths)}
    assert urls(read({"/sitemap.xml": index(*paths), **served}, limit=2)) == [
        f"{SITE}/3",
        f"{SITE}/2",
    ]
    assert not internet.asked(f"{SITE}/products.xml")


def test_when_one_file_exceeds_the_limit_its_news_is_kept(read):
    pages = [f"{SITE}/shop/1", f"{SITE}/about", f"{SITE}/press/1"]
    assert urls(read({"/sitemap.xml": sitemap(pages)}, limit=2)) == [pages[2], pages[1]]


def test_bad_children_are_named_and_do_not_sink_the_rest(read):
    bad = {
        "/down.xml": Reply("", 500),
        "/gone.xml": Reply("", 404),
        "/page.xml": "<html>",
        "/cut.xml.gz": gzip.compress(XML.encode())[:40],
        "/cut.xml": XML[: XML.index("två") + 1],
    }
    listing = read(
        {
            "/robots.txt": "User-agent: *\nDisallow: /private",
            "/sitemap.xml": index("/private.xml", *bad, "/good.xml"),
            "/good.xml": sitemap([TWO]),
            **bad,
        }
    )
    assert urls(listing) == [ONE, TWO]
    assert files(listing.blocked) == ["/private.xml"]
    assert files(listing.failed) == list(bad)


@pytest.mark.parametrize("path", ["/robots.txt", "/sitemap.xml"])
@pytest.mark.parametrize("reply", [Reply("", 429), Reply("", 503), Reply(XML, delay=2)])
def test_a_passing_failure_that_leaves_nothing_is_an_outage(
    internet, storage, network, path, reply
):
    internet.serve(SITE + path, reply)
    hasty = Fetcher(storage=storage, contact="", network=network, gap=0, timeout=0.1)
    with pytest.raises(Outage):
        read_sitemaps(hasty, SITE, limit=10)


def test_a_site_that_no_longer_exists_is_named_as_failed(read, network):
    network.names["norvik.example"] = []
    assert files(read({}).failed) == ["/robots.txt"]


def test_a_site_that_keeps_failing_is_left_alone(read, internet):
    with pytest.raises(Outage):
        read(
            {
                "/sitemap.xml": index(*(f"/{n}" for n in range(20))),
                "/*": Reply("", 500),
                "/robots.txt": "",
            }
        )
    assert len(internet.requests) == 5


def test_an_index_that_lists_itself_is_read_once(read, internet):
    assert urls(read({"/sitemap.xml": index("/sitemap.xml", "/a"), "/a": XML})) == [ONE, TWO]
    assert len(internet.asked(f"{SITE}/sitemap.xml")) == 1


@pytest.mark.parametrize(
    ("endless", "reason"),
    [
        (lambda request: index(request.path + "x"), "too deep"),
        (lambda request: index(*(f"{request.path}{n}" for n in range(40))), "limit is 25 files"),
    ],
)
def test_endless_indexes_are_cut_short_with_the_reason(read, internet, endless, reason):
    assert reason in read({"/sitemap*": endless}).failed[-1][1]
    assert len(internet.requests) <= 26
