from playwright.sync_api import expect

from reports.models import Report
from tests.support.published import publish
from tests.support.wikidata import organisation, serve_wikidata


def test_the_page_follows_the_report_by_itself_and_stops_when_it_is_ready(open_page, live):
    serve_wikidata(live, [organisation("Q1", "Tern Rail", "https://tern.example")])
    page = open_page()
    page.goto("/?q=tern")
    page.get_by_role("button", name="Ask for a report on Tern Rail").click()
    expect(page.get_by_role("status")).to_contain_text("being made")
    publish(Report.objects.get())
    Report.objects.update(state="finished")
    expect(page.get_by_role("status")).to_have_text("The report is ready.", timeout=20_000)
    expect(page.locator("[hx-trigger]")).to_have_count(0)
    page.get_by_role("link", name="Read the report").click()
    page.wait_for_url("**/subjects/tern-rail/")
