import pytest
from django.contrib.auth.models import Group
from playwright.sync_api import expect

from tests.support.published import filled_edition


@pytest.mark.slow
def test_with_no_javascript_a_reply_leads_to_a_new_score_and_the_register(
    open_page, django_user_model
):
    filled_edition()
    user = django_user_model.objects.create_user("reviewer", password="right", is_staff=True)
    user.groups.add(Group.objects.get(name="Reviewers"))
    sender = open_page(java_script_enabled=False, viewport={"width": 320, "height": 700})
    sender.get_by_role("link", name="Tern Rail").click()
    expect(sender.locator("#score-promise")).to_contain_text("60, likely between 40 and 79")
    sender.get_by_role("link", name="We will open line 5").click()
    sender.get_by_role("link", name="Reply on behalf of Tern Rail").first.click()
    sender.get_by_label("What you want to say").fill("Line 5 opened in May 2022.")
    sender.get_by_label("Link to evidence").fill("example.net/line-5")
    sender.get_by_role("button", name="Send and publish").click()
    expect(sender.get_by_role("alert")).to_contain_text("Choose a ground")
    sender.get_by_label("There is new evidence").check()
    sender.get_by_label("Who is writing").fill("Press office")
    sender.get_by_role("button", name="Send and publish").click()
    expect(sender.locator("main")).to_contain_text("response received, not yet reviewed")
    expect(sender.locator("main")).to_contain_text("Line 5 opened in May 2022.")

    staff = open_page(java_script_enabled=False)
    staff.goto("/admin/")
    staff.get_by_label("Username").fill("reviewer")
    staff.get_by_label("Password").fill("right")
    staff.get_by_role("button", name="Log in").click()
    staff.get_by_role("link", name="Review queue").click()
    staff.get_by_role("link", name="We will open line 5").click()
    expect(staff.get_by_label("Link", exact=True)).to_have_value("https://example.net/line-5")
    staff.get_by_label("Correct the verdict").check()
    staff.get_by_label("Corrected verdict").select_option("true")
    staff.get_by_role("textbox", name="Reason").fill("The report in [1] gives the day.")
    staff.get_by_role("button", name="Publish the decision").click()
    expect(staff.locator("#content")).to_contain_text("Nothing is waiting")

    sender.reload()
    expect(sender.locator("main")).to_contain_text("The report in [1] gives the day.")
    sender.get_by_role("link", name="Go to the claim").click()
    sender.get_by_role("link", name="Tern Rail", exact=True).click()
    expect(sender.locator("#score-promise")).to_contain_text("70, likely between")
    sender.get_by_role("link", name="Corrections", exact=True).click()
    expect(sender.locator("#register")).to_contain_text("from “Resolved false” to “Resolved true”")
