"""A claim in one language, and its record in another."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from engines import open_models
from engines.interface import Question
from engines.local import models
from engines.local.across.panel import Panel
from engines.local.across.sightings import sighting_of
from engines.rules.claims import same_claim_across, searches_across
from engines.rules.reading.foreign import foreign_statements
from method.evidence import Stance
from method.outcomes import grade
from method.periods import Period
from method.statements import Kind
from method.terms import Shape, Terms
from tests.engines.cases import SUBJECT, TODAY, page, passage

FRENCH = "fr", "Nous ouvrirons un dépôt de fret à Keld d'ici au 30 juin 2022."
GERMAN = "de", "Wir werden bis Mitte 2022 eine Nachtverbindung zwischen Keld und Marl eröffnen."
ENGLISH = "en", "We will open a freight depot at Keld by 30 June 2022."
TREES = "de", "Wir werden bis Ende 2021 insgesamt 12.000 Bäume pflanzen."
CARRIED = "fr", "En 2020, nous avons transporté 1 200 000 voyageurs."
SPLIT_YEAR = "fr", "En 2019/20, nous avons transporté 1 200 000 voyageurs."
OPENED = "Orrery Rail opened its freight depot at Keld on 14 June 2022."
CUT = "fr", "Nous réduirons nos émissions de 20 % en 2021."
RANGE = "de", "Wir werden 2021 zwischen 30 und 40 Busse kaufen."
SAID_ON, DUE = date(2021, 3, 10), date(2022, 6, 30)


class Answering:
    """Stands in for a model, with one answer to everything."""

    def __init__(self, answer):
        self.entailment = self.relevance = lambda pairs: [answer] * len(pairs)


def stated(language, text):
    source = replace(page(text), language=language)
    known = SUBJECT, source.url, source.title, SAID_ON, text
    if language == "en":
        thing, period = "a freight depot at Keld", Period(SAID_ON, DUE)
        terms = Terms(Kind.PROMISE, Shape.EVENT, thing, SAID_ON, period, names=("Keld",))
        said = text.replace("We", SUBJECT.name)
        return Question(*known, said, Kind.PROMISE, DUE, TODAY, language, terms), source
    (said,) = foreign_statements(source, SUBJECT, TODAY)
    asked = Question(*known, said.restatement, said.kind, said.due, TODAY, language, said.terms)
    return asked, source


def verdict_on(asked, terms, language, record):
    seen = sighting_of(asked, terms, replace(passage(record, "2022-12-05"), language=language))
    return seen and grade(terms, [seen.reading]).verdict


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
        (FRENCH, "en", "Orrery Rail postponed its Keld freight depot to May 2023.", "false"),
        (FRENCH, "en", "Orrery Rail will open its Keld freight depot in May 2023.", "false"),
        (FRENCH, "en", "Orrery Rail will open a larger Keld freight depot in May 2023.", None),
        (FRENCH, "en", "Orrery Rail has opened its freight depot at Keld.", "unresolvable"),
        (FRENCH, "en", "Orrery Rail cancelled its freight depot at Keld in 2020.", None),
        (CUT, "en", "Orrery Rail cut its emissions by 5% in May 2021.", None),
        (FRENCH, "fr", "Orrery Rail a reporté le dépôt de fret de Keld en novembre.", "false"),
        (FRENCH, "fr", "Orrery Rail a reporté le dépôt de fret de Keld en mai.", "unresolvable"),
        (FRENCH, "fr", "Orrery Rail a reporté le dépôt de fret de Keld à mai.", "false"),
        (FRENCH, "de", "Orrery Rail hat das Güterdepot in Keld auf Mai verschoben.", "false"),
        (FRENCH, "en", "Orrery Rail postponed its Keld freight depot to May.", "false"),
        (TREES, "en", "Orrery Rail planted 400 trees on 30 December 2021.", None),
        (CUT, "en", "Orrery Rail cut its emissions by 25% in 2021.", "true"),
        (CUT, "en", "Orrery Rail cut its emissions by 5% in 2021.", "false"),
        (RANGE, "en", "Orrery Rail bought 35 buses in 2021.", "true"),
    ],
)
def test_code_alone_says_what_a_passage_could_show(claim, language, record, verdict):
    asked, _ = stated(*claim)
    assert verdict_on(asked, asked.terms, language, record) == verdict


def test_edited_terms_decide_the_date_the_figure_and_the_thing():
    depot, trees = stated(*FRENCH)[0], stated(*TREES)[0]
    sooner = replace(depot.terms, period=Period(SAID_ON, date(2022, 3, 31)))
    assert verdict_on(depot, sooner, "en", OPENED) == "false"
    elsewhere = replace(depot.terms, thing="a freight depot at Marl", names=("Marl",))
    assert verdict_on(depot, elsewhere, "en", OPENED) is None
    assert verdict_on(depot, elsewhere, "en", OPENED.replace("Keld", "Marl")) == "true"
    fewer = replace(trees.terms.figure, low=Decimal(4000), high=Decimal(4000))
    planted = "By 31 December 2021, Orrery Rail had planted 4,000 trees."
    assert verdict_on(trees, replace(trees.terms, figure=fewer), "en", planted) == "true"


def test_each_method_reads_for_itself_and_numbers_the_passages_from_one():
    asked, _ = stated(*ENGLISH)
    german = passage("Am 14. Juni eröffnete Orrery Rail das Güterdepot in Keld.", "2022-06-15")
    evidence = [passage(OPENED, "2022-06-15"), replace(german, language="de")]
    read = Panel(Answering(0.9), Answering(0.1)).read(asked, asked.terms, evidence)
    assert [[reading.passage for reading in each] for each in read] == [[2], [], [2]]


def test_a_picked_passage_has_the_stance_that_the_terms_give_it():
    (asked, source), late = stated(*FRENCH), OPENED.replace("June", "November")
    record = page(late, on="2022-11-15", host="gazette.example")
    panel = Panel(Answering(0.9), Answering(0.9))
    picked = panel.pick(asked, asked.terms, source, [source, record])
    assert [(each.quote, each.stance) for each in picked] == [(late, Stance.CONTRADICTS)]


def test_searches_are_in_both_languages():
    asked, _ = stated(*FRENCH)
    texts = [query.text for query in searches_across(asked, asked.terms)]
    assert {"Orrery Rail dépôt fret Keld", "Orrery Rail depot freight Keld 2022"} <= set(texts)


def test_a_translation_is_a_repeat_and_another_place_is_not():
    french, _ = stated(*FRENCH)
    assert same_claim_across(french, stated(*ENGLISH)[0])
    assert not same_claim_across(french, stated("fr", FRENCH[1].replace("Keld", "Marl"))[0])


def test_a_foreign_page_on_something_else_needs_no_model():
    asked, source = stated(*FRENCH)
    other = page("Orrery Rail opened a shop at Keld.", on="2022-06-15", host="gazette.example")
    assert Panel(None, None).pick(asked, asked.terms, source, [other]) == []


@pytest.mark.slow
@pytest.mark.models
@pytest.mark.parametrize(
    ("claim", "language", "text"),
    [
        (FRENCH, "en", OPENED),
        (ENGLISH, "de", "Am 14. Juni eröffnete Orrery Rail das Güterdepot in Keld."),
        (TREES, "en", "Orrery Rail planted 12,500 trees in 2021."),
    ],
)
def test_a_promise_is_settled_by_a_page_in_another_language(claim, language, text):
    panel = Panel(
        models.PairModel(open_models.MULTILINGUAL_INFERENCE, folder=None, cache=None),
        models.Embedder(open_models.MULTILINGUAL_EMBEDDER, folder=None, cache=None),
    )
    asked, source = stated(*claim)
    record = replace(page(text, on="2022-06-15", host="gazette.example"), language=language)
    evidence = panel.pick(asked, asked.terms, source, [source, record])
    assert [(item.quote, item.stance) for item in evidence] == [(text, Stance.CONFIRMS)]
    outcomes = [grade(asked.terms, each) for each in panel.read(asked, asked.terms, evidence)]
    assert [(outcome.verdict, outcome.on_time) for outcome in outcomes].count(("true", True)) >= 2
