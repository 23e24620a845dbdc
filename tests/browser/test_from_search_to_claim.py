import re

import pytest
from playwright.sync_api import expect

from tests.support.published import addresses, checked, document, fill, publish, report


@pytest.fixture
def edition(transactional_db):
    made = fill(report("Tørn Rail"))
    long = "x" * 300
    checked(
        made, long, "mixed", kind="factual", document=document(f"https://example.org/{long}", "")
    )
    return publish(made)


@pytest.mark.parametrize("javascript", [True, False], ids=["with JavaScript", "without"])
def test_a_stranger_goes_from_a_search_to_a_score_to_its_evidence(open_page, edition, javascript):
    page = open_page(java_script_enabled=javascript)
    page.get_by_label("Find an organisation").fill("TORN RIAL A/S")
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_role("heading", name="1 match")).to_be_visible()
    page.get_by_role("link", name="Tørn Rail").click()
    expect(page.locator("#score-promise")).to_contain_text("60, likely between 40 and 79")

    page.get_by_role("link", name="See the 6 resolved promises").click()
    expect(page.locator("#listing li")).to_have_count(6)
    page.get_by_label("Verdict", exact=True).select_option("false")
    page.get_by_role("button", name="Filter").click()
    expect(page.locator("#listing li")).to_have_count(2)

    page.get_by_role("link", name="We will open line 5").click()
    expect(page.locator("mark")).to_have_text("We will open line 5 in 2022.")
    expect(page.locator("#verdict")).to_contain_text("Resolved false")
    page.get_by_role("link", name="Evidence [1]").first.click()
    expect(page.locator(":target")).to_contain_text("The line opened on Monday.")


def test_filters_work_in_place_and_survive_going_back(open_page, edition):
    page = open_page()
    page.goto("/subjects/torn-rail/")
    page.evaluate("window.neverReloaded = true")
    answer = page.get_by_label("Verdict", exact=True)
    answer.focus()
    answer.select_option("false")
    expect(page.get_by_role("status")).to_contain_text("2 of 9 claims")
    expect(page).to_have_url(re.compile("answer=false"))
    expect(answer).to_be_focused()
    assert page.evaluate("window.neverReloaded")

    page.get_by_role("link", name="We will open line 5").click()
    expect(page.locator("mark")).to_be_visible()
    page.go_back()
    expect(page.locator("#listing li")).to_have_count(2)
    expect(answer).to_have_value("false")


def test_no_page_scrolls_sideways_at_320_pixels(open_page, edition):
    page = open_page(viewport={"width": 320, "height": 640})
    pages = addresses(edition)
    for address in ["/", "/how-it-works/", *pages[1:5], *pages[-2:]]:
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, address


def test_the_notice_and_every_claim_are_printed_and_the_controls_are_not(open_page, edition):
    page = open_page()
    page.goto("/subjects/torn-rail/")
    page.emulate_media(media="print")
    expect(page.locator(".notice")).to_be_visible()
    expect(page.locator("form")).to_be_hidden()
    assert page.get_by_text("repaint the depot").evaluate("link => link.checkVisibility()")
