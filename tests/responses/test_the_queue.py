from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from claims.models import Claim, Label, Review
from reports.models import Job
from responses.models import Reply
from responses.queue import queue
from tests.support.published import words
from tests.support.reviewing import rule

QUEUE, BLIND = "/admin/responses/case/", "/admin/responses/case/blind/"


def test_it_is_ordered_by_harm_and_then_by_deadline(claim_of, send, staff, decide):
    send(None, "challenges")
    for code in ("S0", "S4", "S2"):
        send(claim_of(code), "report-error")
    Reply.objects.filter(claim=claim_of("S4")).update(
        received_at=timezone.now() - timedelta(days=3)
    )
    order = [item.claim_id for item in queue()]
    wanted = [claim_of(code).pk for code in ("S2", "S4", "S6", "S0", "S1")]
    assert [pk for pk in order if pk in [*wanted, None]] == [*wanted, None]
    page = staff.get(QUEUE).text
    assert page.count(">Overdue<") == 1
    assert "a failed verdict was blocked" in page
    for code in ("S2", "S6"):
        decide(claim_of(code), "uphold")
    assert len(queue()) == len(order) - 2


def test_a_reply_that_came_while_the_reviewer_was_reading_stays_open(claim, send, decide):
    send(claim)
    first = Reply.objects.get().pk
    send(claim, text="And another thing.")
    decide(claim, "uphold", replies=[first])
    assert list(Reply.objects.values_list("state", flat=True)) == ["answered", "open"]


def test_abuse_is_hidden_with_a_reason_and_a_challenge_is_answered(claim, send, staff, client):
    status = send(claim, text="You are all fools.").redirect_chain[0][0]
    send(None, "challenges")
    abuse, challenge = (f"/admin/responses/reply/{r.pk}/settle/" for r in Reply.objects.all())
    assert "Give a reason" in staff.post(abuse, {"state": "hidden"}).text
    staff.post(abuse, {"state": "hidden", "reason": "An insult."})
    page = words(client.get(reverse("claim", args=[claim.public_id])))
    assert "fools" not in page
    assert "hidden 1 message" in page
    assert "An insult." in words(client.get(status))
    assert Reply.history.latest().history_user.username == "reviewer"
    staff.post(challenge, {"state": "answered", "reason": "The range shows that."})
    assert "The range shows that." in words(client.get("/challenges/"))


def test_a_blind_grade_sees_no_answer_and_a_differing_one_joins_the_queue(edition, staff):
    def grade(answer_to):
        page = staff.get(BLIND)
        claim = page.context["claim"]
        for giveaway in ("[1] says", "judges were", "the claim</span>", 'class="met"', "/claims/"):
            assert giveaway not in "".join(page.text.split("\n  ")).replace("  ", "")
        assert claim.pk not in {item.claim_id for item in queue()}
        form = {"claim": claim.public_id, "seen": page.context["form"]["seen"].value()}
        staff.post(BLIND, form | {"answer": answer_to(claim), "reason": "From [1]."})
        return claim

    agreed, differed = grade(lambda claim: claim.verdict.answer), grade(lambda _: "unresolvable")
    assert [label.blind for label in Label.objects.all()] == [True, True]
    assert Review.objects.get().claim == agreed
    assert Claim.objects.get(pk=differed.pk).verdict.answer != "unresolvable"
    assert [i.why for i in queue() if i.claim_id == differed.pk] == [["A blind grade differed"]]


def test_reviewers_can_review_and_do_nothing_else(claim, reviewer, staff):
    verbs = {"view_case", "uphold", "correct", "void", "withdraw", "hide"}
    assert reviewer.get_all_permissions() == {f"responses.{verb}" for verb in verbs}
    for page in ("responses/removal/add", "responses/reply", "subjects/subject", "auth/user"):
        assert staff.get(f"/admin/{page}/").status_code == 403
    assert staff.get(QUEUE, {"claim": f"https://a.example/claims/{claim.public_id}/#x"}).url == (
        f"{QUEUE}{claim.public_id}/"
    )


def test_each_screen_and_decision_needs_its_permission(claim, send, reviewer, staff, decide):
    send(claim)
    settle = f"/admin/responses/reply/{Reply.objects.get().pk}/settle/"
    reviewer.groups.clear()
    for page in (QUEUE, BLIND, f"{QUEUE}{claim.public_id}/", settle):
        assert (Client().get(page).status_code, staff.get(page).status_code) == (302, 403)
    reviewer.user_permissions.set(Permission.objects.filter(codename__in=["view_case", "uphold"]))
    decide(claim, "withdraw")
    assert staff.post(settle, {"state": "hidden", "reason": "No."}).status_code == 403
    assert not Review.objects.exists()


@pytest.mark.parametrize("right_first", [0, 12])
def test_wrong_passwords_are_limited_and_right_ones_are_free(reviewer, right_first):
    def sign_in(password, address="192.0.2.1"):
        form = {"username": "reviewer", "password": password}
        return Client().post("/admin/login/", form, REMOTE_ADDR=address).status_code

    assert [sign_in("right") for _ in range(right_first)] == [302] * right_first
    assert [sign_in("wrong") for _ in range(11)] == [200] * 10 + [429]
    assert (sign_in("right"), sign_in("right", "192.0.2.2")) == (429, 302)


def test_a_voided_test_whose_replacement_could_not_be_checked_comes_back(claim, decide, reviewer):
    def reasons():
        return [item.why for item in queue() if item.claim_id == claim.pk]

    rule(claim, "void", by=reviewer)
    assert reasons() == []
    Job.objects.filter(report=None).update(state=Job.State.FAILED)
    assert reasons() == [["Checking under its new test failed"]]
    decide(claim, "withdraw")
    assert reasons() == []


def test_more_answered_replies_take_no_more_queries(claim, reviewer, client, staff):
    def queries(replies):
        made = [Reply.objects.create(kind="error", claim=claim).pk for _ in range(replies)]
        review = Review.objects.first() or rule(claim, "correct", answer="true", by=reviewer)
        Reply.objects.filter(pk__in=made).update(state="answered", review=review)
        with CaptureQueriesContext(connection) as captured:
            client.get(reverse("claim", args=[claim.public_id]))
            staff.get(f"{QUEUE}{claim.public_id}/")
        return len(captured)

    queries(1)  # which fits the scale of confidence, once
    assert queries(1) == queries(5)


def test_a_reviewer_can_note_missing_context_only_where_the_claim_held(claim, decide, client):
    assert "can lack context" in decide(claim, "uphold", missing_context=True).text
    decide(claim, "correct", answer="mostly_true", missing_context=True)
    assert "Missing context" in client.get(f"/claims/{claim.public_id}/").text
