import random
from dataclasses import replace

import pytest
from django.db import connection

from claims.models import Claim, Document
from publishing.search import matching
from publishing.terms import terms_of
from responses.erasing.carrying_out import erase
from responses.erasing.finding import of_words
from tests.support.published import document, publish, report, statement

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


def test_words_are_found_by_stem_and_phrase_in_each_language_whatever_is_typed():
    made, page = report(), document("https://example.org/a").as_page()
    names = {
        statement(
            made,
            quote,
            document=Document.objects.store(replace(page, language=language)),
            restatement="Ferries will run clean." if name == "zero" else "",
        ): name
        for name, (language, quote) in SAID.items()
    }
    for typed, expected in FINDS.items():
        assert {names[c] for c in matching(Claim.objects.all(), typed)} == expected, typed
    chance = random.Random(3)
    marks = [*"\"'\\%_*:^&|!()<->+{};, \x00\ud800\u202e“"]
    for _ in range(100):
        before, after = ("".join(chance.choices(marks, k=6)) for _ in range(2))
        assert [names[c] for c in matching(Claim.objects.all(), f"{before}fleet{after}")] == [
            "zero"
        ]


def test_erased_words_leave_the_index_and_private_ones_never_enter_it(admin_user):
    made, analysis = report(), report("Auk Air")
    analysis.private, analysis.subject = True, None
    statement(analysis, "Auk Air will fly to Skerryvore.")
    statement(made, "Ines Marlowe-Quist will open the line.", "opinion")
    kept = statement(made, "We will open a depot.", "opinion", restatement="Marlowe-Quist will.")
    publish(made)
    assert matching(Claim.objects.all(), "marlowe").count() == 2

    erase(lambda: of_words("Marlowe Quist"), reason="It is private.", by=admin_user)

    assert list(matching(Claim.objects.all(), "open")) == [kept]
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
