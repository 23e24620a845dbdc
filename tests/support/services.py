"""Stand-ins that speak each service's own format, and refuse what the real one refuses.

`find(query)` gives a list of (address, title), with a date as an optional third. It may give a
Reply instead, which is sent as it is.
"""

import json
from datetime import UTC, datetime, time
from email.utils import format_datetime
from xml.sax.saxutils import escape

from tests.support.internet import Reply, json_reply

TAVILY_URL = "https://api.tavily.com/search"
TAVILY_KEY = "tvly-stand-in-key"
BRAVE_URL = "https://api.search.brave.com/res/v1/web/search"
BRAVE_KEY = "BSA-stand-in-key"
SEARXNG_BASE = "https://searxng.example"
WIKIPEDIA_URL = "https://en.wikipedia.org/w/api.php"

SNIPPET = "A summary that the service wrote."


def tavily(internet, find, *, key=TAVILY_KEY):
    def refusal(status, why):
        return json_reply({"detail": {"error": why}}, status)

    def answer(request):
        if request.method != "POST":
            return refusal(405, "Method not allowed.")
        if request.headers.get("authorization") != f"Bearer {key}":
            return refusal(401, f"Unauthorized: {request.headers.get('authorization')}")
        asked = json.loads(request.body)
        query, size = asked.get("query", ""), asked.get("max_results", 5)
        if not 0 < len(query) < 400 or not 0 <= size <= 20:
            return refusal(400, "Invalid query or max_results.")
        if isinstance(found := find(query), Reply):
            return found
        results = [
            {"title": title, "url": url, "content": SNIPPET, "score": 0.7, "raw_content": None}
            | ({"published_date": _rfc822(day)} if day else {})
            for url, title, day in _entries(found)[:size]
        ]
        return json_reply({"query": query, "response_time": 0.1, "results": results})

    internet.serve(TAVILY_URL, answer)


def brave_error(status, code, **headers):
    error = {"status": status, "code": code, "detail": "Refused.", "meta": {}}
    return json_reply({"type": "ErrorResponse", "error": error}, status, **headers)


def brave(internet, find, *, key=BRAVE_KEY):
    def answer(request):
        if request.headers.get("x-subscription-token") != key:
            return brave_error(422, "SUBSCRIPTION_TOKEN_INVALID")
        query = request.param("q", "")
        size, page = int(request.param("count", 20)), int(request.param("offset", 0))
        fits = 0 < len(query) <= 400 and len(query.split()) <= 50
        if not (fits and 1 <= size <= 20 and 0 <= page <= 9):
            return brave_error(422, "VALIDATION")
        if isinstance(found := find(query), Reply):
            return found
        results = [
            {"title": title, "url": url, "description": SNIPPET, "language": "en"}
            | ({"page_age": f"{day}T09:00:00"} if day else {})
            for url, title, day in _entries(found)[page * size :][:size]
        ]
        about = {"original": query, "more_results_available": len(found) > (page + 1) * size}
        web = {"web": {"type": "search", "results": results}} if results else {}
        return json_reply({"type": "search", "query": about, **web})

    internet.serve(BRAVE_URL, answer)


def searxng(internet, find, *, base=SEARXNG_BASE, formats=("html", "json"), unresponsive=()):
    def answer(request):
        wanted = request.param("format", "html")
        if wanted not in formats:
            return Reply("<h1>Forbidden</h1>", 403)
        if wanted == "html":
            return Reply("<html><title>SearXNG</title></html>")
        query, page = request.param("q", ""), int(request.param("pageno", 1))
        if not query or page < 1:
            return json_reply({"error": "No query"}, 400)
        if any(word[0] in "!:<" for word in query.split()):  # a command, which may leave the site
            return Reply("", 302, {"Location": "https://elsewhere.example/"})
        if isinstance(found := find(query), Reply):
            return found
        results = [
            {"url": url, "title": title, "content": SNIPPET, "engines": ["mojeek"]}
            | {"publishedDate": day and f"{day}T00:00:00"}
            for url, title, day in _entries(found)[(page - 1) * 10 :][:10]
        ]
        failed = [[engine, "timeout"] for engine in unresponsive]
        return json_reply({"query": query, "results": results, "unresponsive_engines": failed})

    internet.serve(f"{base}/search", answer)


def wikipedia(internet, find, cited=lambda title: None, *, redirects=None, page_size=500):
    """Only the titles from `find` are sent, as an article's address follows from its title.

    `cited(title)` gives the article's links, or None if there is no such article.
    """

    def answer(request):
        if request.headers.get("user-agent", "python").lower().startswith("python"):
            return Reply("Please set a user-agent.", 403)
        if request.param("format") != "json" or request.param("action") != "query":
            return Reply("<html><title>MediaWiki API help</title></html>")
        if request.param("list") == "search":
            return _wiki_search(request, find, page_size)
        if request.param("prop") == "extlinks":
            return _wiki_links(request, cited, redirects or {}, page_size)
        return _wiki_error("badvalue")

    internet.serve(WIKIPEDIA_URL, answer)


def sitemap(urls):
    """An entry that is (address, title, date) is written as news."""
    entries = "".join(
        f"<url><loc>{escape(url)}</loc><lastmod>2026-01-02</lastmod>{_news(title, day)}</url>\n"
        for url, title, day in _entries(urls)
    )
    news = 'xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"'
    return _xml(f"<urlset {_SITEMAPS} {news}>\n{entries}</urlset>")


def sitemap_index(urls):
    entries = "".join(f"<sitemap><loc>{escape(url)}</loc></sitemap>\n" for url in urls)
    return _xml(f"<sitemapindex {_SITEMAPS}>\n{entries}</sitemapindex>")


def feed(entries, *, older=None):
    """RSS 2. An entry is an address, (address, title) or (address, title, date)."""
    items = "".join(
        f"<item><title>{escape(title)}</title><link>{escape(url)}</link>"
        + (f"<pubDate>{_rfc822(day)}</pubDate>" if day else "")
        + "</item>\n"
        for url, title, day in _entries(entries)
    )
    onward = f'<atom:link rel="next" href="{escape(older)}"/>' if older else ""
    return _xml(
        '<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom">\n'
        f"<channel><title>News</title><link>/</link>{onward}\n{items}</channel></rss>",
        "application/rss+xml",
    )


_SITEMAPS = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'


def _wiki_search(request, find, page_size):
    if not (query := request.param("srsearch")):
        return _wiki_error("missingparam")
    if len(query) > 300:
        return _wiki_error("cirrussearch-query-too-long")
    if isinstance(found := find(query), Reply):
        return found
    part, onward = _wiki_page(request, found, "srlimit", "sroffset", page_size)
    hits = [
        {"ns": 0, "title": title, "pageid": 7, "timestamp": "2026-01-02T03:04:05Z"}
        for _, title, _ in part
    ]
    about = {"totalhits": len(found)}
    return json_reply({**onward, "query": {"searchinfo": about, "search": hits}})


def _wiki_links(request, cited, redirects, page_size):
    title = request.param("titles", "").replace("_", " ")
    if "redirects" in request.query:
        title = redirects.get(title, title)
    if isinstance(found := cited(title), Reply):
        return found
    part, onward = _wiki_page(request, found or [], "ellimit", "elcontinue", page_size)
    page = {"ns": 0, "title": title} | ({"missing": True} if found is None else {"pageid": 7})
    modern = request.param("formatversion") == "2"
    if part:
        page["extlinks"] = [{"url" if modern else "*": url} for url, _, _ in part]
    return json_reply({**onward, "query": {"pages": [page] if modern else {"7": page}}})


def _wiki_page(request, found, size, cursor, page_size):
    start = int(request.param(cursor, 0))
    end = start + min(int(request.param(size, 10)), page_size)
    more = {"continue": {cursor: end, "continue": "-||"}}
    return _entries(found)[start:end], more if end < len(found) else {"batchcomplete": True}


def _wiki_error(code):
    return json_reply({"error": {"code": code, "info": "Refused."}, "servedby": "mw1"})


def _entries(found):
    tuples = [(entry,) if isinstance(entry, str) else tuple(entry) for entry in found]
    return [entry + ("", "", None)[len(entry) :] for entry in tuples]


def _news(title, day):
    dated = f"<news:publication_date>{day}</news:publication_date>" if day else ""
    titled = f"<news:title>{escape(title)}</news:title>" if title else ""
    return f"<news:news>{dated}{titled}</news:news>" if dated or titled else ""


def _rfc822(day):
    return format_datetime(datetime.combine(day, time(9), UTC), usegmt=True)


def _xml(body, kind="application/xml"):
    return Reply(f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n', 200, {"Content-Type": kind})


CROSSREF_URL = "https://api.crossref.org/works"


def crossref(internet, works):
    """Gives these works, whatever the query."""
    known = {"type", "has-abstract", "until-created-date"}

    def answer(request):
        filters = {each.partition(":")[0] for each in request.param("filter", "type").split(",")}
        size = int(request.param("rows", 20))
        if filters - known or size > 1000:
            faults = [{"type": "filter-not-available", "value": "", "message": "Refused."}]
            return json_reply({"message-type": "validation-failure", "message": faults}, 400)
        message = {"total-results": len(works), "items": works[:size]}
        return json_reply({"status": "ok", "message-type": "work-list", "message": message})

    internet.serve(CROSSREF_URL, answer)
