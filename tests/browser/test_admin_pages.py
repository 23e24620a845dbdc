import pytest
from playwright.sync_api import expect

from tests.support.published import report
from tests.support.reports import analyse


@pytest.mark.slow
def test_staff_read_a_history_and_delete_an_analysis(open_page, admin_user, tmp_path):
    subject = report("Tern Rail").subject
    analyse(tmp_path)
    page = open_page()
    page.goto(f"/admin/subjects/subject/{subject.pk}/history/")
    page.get_by_label("Username").fill(admin_user.username)
    page.get_by_label("Password").fill("password")
    page.get_by_role("button", name="Log in").click()
    expect(page.locator("#change-history")).to_contain_text("Created")

    page.goto("/admin/reports/report/?private__exact=1")
    page.locator(".action-select").check()
    page.locator("[name=action]").select_option("delete_analyses")
    page.get_by_role("button", name="Go", exact=True).click()
    page.get_by_role("button", name="Yes, delete them").click()
    expect(page.locator(".messagelist")).to_contain_text("Analyses deleted: 1.")
