"""Keys, credit and settings: what the operator must mend, and what will pass."""

import pytest

from sources.services.brave import Brave
from sources.services.queries import fit
from sources.services.searxng import SearXNG
from sources.services.tavily import Tavily
from sources.web import Outage, SourceError
from tests.support import services
from tests.support.internet import json_reply
from tests.support.services import BRAVE_KEY, SEARXNG_BASE, TAVILY_KEY, brave_error

PLAN = [("https://norvik.example/plan", "Plan")]


@pytest.mark.parametrize("key", ["s3cret", "s3cret\nX: y", "“s3cret”", ""])
@pytest.mark.parametrize(
    ("serve", "client", "setting"),
    [(services.tavily, Tavily, "TAVILY_API_KEY"), (services.brave, Brave, "BRAVE_API_KEY")],
)
def test_a_bad_key_names_its_setting_and_is_not_shown(
    internet, fetcher, serve, client, setting, key
):
    serve(internet, lambda query: PLAN)
    with pytest.raises(SourceError, match=setting) as caught:
        client(fetcher, key=key, gap=0).search("norvik", limit=5)
    assert "s3cret" not in str(caught.value)


def test_a_key_pasted_with_its_line_end_works(internet, fetcher):
    services.tavily(internet, lambda query: PLAN)
    assert Tavily(fetcher, key=f"{TAVILY_KEY}\r\n", gap=0).search("norvik", limit=500)


@pytest.mark.parametrize("status", [432, 433])
def test_tavilys_spent_credit_is_for_the_operator(internet, fetcher, status):
    services.tavily(internet, lambda query: json_reply({"detail": {"error": "Limit"}}, status))
    with pytest.raises(SourceError, match="credit"):
        Tavily(fetcher, key=TAVILY_KEY, gap=0).search("norvik", limit=5)


def limited(allowed, left):
    return brave_error(429, "RATE_LIMITED", X_RateLimit_Limit=allowed, X_RateLimit_Remaining=left)


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (brave_error(402, "USAGE_LIMIT_EXCEEDED"), SourceError),
        (limited("1, 2000", "1, 0"), SourceError),
        (limited("1, 2000", "0, 1500"), Outage),
        (limited("50, 0", "0, 0"), Outage),
        (brave_error(422, "VALIDATION"), Outage),
    ],
)
def test_braves_spent_quota_is_told_apart_from_its_pace(internet, fetcher, reply, error):
    services.brave(internet, lambda query: reply)
    with pytest.raises(error):
        Brave(fetcher, key=BRAVE_KEY, gap=0).search("norvik", limit=5)


def test_brave_is_told_not_to_respell_names_or_decorate_titles(internet, fetcher):
    services.brave(internet, lambda query: PLAN)
    Brave(fetcher, key=BRAVE_KEY, gap=0).search("norvik", limit=5)
    [request] = internet.requests
    assert request.param("spellcheck") == request.param("text_decorations") == "false"


def test_searxng_with_json_off_says_how_to_turn_it_on(internet, fetcher):
    services.searxng(internet, lambda query: PLAN, formats=["html"])
    with pytest.raises(SourceError, match=r"search\.formats.*SEARXNG_URL"):
        SearXNG(fetcher, base=SEARXNG_BASE, gap=0).search("norvik", limit=5)


def test_a_wrong_searxng_address_names_the_setting_and_is_not_shown(fetcher):
    with pytest.raises(SourceError, match="SEARXNG_URL") as caught:
        SearXNG(fetcher, base="https://me:s3cret@inside.example", gap=0).search("norvik", limit=5)
    assert "s3cret" not in str(caught.value)
    assert "inside" not in str(caught.value)


@pytest.mark.parametrize("ending", ["", "/", "/search"])
def test_searxng_may_live_under_a_path(internet, fetcher, ending):
    services.searxng(internet, lambda query: PLAN, base=f"{SEARXNG_BASE}/sx")
    assert SearXNG(fetcher, base=f"{SEARXNG_BASE}/sx{ending}", gap=0).search("norvik", limit=5)


def test_searxngs_failed_engines_matter_only_when_there_are_no_results(internet, fetcher):
    services.searxng(internet, {"found": PLAN, "lost": []}.get, unresponsive=["brave"])
    client = SearXNG(fetcher, base=SEARXNG_BASE, gap=0)
    assert len(client.search("found", limit=5)) == 1
    with pytest.raises(Outage, match="engines"):
        client.search("lost", limit=5)


def test_no_word_of_a_query_reaches_searxng_as_a_command(internet, fetcher):
    services.searxng(internet, lambda query: PLAN)
    query = "!!g norvik :fr <3 ! site:norvik.example Yes!"
    SearXNG(fetcher, base=SEARXNG_BASE, gap=0).search(query, limit=1)
    assert internet.requests[0].param("q") == "g norvik fr 3 site:norvik.example Yes!"


@pytest.mark.parametrize(
    ("query", "fitted"),
    [
        ('"net zero" by 2030', '"net zero" by 2030'),
        ('"Norvik" "net zero by 2030"', '"Norvik" net zero'),
        ('say "!g hello', "say g hello"),
    ],
)
def test_cutting_a_query_leaves_no_phrase_open(query, fitted):
    assert fit(query, characters=20, signs="!") == fitted
