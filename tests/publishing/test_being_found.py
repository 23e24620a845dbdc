import json
from datetime import date

import pytest
from lxml import etree, html
from protego import Protego

from publishing.views import lists, sitemap
from subjects.models import Subject
from tests.support.published import checked, publish, report, statement, words

pytestmark = pytest.mark.django_db


def found(client, **query):
    return [s.claim.quote for s in client.get("/search/", query).context.get("standings", [])]


def located(client, address):
    return etree.fromstring(client.get(address).content).xpath("//*[local-name()='loc']/text()")


def test_the_search_page_filters_and_pages_with_current_reports_first(client, monkeypatch):
    made, other = report(), report("Auk Air")
    checked(made, "We opened a depot.", "true", kind="factual")
    checked(made, "We will shut depots.", "false")
    checked(other, "We will rent a depot.")
    old = report(subject=made.subject, as_of=date(2024, 1, 1))
    statement(old, "Depots are lovely.", "opinion", kind="")
    for each in (made, other, old):
        publish(each)

    assert found(client, q="depot", subject="auk-air") == ["We will rent a depot."]
    assert found(client, q="depot", kind="factual") == ["We opened a depot."]
    assert found(client, answer="False") == ["We will shut depots."]
    assert len(found(client, answer="graded")) == 2
    assert found(client) == []
    assert "Nothing was found" in words(client.get("/search/?q=ferry"))
    assert "at most 200 characters" in words(client.get("/search/", {"q": "a" * 201}))
    monkeypatch.setattr(lists, "PAGE_SIZE", 3)
    assert found(client, q="depot", page=2) == ["Depots are lovely."]
    assert "Earlier report" in words(client.get("/search/?q=lovely"))


def test_a_claim_page_has_one_claim_review_a_preview_and_a_citation(client, settings):
    settings.RELIABILITY_SITE_URL = "https://record.example"
    made, quote = report(), "We will end </script><!-- & all that."
    graded, unresolved = checked(made, quote, "mostly_true"), checked(made, "We will try.")
    publish(made)

    response = client.get(f"/claims/{graded.public_id}/?utm_source=mail")
    page, address = (
        html.fromstring(response.text),
        f"https://record.example/claims/{graded.public_id}/",
    )
    [review] = map(json.loads, page.xpath("//script[@type='application/ld+json']/text()"))
    assert (review["claimReviewed"], review["url"]) == (quote, address)
    assert review["reviewRating"]["ratingValue"] == 4
    assert review["itemReviewed"]["datePublished"] == "2021-03-04"
    assert page.xpath("//link[@rel='canonical']/@href") == [address]
    assert page.xpath("//meta[@property='og:url']/@content") == [address]
    assert "/subjects/tern-rail/feed.atom" in page.xpath("//link[@rel='alternate']/@href")
    assert f"unreviewed (local engine). {address}" in words(response)
    [image] = page.xpath("//meta[@property='og:image']/@content")
    picture = client.get(image.removeprefix("https://record.example"))
    assert b"".join(picture.streaming_content).startswith(b"\x89PNG")
    other = client.get(f"/claims/{unresolved.public_id}/").text
    assert '"alternateName": "Unresolvable"' in other
    assert "ratingValue" not in other


def test_robots_leads_through_the_index_to_every_page(client, monkeypatch):
    monkeypatch.setattr(sitemap, "PAGE_SIZE", 2)
    made = report()
    claims = [statement(made, f"Line {n} is lovely.", "opinion") for n in range(3)]
    publish(made)
    robots = Protego.parse(client.get("/robots.txt").text)
    [index] = robots.sitemaps
    pages = [page for part in located(client, index) for page in located(client, part)]
    assert pages[-3:] == [f"http://testserver/claims/{claim.public_id}/" for claim in claims]
    assert "http://testserver/subjects/tern-rail/" in pages
    assert all(robots.can_fetch(page, "any") for page in pages)
    assert {client.get(page).status_code for page in pages} == {200}
    for missing in ("claims-3", "claims-0", "replies-1"):
        assert client.get(f"/sitemap-{missing}.xml").status_code == 404


@pytest.mark.parametrize(("is_person", "kind"), [(True, "Person"), (False, "Organization")])
def test_a_claim_review_says_whether_a_person_or_an_organisation_spoke(client, is_person, kind):
    made = report()
    claim = checked(made, "We will dig.", "true")
    publish(made)
    Subject.objects.update(is_person=is_person)
    page = html.fromstring(client.get(f"/claims/{claim.public_id}/").text)
    [review] = map(json.loads, page.xpath("//script[@type='application/ld+json']/text()"))
    assert review["itemReviewed"]["author"]["@type"] == kind
