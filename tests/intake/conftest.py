import pytest

from tests.support.wikidata import FILM, entity, organisation, person, politician, serve_wikidata


@pytest.fixture
def wikidata(live):
    """Serves the items below, and gives the `internet` stand-in. Call `.mend()` after an outage."""
    items = [
        organisation("Q1", "Tern Rail", "https://tern.example", aliases=["Tern Trains"]),
        organisation("Q2", "Tern Rail", "https://models.example", description="toy maker"),
        organisation("Q3", "Gull Bus"),
        politician("Q4", "Ann Lee"),
        person("Q6", "Bo Quiet", articles=0),
        entity("Q7", "Wings", P31=FILM),
    ]
    live.mend = lambda: serve_wikidata(live, items)
    live.mend()
    return live


@pytest.fixture
def ask(client, wikidata):
    """Sends the form from an address, and follows where it leads."""

    def post(address="192.0.2.1", **data):
        return client.post("/requests/", data, follow=True, REMOTE_ADDR=address)

    return post
