import random
from dataclasses import replace

import pytest
from django.db import connection

from claims.models import Claim, Document
from publishing.search import matching
from publishing.terms import terms_of
from responses.erasing.carrying_out import erase
from responses.erasing.finding import of_words
from tests.support.published import document, publish, report, statement, words

pytestmark = pytest.mark.django_db

SAID = {
    "depot": ("en", "We are closing the company’s Århus depots by 2030."),
    "zero": ("", "Our fleet will be net-zero, with zero net cost."),
    "usine": ("fr", "L’usine sera fermée et les émissions réduites."),
    "haus": ("de-AT", "Wir bauen größere Häuser."),
    "rail": ("zh", "我们将建设铁路。"),
}
FINDS = {
    "closed DEPOT": {"depot"},
    "arhus company": {"depot"},
    "depot fleet": set(),
    '"net zero"': {"zero"},
    "“zero fleet”": set(),
    '"zero fleet': {"zero"},
    "ｆｌｅｅｔ": {"zero"},
    "usines fermer emission": {"usine"},
    "GROSSERE haus": {"haus"},
    "铁路": {"rail"},
    "ferries": {"zero"},
    '"cost ferries"': set(),
    "depot OR fleet": set(),
    "dep*": set(),
    "": set(),
    '"" * -': set(),
    "depot " * 40: set(),
}


def found(typed):
    return matching(Claim.objects.all(), typed, most=10)


def test_words_are_found_by_stem_and_phrase_in_each_language_whatever_is_typed():
    made, page = report(), document("https://example.org/a").as_page()
    names = {
        statement(
            made,
            quote,
            document=Document.objects.store(replace(page, language=language)),
            restatement="Ferries will run clean." if name == "zero" else "",
        ).pk: name
        for name, (language, quote) in SAID.items()
    }
    for typed, expected in FINDS.items():
        assert {names[pk] for pk in found(typed)} == expected, typed
    chance = random.Random(3)
    marks = [*"\"'\\%_*:^&|!()<->+{};, \x00\ud800\u202e“"]
    for _ in range(100):
        before, after = ("".join(chance.choices(marks, k=6)) for _ in range(2))
        assert [names[pk] for pk in found(f"{before}fleet{after}")] == ["zero"]


def test_erased_words_leave_the_index_and_private_ones_never_enter_it(admin_user):
    made, analysis = report(), report("Auk Air")
    analysis.private, analysis.subject = True, None
    statement(analysis, "Auk Air will fly to Skerryvore.")
    statement(made, "Ines Marlowe-Quist will open the line.", "opinion")
    kept = statement(made, "We will open a depot.", "opinion", restatement="Marlowe-Quist will.")
    publish(made)
    assert len(found("marlowe")) == 2

    erase(lambda: of_words("Marlowe Quist"), reason="It is private.", by=admin_user)

    assert found("open") == [kept.pk]
    tables = ["publishing_search"] + ["publishing_search_data"] * (connection.vendor == "sqlite")
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"SELECT * FROM {table}")
            held = b" ".join(
                cell if isinstance(cell, bytes) else str(cell).encode()
                for row in cursor.fetchall()
                for cell in row
            )
            depot, *gone = (t[-8:].encode() for t in terms_of("depot marlowe skerryvore", "en"))
            assert depot in held
            assert not any(term in held for term in gone)


@pytest.mark.parametrize("few", [0, 300])
def test_a_search_stops_counting_at_its_limit_and_the_api_still_gives_every_match(
    client, monkeypatch, few
):
    monkeypatch.setattr("publishing.search._FEW", few)
    for module in ("views.lists", "api.findings"):
        monkeypatch.setattr(f"publishing.{module}.MOST_COUNTED", 3)
    made, unpublished = report(), report("Auk Air")
    for name in "abcde":
        statement(made, f"{'Quiet' if name < 'd' else 'Loud'} lines: {name}", "opinion")
        statement(unpublished, f"Quiet lines: {name.upper()}", "opinion")
    publish(made)

    page = client.get("/search/?q=line")
    assert [each.claim.quote[-1] for each in page.context["standings"]] == list("edc")
    assert "More than 3 statements Only the first 3 are listed." in words(page)
    assert "More than" not in words(client.get("/search/?q=quiet"))

    address, pages = "/api/v1/claims?q=line&limit=2", []
    while address:
        answer = client.get(address).json()
        pages.append((answer["count"], "".join(each["quote"][-1] for each in answer["results"])))
        address = answer["next"]
    assert pages == [(None, "ab"), (None, "cd"), (None, "e")]
    assert client.get("/api/v1/claims?q=quiet&limit=1").json()["count"] == 3
    assert client.get("/api/v1/claims?q=line&held=true").json()["count"] == 0
