import re

import pytest

from tests.support.published import filled_edition, words
from tests.support.reviewing import REPLY

pytestmark = pytest.mark.django_db


def links(html, tag):
    return re.findall(r'href="([^"#]+)', html.partition(f"<{tag}")[2].partition(f"</{tag}>")[0])


def test_the_header_leads_with_reports_and_the_footer_reaches_every_other_feature(client):
    page = client.get("/search/").text
    assert links(page, "nav") == ["/", "/search/", "/how-it-works/"]
    assert 'aria-current="page">Search claims' in page
    features = "compare coming-due corrections analyse calibration methodology challenges"
    features += " companies indicators privacy terms crawler"
    assert {f"/{name}/" for name in features.split()} < set(links(page, "footer"))


def test_a_reader_of_a_verdict_is_told_that_it_has_been_answered(client):
    address = f"/claims/{filled_edition().claims.get(quote__contains='line 5').public_id}/"
    assert "Read the reply" not in words(client.get(address))
    client.post(f"{address}reply/", REPLY)
    assert "Read the reply" in words(client.get(address)).partition("The fixed test")[0]
