import json

import pytest

from sources.net.landing import leads_home
from sources.net.walls import check_landing, read_open_page
from sources.web import Blocked
from tests.sources.pages_for_tests import markup

SITE = "https://orrin.example"
FORM = '<form><label>Email <input></label><input type="Password"><button>Log in</button></form>'
LONG = "".join(
    f"<p>In week {n} the mill ground more rye than the carts could carry down the valley.</p>"
    for n in range(25)
)


def read(html):
    return read_open_page(html.encode(), url=f"{SITE}/news/mill", charset=None)


def declaring(kind, **fields):
    data = json.dumps({"@graph": [{"@type": kind, **fields}]})
    return markup(LONG, head=f'<script type="application/ld+json">{data}</script>')


WALLS = {
    "a bare form": (f"<html><body>{FORM}</body></html>", "login"),
    "a form with help": (
        "<html><body><h1>Welcome back</h1><p>Enter your email address and password below to reach "
        f"the pages for our growers.</p>{FORM}<p>Forgotten your password? Ask the office for a new "
        "password, and we will send it to your email.</p></body></html>",
        "login",
    ),
    "a sign-in stub": (markup("<p>Please sign in to read the full story.</p>"), "login"),
    "a declared paywall": (declaring("NewsArticle", isAccessibleForFree=False), "paywall"),
    "a declared part": (
        declaring(
            ["WebPage"],
            hasPart={"@type": "WebPageElement", "isAccessibleForFree": "False", "cssSelector": "p"},
        ),
        "paywall",
    ),
    "microdata": (markup('<meta itemprop="isAccessibleForFree" content="false">'), "paywall"),
    "a prompt in a box": (
        markup("", after='<div class="paywall"><a>Subscribe</a> now\nto keep reading</div>'),
        "paywall",
    ),
    "subscribers only": (markup("<p>This article is for paid subscribers.</p>"), "paywall"),
    "French": (markup("<p>La suite est réservée aux abonnés.</p>"), "paywall"),
    "German": (markup("<p>Dieser Artikel ist nur für Abonnenten.</p>"), "paywall"),
}
OPEN = {
    "a login box": markup("", after=f"<aside>{FORM}</aside>"),
    "a login for comments": markup("", after=f"<p>Log in to leave a comment.</p>{FORM}"),
    "a newsletter": markup("<p>Subscribe to our newsletter to read more like this.</p>"),
    "an invitation": markup("<p>Sign up to read more stories from the valley.</p>"),
    "a hidden prompt": markup("", after="<div hidden><p>Subscribe to continue reading.</p></div>"),
    "a prompt in a script": markup("<script>a = 1. Subscribe to continue reading.</script>"),
    "talk of paywalls": markup("<p>Readers were told to subscribe to continue reading.</p>"),
    "a whole article": markup(LONG, after="<div>Subscribe to continue reading.</div>"),
    "declared free": declaring("NewsArticle", isAccessibleForFree=True),
    "a ticketed event": declaring("Event", isAccessibleForFree=False),
    "a free story in a paid paper": declaring(
        "Article", isPartOf={"@type": "CreativeWork", "isAccessibleForFree": False}
    ),
    "broken data": markup("", head='<script type="application/ld+json">{"a": </script>'),
    "plain text": "The mill stands where the valley narrows. Its wheel still turns.",
}


@pytest.mark.parametrize("name", WALLS)
def test_a_wall_is_blocked(name):
    html, reason = WALLS[name]
    with pytest.raises(Blocked, match=reason):
        read(html)


@pytest.mark.parametrize("name", OPEN)
def test_an_ordinary_page_is_read(name):
    assert "valley narrows" in read(OPEN[name]).text


def test_a_redirect_to_a_gate_is_blocked_but_a_page_about_one_is_not():
    for landed in (f"{SITE}/wp-login.php", "https://sso.orrin.example/a", f"{SITE}/subscribe?a=1"):
        with pytest.raises(Blocked):
            check_landing(f"{SITE}/news", landed)
    check_landing(f"{SITE}/news", f"{SITE}/news/login-rules-change")
    check_landing("http://orrin.example/help/login", f"{SITE}/help/login/")


@pytest.mark.parametrize(
    ("asked", "landed", "is_dead"),
    [
        ("/news/mill", "https://buyer.example/", True),
        ("/news/mill", f"{SITE}/uk/en-GB/index.html", True),
        ("/?p=12", f"{SITE}/", True),
        ("/news/mill", f"{SITE}/?p=12", False),
        ("/news/mill", f"{SITE}/ir", False),
        ("/blog/", "https://blog.orrin.example/", False),
        ("/index.php?utm_source=a", f"{SITE}/de/", False),
    ],
)
def test_only_a_deep_link_that_ends_at_a_home_page_is_dead(asked, landed, is_dead):
    assert leads_home(SITE + asked, landed) == is_dead
