"""`serve` with its real worker, the hosted engine, and every outside service on loopback."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import chat, services
from tests.support.archives import DOMAIN, NAME, own, paper
from tests.support.internet import Reply
from tests.support.wikidata import organisation, serve_wikidata
from tests.support.world import World

WORKS = {"Aldreth": "weaving shed", "Brindle": "dye house", "Cawood": "visitor centre"}
WORKS |= {"Dunwich": "wool store", "Elmley": "sample room"}
FENCED = paper("members/1", "2015-05-21", "Marram Looms opened the Aldreth weaving shed.")


def serve_the_world(internet):
    leaves = [FENCED]
    for place, thing in WORKS.items():
        promise = f"We will open the {place} {thing} by June 2015."
        news = f"Marram Looms opened the {place} {thing} on 4 May 2015."
        leaves += [own(place, "2014-03-01", promise, title=place), paper(place, "2015-05-20", news)]
    World(internet, leaves)
    services.tavily(internet, lambda query: [(leaf.url, leaf.title) for leaf in about(query)])
    robots = FENCED.url.replace("members/1", "robots.txt")
    internet.serve(robots, Reply("User-agent: *\nDisallow: /members/"))
    serve_wikidata(internet, [organisation("Q1", NAME, f"https://{DOMAIN}")])

    def about(query):
        places = [place for place in WORKS if place.lower() in query.lower()]
        return [leaf for leaf in leaves if any(place in leaf.lines[0] for place in places)]


@pytest.mark.slow
def test_a_visitor_asks_for_a_report_and_follows_it_to_a_claim(browser, installation, internet):
    serve_the_world(internet)
    server = installation.start(
        "serve",
        "--port=0",
        STAND_IN_PORT=str(internet.port),
        TAVILY_API_KEY=services.TAVILY_KEY,
        RELIABILITY_PROXIES="1",
        RELIABILITY_REQUESTS_PER_ADDRESS="1",
        RELIABILITY_MODEL=chat.serve_model(internet),
    )
    with browser.new_context() as visit:
        page = visit.new_page()
        page.goto(home := server.stdout.readline().split()[3])
        page.get_by_role("searchbox").fill("marram")
        page.keyboard.press("Enter")
        page.get_by_role("button", name=f"Ask for a report on {NAME}").click()
        expect(page.get_by_role("status")).to_contain_text("being made")
        expect(page.get_by_role("status")).to_have_text("The report is ready.", timeout=120_000)
        expect(page.locator("[hx-trigger]")).to_have_count(0)

        page.get_by_role("link", name="Read the report").click()
        expect(page.locator("main")).to_contain_text("78, likely between")
        expect(page.locator("main")).to_contain_text("Wikidata")
        page.get_by_role("link", name="Aldreth weaving shed").click()
        for words in ("Resolved true", "on 4 May 2015", "Tavily", "robots.txt does not allow"):
            expect(page.locator("main")).to_contain_text(words)

        page.set_extra_http_headers({"X-Forwarded-For": "192.0.2.7"})  # another visitor
        for heading in ("Gull Bus", "A limit has been"):
            page.goto(f"{home}?q=Gull+Bus+{len(heading)}")
            page.get_by_role("button", name="Ask staff").click()
            expect(page.locator("main")).to_contain_text(heading)
    assert not internet.asked(FENCED.url)
    if (maps := Path(f"/proc/{server.pid}/maps")).exists():
        assert not re.search("libtorch|tiktoken|scipy", maps.read_text())
