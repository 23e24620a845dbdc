import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from responses.forms import ReplyForm
from responses.models import Reply
from subjects.models import Subject
from tests.support import published
from tests.support.published import words
from tests.support.reviewing import REPLY, run_errands


@pytest.fixture
def claim(db):
    made = published.report()
    said = published.checked(made, "We will open line 1 in 2022.", "false")
    published.publish(made)
    return said


def page_of(client, claim):
    return client.get(reverse("claim", args=[claim.public_id]))


def cleaned(**fields):
    form = ReplyForm(REPLY | fields, kind=Reply.Kind.REPLY)
    return form.cleaned_data if form.is_valid() else form.errors


def test_a_reply_appears_at_once_and_its_sender_gets_a_reference(claim, send, client):
    status = send(claim, link="news.example.org/line?a=1&b=2", email="ann@tern.example")
    reply = Reply.objects.get()
    assert reply.reference in words(status)
    assert "noindex" in status["X-Robots-Tag"]
    page = page_of(client, claim)
    assert "It opened on time." in words(page)
    assert "response received, not yet reviewed" in words(page)
    assert 'href="https://news.example.org/line?a=1&amp;b=2" rel="nofollow ugc"' in page.text
    for secret in ("ann@", reply.token, reply.email_token):
        assert secret not in page.text
    assert "ann@" not in status.text
    assert reply.email_token not in status.text


def test_readers_report_errors_and_challenge_the_method_in_the_same_way(claim, send, client):
    send(claim, "report-error", text="The date is misread.")
    send(None, "challenges", text="Five claims are too few.")
    assert "Report of an error" in words(page_of(client, claim))
    assert "Five claims are too few." in words(client.get("/challenges/"))
    assert set(Reply.objects.values_list("kind", "ground")) == {("error", ""), ("challenge", "")}


def test_private_life_and_addresses_are_never_stored(claim, send):
    typed = "It opened.\r\nHer husband was treated for cancer last year.\r\nAsk bo@tern.example."
    assert "We left out" in words(send(claim, text=typed))
    assert Reply.objects.get().text == "It opened.\n\nAsk [address left out]."
    assert "cancer" not in str(list(Reply.history.values()))
    assert "leave nothing" in words(send(claim, text="Her husband was treated for cancer."))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (" www.example.org ", "https://www.example.org"),
        ("example.org:8443/a", "https://example.org:8443/a"),
        ("<HTTP://example.org/A b>", "http://example.org/A%20b"),
        ("//münchen.example/ä", "https://münchen.example/ä"),
    ],
)
def test_links_work_as_people_type_them(typed, stored):
    assert cleaned(link=typed)["link"] == stored


@pytest.mark.parametrize(
    "typed",
    [
        "javascript:alert(1)",
        "java\nscript:alert(1)",
        "data:text/html,x",
        "see our website",
        "https://tern.example@other.example/",
        "a.example/1 https://b.example/2",
        "https://[bad",
    ],
)
def test_what_is_no_link_to_a_page_is_refused(typed):
    assert "one link to a public web page" in cleaned(link=typed)["link"][0]


@pytest.mark.parametrize("field", ["ground", "text", "link", "writer", "email"])
def test_very_long_text_gets_an_error_and_the_form_keeps_it(claim, send, field):
    typed = "<b>" + "a" * 6000
    page = send(claim, **{field: typed})
    assert not Reply.objects.exists()
    assert re.search(rf'href="#id_{field}(_0)?"', page.text)
    assert page.context["form"][field].value() == typed
    assert "<b>" not in page.text
    assert field == "text" or REPLY["text"] in page.text


def test_line_ends_count_once_towards_the_limit():
    assert len(cleaned(text="\r\n".join(["abcd"] * 1000))["text"]) == 4999


def test_markup_and_control_characters_stay_text(claim, send, client, staff):
    typed = "<script>alert(1)</script> {{ 7 }}\x00\x1b\u202e &amp;"
    responses = [send(claim, text=typed, writer=typed, link='a.example/"><img>')]
    responses += [page_of(client, claim), staff.get(f"/admin/responses/case/{claim.public_id}/")]
    assert Reply.objects.get().text == "<script>alert(1)</script> {{ 7 }} &amp;"
    for response in responses:
        assert "&lt;script&gt;alert(1)&lt;/script&gt; {{ 7 }} &amp;amp;" in response.text
        assert not re.search("<script>alert|<img>|[\x00\x1b\u202e]", response.text)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from([*REPLY, "link", "email"]), st.text(max_size=40))
def test_any_text_in_any_field_is_either_refused_or_fit_to_store(field, typed):
    result = cleaned(**{field: typed})
    assert field in result
    if isinstance(value := result[field], str):
        assert not re.search("[\x00-\x08\x0b-\x1f]", value)
        assert field != "link" or re.match(r"https?://|$", value)


def test_a_double_click_makes_one_reply_and_a_copy_gets_no_status_page(claim, send, client):
    url = reverse("reply", args=[claim.public_id])
    client.get(url)
    first, second = send(claim), send(claim)
    assert first.redirect_chain == second.redirect_chain
    stranger = Client()
    stranger.get(url)
    assert stranger.post(url, REPLY).url != first.redirect_chain[0][0]


@pytest.mark.django_db(transaction=True)
def test_clicks_at_the_same_moment_make_one_reply_and_different_ones_are_all_kept(claim):
    def post(text):
        try:
            return Client().post(f"/claims/{claim.public_id}/reply/", REPLY | {"text": text}).url
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        urls = list(threads.map(post, ["Same."] * 4 + [f"Reason {n}." for n in range(4)]))
    assert len(set(urls)) == Reply.objects.count() == 5


def test_the_guards_store_nothing_and_keep_what_was_typed(claim, send, settings):
    url = reverse("reply", args=[claim.public_id])
    assert Client(enforce_csrf_checks=True).post(url, REPLY).status_code == 403
    assert "meant to stay empty" in words(send(claim, remarks="Cheap watches"))
    assert not Reply.objects.exists()
    settings.RELIABILITY_REPLIES_PER_ADDRESS = 1
    send(claim)
    refused = send(claim, text="A second thought.")
    assert (refused.status_code, Reply.objects.count()) == (429, 1)
    assert "A second thought." in refused.text
    assert int(refused["Retry-After"]) > 0
    assert send(claim, text="From elsewhere.", address="192.0.2.2").status_code == 200


@pytest.mark.parametrize(
    ("email", "marked"),
    [("ann@TERN.example", True), ("ann@fans.tern.example", False), ("ann@other.example", False)],
)
def test_only_a_confirmed_address_at_a_confirmed_domain_earns_the_mark(
    claim, send, client, mailoutbox, email, marked
):
    Subject.objects.update(mail_domains=["tern.example"], domains=["other.example"])
    send(claim, email=email)
    run_errands()
    assert REPLY["text"] not in mailoutbox[0].body
    link = re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1]
    assert REPLY["text"] in words(client.get(link))
    assert client.post(f"/replies/confirm/{Reply.objects.get().token}/").status_code == 404
    assert "Verified representative" not in words(page_of(client, claim))
    client.post(link)
    assert ("Verified representative" in words(page_of(client, claim))) is marked


def test_a_link_that_is_over_a_week_old_confirms_nothing(claim, send, client):
    send(claim, email="ann@tern.example")
    reply = Reply.objects.get()
    Reply.objects.update(received_at=reply.received_at - timedelta(days=8))
    assert "expired" in words(client.post(reverse("reply-confirm", args=[reply.email_token])))
    assert Reply.objects.get().confirmed_at is None


def test_what_is_not_published_takes_no_reply(claim, send, client):
    unpublished = published.checked(published.report("Gull Bus"), "We will run 5 buses.", "true")
    assert send(unpublished).status_code == 404
    status = send(claim).redirect_chain[0][0]
    Subject.objects.update(scope="refused")
    assert send(claim).status_code == client.get(status).status_code == 404
