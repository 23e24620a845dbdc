import pytest
from django.conf import settings as all_settings
from django.core.exceptions import ImproperlyConfigured

from engines.hosted.config import from_environment
from reliability.operator_details import operator_details
from reports import outside
from tests.support.internet import Reply
from tests.support.published import words
from tests.support.world import TAVILY
from upkeep.holdings import RECIPIENTS

pytestmark = pytest.mark.django_db
PAGES = ["/privacy/", "/terms/", "/crawler/"]


@pytest.mark.parametrize("page", PAGES)
def test_each_page_is_linked_and_names_the_operator_or_says_it_cannot(
    client, settings, monkeypatch, page
):
    assert f'href="{page}"' in client.get("/").text.partition("<footer")[2]
    assert f"{page}</loc>" in client.get("/sitemap-pages-1.xml").text
    assert "The operator has not given a name." in words(response := client.get(page))
    assert not response.cookies
    typed = {"NAME": " Tern <Trust> ", "ADDRESS": "1 Quay,\r\nWick", "EMAIL": "ops@tern.example"}
    for part, value in (typed | {"JURISDICTION": "Scotland"}).items():
        monkeypatch.setenv(f"RELIABILITY_OPERATOR_{part}", value)
    settings.RELIABILITY_OPERATOR = operator_details()
    shown = words(client.get(page))
    assert all(text in shown for text in ("Tern <Trust>", "1 Quay, Wick", "ops@tern", "Scotland"))
    assert "has not" not in shown


def test_the_terms_give_the_deadline_for_replies(client):
    assert "within 48 hours" in words(client.get("/terms/"))


def test_an_operators_email_that_is_no_address_is_refused(monkeypatch):
    monkeypatch.setenv("RELIABILITY_OPERATOR_EMAIL", "ask at the desk")
    with pytest.raises(ImproperlyConfigured, match="RELIABILITY_OPERATOR_EMAIL"):
        operator_details()


def test_the_privacy_page_follows_the_settings_and_shows_no_secret(client, settings):
    before = words(client.get("/privacy/"))
    assert all(text in before for text in ("no text goes to a model", "sends no email", "Wayback"))
    settings.RELIABILITY_ANALYSIS_DAYS, settings.RELIABILITY_WAYBACK_URL = 3, ""
    settings.RELIABILITY_SEARCH = TAVILY
    settings.RELIABILITY_HOSTED = from_environment(
        {"RELIABILITY_MODEL": "openai/ours@http://127.0.0.1:9/inside"}
    )
    del settings.EMAIL_FILE_PATH
    page = words(client.get("/privacy/"))
    for text in ("deleted after 3 days", "Tavily", "Language models, through", "mail server"):
        assert (text in before, text in page) == (False, True)
    for text in ("no text goes to a model", "sends no email", "Wayback", "inside", TAVILY["key"]):
        assert text not in page


def test_every_outside_service_is_named_as_a_recipient():
    addresses = {n for n in dir(all_settings) if n.startswith("RELIABILITY_") and n[-4:] == "_URL"}
    assert addresses - {"RELIABILITY_SITE_URL"} == set(RECIPIENTS)


def test_the_user_agent_links_to_the_page_that_shows_it(live, settings, client):
    settings.RELIABILITY_SITE_URL = "https://reports.example"
    settings.RELIABILITY_CONTACT = "ops@tern.example"
    live.serve("https://example.net/news", Reply("News"))
    outside.fetcher().get("https://example.net/news")
    agent = live.requests[-1].headers["user-agent"]
    assert agent.endswith(" (+https://reports.example/crawler/; ops@tern.example)")
    assert agent in words(client.get("/crawler/"))
