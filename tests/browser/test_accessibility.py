import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders
from django.urls import URLResolver, get_resolver

from tests.browser.tour import tour
from tests.support.processes import ROOT

# Routes that give data, and those behind the staff's sign-in.
NO_PUBLIC_PAGE = re.compile(
    r".*\.(atom|csv|ics|json|txt|xml)|.*/files/<path:name>|api/(?!v1/docs).*|admin/(?!login/).*"
)
# Every rule runs on the first screen. On the second, only those that width or colour can change.
BY_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "target-size"]
SCREENS = {"wide and light": (1200, "light", None), "narrow and dark": (320, "dark", BY_LOOKS)}
CHECK = """async ([only, exclude]) => {
  document.querySelectorAll("details").forEach(each => each.open = true);
  const added = axe.getRules(["wcag22aa"]).map(rule => [rule.ruleId, {enabled: true}]);
  const rules = only ? {runOnly: only} : {rules: Object.fromEntries(added)};
  const options = {...rules, resultTypes: ["violations"], preload: {assets: ["media"]}};
  const faults = (await axe.run({exclude}, options)).violations.map(
    ({id, nodes}) => `${id} (${nodes.length}), as in ${nodes[0].html.slice(0, 200)}`
  );
  const {scrollWidth, clientWidth} = document.documentElement;
  return scrollWidth > clientWidth ? [...faults, "it scrolls sideways"] : faults;
}"""


@pytest.fixture
def axe():
    path = Path(os.environ.get("AXE_CORE") or ROOT / "node_modules/axe-core/axe.min.js")
    if not path.is_file():
        pytest.skip("It needs axe-core. docs/development.md says how to get it.")
    return path


@pytest.fixture
def pages(live, tmp_path, settings):
    settings.RELIABILITY_HOME = tmp_path / "home"
    return tour(tmp_path / "archive", live)


@pytest.fixture
def faults_of(axe, browser, client, db):
    """One window, under the site's own policy, shows each page in turn: axe then loads once."""
    window, refused = browser.new_page(), []
    window.on("console", lambda note: "Security Policy" in note.text and refused.append(note.text))
    headers = dict(client.get("/terms/").headers)

    def serve(route):
        path = urlsplit(route.request.url).path
        if route.request.is_navigation_request():
            route.fulfill(body="<!doctype html>", headers=headers)
        elif path.startswith("/static/"):
            route.fulfill(path=finders.find(path.removeprefix("/static/")))
        else:
            route.fulfill(status=204)

    def check(html, *, leaving_out=()):
        window.set_content(html)
        for screen, (width, scheme, only) in SCREENS.items():
            window.set_viewport_size({"width": width, "height": 800})
            window.emulate_media(color_scheme=scheme)
            found = window.evaluate(CHECK, [only, list(leaving_out)])
            yield from (f"{screen}: {fault}" for fault in found)
        while refused:
            yield refused.pop()

    window.route("**/*", serve)
    window.add_init_script(path=axe)
    window.goto("http://localhost/")
    yield check
    window.close()


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        else:
            yield route


@pytest.mark.slow
def test_axe_finds_no_violation_on_any_public_page_and_none_scrolls_sideways(faults_of, pages):
    faults = [
        f"{name}, {fault}"
        for turn, (name, page) in enumerate(pages.items())
        # Every page has the same lists in its footer.
        for fault in faults_of(page.text, leaving_out=[".footer ul"] if turn else [])
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_the_check_finds_what_is_planted(faults_of, client):
    planted = (
        '<img src="/x"><svg width="900" height="9"></svg><p style="margin: 0">Styled</p>'
        '<p><font color="#222222">Lost in the dark</font></p></main>'
    )
    faults = "\n".join(faults_of(client.get("/terms/").text.replace("</main>", planted)))
    assert "wide and light: image-alt" in faults
    assert "narrow and dark: color-contrast" in faults
    assert "narrow and dark: it scrolls sideways" in faults
    assert "Content Security Policy" in faults


@pytest.mark.slow
def test_the_tour_takes_in_every_public_route_and_every_page_template(pages):
    matches = [page.wsgi_request.resolver_match for page in pages.values()]
    public = {r for r in routes(get_resolver().url_patterns) if not NO_PUBLIC_PAGE.fullmatch(r)}
    assert public - {match.route for match in matches if match} == set()

    folder = ROOT / "templates"
    whole = {p for p in folder.rglob("*.html") if p.read_text("utf-8").startswith("{% extends")}
    drawn = {Path(each.origin.name) for page in pages.values() for each in page.templates}
    assert {path for path in whole - drawn if folder / "admin" not in path.parents} == set()
