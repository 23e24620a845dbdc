"""A claim in one language, and its record in another."""

from dataclasses import replace

import pytest

from engines.interface import Question
from engines.local.across.sightings import sighting_of
from engines.local.criteria import write_test
from engines.local.engine import LocalEngine
from engines.local.queries import plan_searches
from engines.rules.claims import same_claim, trace_promise
from engines.rules.reading.statements import read_statements
from method.panel import decide
from tests.engines.cases import SUBJECT, TODAY, page, passage

FRENCH = "fr", "Nous ouvrirons un dépôt de fret à Keld d'ici au 30 juin 2022."
GERMAN = "de", "Wir werden bis Mitte 2022 eine Nachtverbindung zwischen Keld und Marl eröffnen."
ENGLISH = "en", "We will open a freight depot at Keld by 30 June 2022."
TREES = "de", "Wir werden bis Ende 2021 insgesamt 12.000 Bäume pflanzen."
CARRIED = "fr", "En 2020, nous avons transporté 1 200 000 voyageurs."
SPLIT_YEAR = "fr", "En 2019/20, nous avons transporté 1 200 000 voyageurs."
OPENED = "Orrery Rail opened its freight depot at Keld on 14 June 2022."


def stated(language, text):
    source = replace(page(text), language=language)
    (said,) = read_statements(source, SUBJECT, as_of=TODAY)
    known = SUBJECT, source.url, source.title, source.published, said.quote, said.restatement
    return Question(*known, said.kind, said.due, TODAY, language), source


@pytest.mark.parametrize(
    ("claim", "language", "record", "verdict"),
    [
        (FRENCH, "en", OPENED, "true"),
        (("fr", FRENCH[1][:-1] + ", pour réduire nos coûts."), "en", OPENED, "true"),
        (FRENCH, "en", "Orrery Rail opened its Keld freight depot on 3 November 2022.", "false"),
        (FRENCH, "en", "Orrery Rail has cancelled its planned freight depot at Keld.", "false"),
        (FRENCH, "en", "Orrery Rail has not cancelled its freight depot at Keld.", None),
        (FRENCH, "en", "Orrery Rail opened a cafe at its Keld freight depot in November.", None),
        (FRENCH, "en", "Orrery Rail opened a second freight depot at Keld in November.", None),
        (FRENCH, "en", "Orrery Rail closed its freight depot at Keld in November.", None),
        (FRENCH, "en", OPENED.replace("freight", "bus"), None),
        (FRENCH, "en", OPENED.replace("Keld", "Marl"), None),
        (FRENCH, "en", "Marl Lines opened a freight depot at Keld, beating Orrery Rail.", None),
        (FRENCH, "fr", "Orrery Rail aurait abandonné son dépôt de fret de Keld.", None),
        (GERMAN, "en", "Orrery Rail has not opened the night route from Keld to Marl.", "false"),
        (ENGLISH, "de", "Am 14. Juni eröffnete Orrery Rail das Güterdepot in Keld.", "true"),
        (ENGLISH, "fr", "Orrery Rail a ouvert le dépôt de fret de Keld en juillet.", "mostly_true"),
        (TREES, "en", "Orrery Rail planted 12,500 trees in 2021.", "true"),
        (TREES, "en", "By 31 December 2021, Orrery Rail had planted 4,000 trees.", "false"),
        (TREES, "en", "Orrery Rail planted 400 trees in December 2021.", None),
        (CARRIED, "de", "Orrery Rail hat 2020 rund 1,19 Mio. Fahrgäste befördert.", "true"),
        (CARRIED, "en", "Orrery Rail carried 800,000 passengers in 2020.", "false"),
        (CARRIED, "en", "Orrery Rail carried 800,000 passengers in 2019.", None),
        (SPLIT_YEAR, "en", "Orrery Rail carried 800,000 passengers in 2020.", None),
    ],
)
def test_code_alone_says_what_a_passage_could_show(claim, language, record, verdict):
    seen = sighting_of(stated(*claim)[0], replace(passage(record, "2022-12-05"), language=language))
    assert (seen and seen.point.grade.verdict) == verdict


def test_the_test_names_the_thing_its_figure_and_its_date():
    criterion = write_test(stated(*TREES)[0])["true"]
    assert all(part in criterion for part in ("12.000 Bäume", "11,765", "31 December 2021"))


def test_searches_are_in_both_languages():
    texts = [query.text for query in plan_searches(stated(*FRENCH)[0])]
    assert {"Orrery Rail dépôt fret Keld", "Orrery Rail depot freight Keld 2022"} <= set(texts)


def test_a_translation_is_a_repeat_and_another_place_is_not():
    french, source = stated(*FRENCH)
    assert same_claim(french, stated(*ENGLISH)[0])
    assert not same_claim(french, stated("fr", FRENCH[1].replace("Keld", "Marl"))[0])
    assert trace_promise(french, source, [source]) == []


def test_a_foreign_page_on_something_else_needs_no_model(tmp_path):
    (asked, source), engine = stated(*FRENCH), LocalEngine(models_dir=tmp_path)
    other = page("Orrery Rail opened a shop at Keld.", on="2022-06-15", host="gazette.example")
    assert engine.pick_evidence(asked, write_test(asked), source=source, pages=[other]) == []
    assert not engine.reads("es")


@pytest.mark.slow
@pytest.mark.models
def test_a_french_promise_is_settled_by_an_english_page():
    (asked, source), engine = stated(*FRENCH), LocalEngine()
    test, record = write_test(asked), page(OPENED, on="2022-06-15", host="gazette.example")
    evidence = engine.pick_evidence(asked, test, source=source, pages=[source, record])
    assert [(item.quote, item.stance) for item in evidence] == [(OPENED, "confirms")]
    ballots = engine.judge(asked, test, evidence)
    assert (decide(ballots).verdict, decide(ballots).on_time) == ("true", True)
    assert "in French and the passage in English" in ballots[1].reasoning
    assert engine.measure(asked, evidence)[0].similarity > 0.3
