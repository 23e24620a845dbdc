"""French and German statements, dates and amounts, read by rule."""

import random
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from engines.interface import Question
from engines.rules.language.foreign import amounts_in, dates_in
from engines.rules.language.lexicon import foreign_languages, table
from engines.rules.reading.foreign import foreign_statements, foreign_terms
from method.statements import CHECKABLE
from tests.engines.cases import SUBJECT, TODAY, page

# Each is said on 10 March 2021, and is followed by its kind and its due date or its status.
FRENCH = """
Nous ouvrirons un dépôt à Keld d’ici fin 2025. | promise 2025-12-31
Nous allons lancer un train de nuit au printemps prochain. | promise 2021-06-30
Orrery Rail compte recruter 300 conducteurs d'ici à la mi-2022. | promise 2022-08-31
Le groupe prévoit d'investir 2,5 milliards d'euros à l'horizon 2024. | promise 2024-12-31
Nous nous engageons à réduire nos émissions de 3,5 % avant 2023. | promise 2022-12-31
La nouvelle gare de Keld sera inaugurée le 1er septembre. | promise 2021-09-01
Le pont de Keld devrait rouvrir au deuxième trimestre 2022. | promise 2022-06-30
Nous espérons livrer la première rame début 2023. | promise 2023-03-31
La ligne de Keld ouvre en octobre. | promise 2021-10-31
D'ici deux ans, nous aurons remplacé tous les distributeurs de billets. | promise 2023-03-10
Notre objectif est d'atteindre 1 200 000 voyageurs en 2024. | promise 2024-12-31
La mise en service du dépôt est prévue pour le 30/06/2022. | promise 2022-06-30
Nous publierons les horaires avant la fin de l'année. | promise 2021-12-31
Nous fermerons l'atelier de Keld l'année prochaine. | promise 2022-12-31
Nous avons ouvert Keld en 2019 et ouvrirons Marl au second semestre 2022. | promise 2022-12-31
Nous planterons 2000 arbres entre 2022 et 2024. | promise 2024-12-31
Dès janvier 2022, nous proposerons le wifi à bord. | promise 2022-01-31
Nous mettrons en service dix rames au plus tard le 5 mai 2022. | promise 2022-05-05
Nous construirons un atelier à Marl d’ici la fin du mois de juin 2023. | promise 2023-06-30
Nous pensons que nous ouvrirons la gare de Marl en 2023. | promise 2023-12-31
Nous prévoyons que le marché du fret augmentera de 4 % en 2023. | prediction 2023-12-31
Le prix du diesel dépassera 2 euros d'ici 2023. | prediction 2023-12-31
Nous avons annoncé l'ouverture d'une gare à Marl pour juin 2023. | promise 2023-06-30
Nous construirons un jour un tunnel sous la baie. | promise no_time_limit
Nous n'ouvrirons la gare de Marl qu'après 2024. | promise no_time_limit
Nous continuerons à faire toujours mieux. | promise vague
En 2020, nous avons transporté 1.200.000 voyageurs. | factual pending
Notre chiffre d'affaires a progressé de 3,5 % en 2020. | factual pending
Nous avons inauguré le dépôt de Keld en mai. | factual pending
Nous employons 450 salariés. | factual pending
Nous sommes fiers de nos trains. | None opinion
Sans la tempête, nous aurions ouvert plus tôt. | None counterfactual
Notre enquête interne a recueilli 300 réponses. | factual internal_only
Nous ouvrirons la gare de Marl avant la mi-2023. | promise 2023-08-31
Initialement prévue en 2021, la gare de Marl ouvrira en mai 2023. | promise 2023-05-31
Nous porterons notre parc de 20 rames en 2021 à 50 rames en 2024. | promise 2024-12-31
Nous ouvrirons la gare de Marl dans les 18 mois suivant l'accord. | promise no_time_limit
Nous investirons 25 M€ sur la période 2022-2024. | promise 2024-12-31
Notre concurrent Transmarl ouvrira une gare à Marl en 2023. | prediction 2023-12-31
Nous avions prévu d'ouvrir la gare en 2022. |
Si la région paie, nous ouvrirons la gare en 2022. |
Selon le maire, la gare ouvrira en 2022. |
« Nous ouvrirons un port en 2022 », a indiqué Léa Morin, directrice de Transmarl. |
Pour Léa Morin, PDG de Transmarl : « Nous ouvrirons un port en 2022. » |
Vous trouverez les horaires dans nos gares. |
Le soir, les voyageurs admirent les environs. |
"""
GERMAN = """
Wir werden bis Mitte 2024 ein Depot in Keld eröffnen. | promise 2024-08-31
Bis Ende 2025 wollen wir 1.200.000 Fahrgäste befördern. | promise 2025-12-31
Der Bahnhof Keld soll im Frühjahr 2022 in Betrieb gehen. | promise 2022-06-30
Orrery Rail plant, im dritten Quartal 2022 einen Nachtzug einzuführen. | promise 2022-09-30
Im Oktober führen wir ein neues Ticket ein. | promise 2021-10-31
Wir werden den Bahnhof Marl noch vor Jahresende eröffnen. | promise 2021-12-31
Wir werden den Bahnhof Marl statt im Juni 2021 erst im Mai 2023 eröffnen. | promise 2023-05-31
Wir werden die Flotte von 20 Zügen in 2021 auf 50 Züge in 2024 erhöhen. | promise 2024-12-31
Wir werden das Depot innerhalb von 18 Monaten nach der Zusage eröffnen. | promise no_time_limit
Wir werden das Depot zum Jahreswechsel 2022/23 eröffnen. | promise 2023-01-31
Unser Wettbewerber Transmarl wird 2023 einen Bahnhof eröffnen. | prediction 2023-12-31
Dazu Lea Moll, Chefin von Transmarl: „Wir werden 2023 einen Hafen eröffnen.“ |
Wir eröffnen 2023 eine Werkstatt in Marl. | promise 2023-12-31
Die Brücke wird am 1. Juni 2022 eröffnet. | promise 2022-06-01
Wir verpflichten uns, den Ausstoß bis 2024 um 3,5 % zu senken. | promise 2024-12-31
Wir investieren bis 2023 rund 2,5 Mrd. Euro in neue Züge. | promise 2023-12-31
Wir kündigen an, dass wir die Strecke bis zum 30.06.2022 sanieren werden. | promise 2022-06-30
Innerhalb von zwei Jahren werden wir alle Automaten ersetzen. | promise 2023-03-10
Wir hoffen, den ersten Zug Anfang nächsten Jahres zu liefern. | promise 2022-03-31
Die Eröffnung des Depots ist für das zweite Halbjahr 2022 geplant. | promise 2022-12-31
Bis Jahresende stellen wir 300 Lokführer ein. | promise 2021-12-31
Ab Januar 2022 bieten wir WLAN in allen Zügen an. | promise 2022-01-31
Unser Ziel ist es, bis spätestens 2025 2000 Bäume zu pflanzen. | promise 2025-12-31
Noch in diesem Jahr werden wir den Fahrplan veröffentlichen. | promise 2021-12-31
Wir haben beschlossen, die Halle in Keld bis Ende März 2023 zu schließen. | promise 2023-03-31
Wir werden das Werk im Winter 2022/23 erweitern. | promise 2023-03-31
Wir gehen davon aus, dass wir den Bahnhof 2023 eröffnen. | promise 2023-12-31
Wir erwarten, dass der Frachtmarkt 2023 um 4 Prozent wächst. | prediction 2023-12-31
Der Dieselpreis dürfte bis 2023 auf 2 Euro steigen. | prediction 2023-12-31
Orrery Rail hat angekündigt, bis Juni 2023 einen Bahnhof zu eröffnen. | promise 2023-06-30
Die modernisierte Halle geht 2023 in Betrieb. | promise 2023-12-31
Der erste Zug fährt ab Dezember 2022 nach Marl. | promise 2022-12-31
Unsere Mitarbeiter werden regelmäßig geschult. |
Wir werden eines Tages einen Tunnel bauen. | promise no_time_limit
Wir werden den Tunnel frühestens 2024 bauen. | promise no_time_limit
Wir wollen immer besser werden. | promise vague
Im Jahr 2020 haben wir 1.200.000 Fahrgäste befördert. | factual pending
Unser Umsatz stieg 2020 um 3,5 %. | factual pending
Wir eröffneten im Mai das Depot in Keld. | factual pending
Wir haben im Mai das Depot in Keld eröffnet. | factual pending
Wir beschäftigen 450 Mitarbeiter. | factual pending
Unsere Strecke wird seit 2019 elektrisch betrieben. | factual pending
Wir sind stolz auf unsere Züge. | None opinion
Ohne den Sturm hätten wir früher eröffnet. | None counterfactual
Wir wollten den Bahnhof 2022 eröffnen. |
Wenn das Land zahlt, werden wir 2022 eröffnen. |
Laut Bürgermeister wird der Bahnhof 2022 eröffnet. |
„Wir werden 2022 einen Hafen eröffnen“, sagte Lea Moor, Chefin der Transmarl. |
Im Herbst werden die Tage kürzer. |
Im Sommer sitzen viele Reisende am Fenster. |
"""
CASES = [
    (language, *map(str.strip, line.split("|")))
    for language, lines in (("fr", FRENCH), ("de", GERMAN))
    for line in lines.strip().splitlines()
]


def written(language, body, **details):
    return replace(page(body, **details), language=language)


def said_in(source):
    return list(foreign_statements(source, SUBJECT, TODAY))


@pytest.mark.parametrize(("language", "text", "expected"), CASES)
def test_a_sentence_gets_its_kind_and_its_due_date(language, text, expected):
    found = said_in(written(language, text))
    assert [f"{s.kind} {s.due or s.status}" for s in found] == [expected] * bool(expected)
    for said in found:
        assert said.quote == text
        assert (said.terms is not None) == (said.status in CHECKABLE)
        assert said.terms is None or said.terms.due == said.due


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("fr", "Nous ouvrirons un dépôt à Keld en 2023.", "event full Keld 2023-01-01"),
        ("fr", "Nous lancerons un essai à Marl d'ici 2023.", "event trial Marl 2021-03-10"),
        ("fr", "Nous ne fermerons pas la gare de Marl en 2023.", "state full Marl 2023-01-01"),
        ("de", "Wir haben im Mai das Depot in Keld eröffnet.", "event full Keld 2020-05-01"),
    ],
)
def test_a_statement_has_its_shape_its_stage_its_names_and_its_period(language, text, expected):
    (said,) = said_in(written(language, text))
    terms = said.terms
    assert f"{terms.shape} {terms.stage} {' '.join(terms.names)} {terms.period.first}" == expected
    known = SUBJECT, "", "", terms.said_on, text, said.restatement, said.kind, said.due
    assert foreign_terms(Question(*known, TODAY, language)) == terms


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "de",
            "Wir werden bis Ende 2021 12.000 Bäume pflanzen.",
            (12000, 12000, "", "floor", "by"),
        ),
        ("fr", "Nous réduirons nos coûts de 5 % en 2022.", (-5, -5, "%", "ceiling", "over")),
        ("fr", "Nous investirons 30 à 40 M€ d'ici 2023.", (3e7, 4e7, "€", "both", "at")),
        ("de", "Wir beschäftigen 450 Mitarbeiter.", (450, 450, "", "both", "at")),
        ("fr", "Nous augmenterons le parc de 20 à 50 rames d'ici 2024.", None),
    ],
)
def test_a_figure_has_its_sign_its_unit_its_ends_and_its_timing(language, text, expected):
    (said,) = said_in(written(language, text))
    figure, timing = said.terms.figure, said.terms.timing
    assert (figure and (figure.low, figure.high, figure.unit, figure.ends, timing)) == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("fr", "Nous ouvrirons la gare de Keld d'ici juin 2023 et la gare de Marl d'ici fin 2024."),
        ("fr", "Nous ouvrirons la gare de Keld en juin 2023 et fermerons celle de Marl en 2024."),
        ("de", "Wir werden das Depot in Keld bis Juni 2023 und das in Marl bis 2024 eröffnen."),
        ("de", "Wir werden bis Juni 2023 ein Depot in Keld und bis 2024 eines in Marl bauen."),
    ],
)
def test_each_deadline_is_a_claim_of_its_own(language, text):
    found = said_in(written(language, text))
    assert [(said.terms.names, said.due) for said in found] == [
        (("Keld",), date(2023, 6, 30)),
        (("Marl",), date(2024, 12, 31)),
    ]
    assert ["Keld" in said.restatement for said in found] == [True, False]


def test_items_take_their_date_from_a_heading():
    items = "<li>Ouvrir le dépôt de Keld</li><li>Lancer un train de nuit</li>"
    plan = written("fr", f"<h2>D'ici fin 2022</h2><ul>{items}</ul>", title="Feuille de route")
    assert [s.due for s in said_in(plan)] == [date(2022, 12, 31)] * 2


@pytest.mark.parametrize(
    ("language", "text", "value", "bound"),
    [
        ("fr", "plus de 1\u202f200\u202f000 voyageurs", "1200000", "at_least"),
        ("fr", "environ 3,5\u00a0%", "3.5", "about"),
        ("fr", "2,5 Md€", "2.5e9", "exact"),
        ("fr", "un million de billets", "1e6", "exact"),
        ("de", "bis zu 2000 Bäume", "2000", "at_most"),
        ("de", "rund 2,5 Mrd. Euro", "2.5e9", "about"),
        ("de", "1,2 Billionen Euro", "1.2e12", "exact"),
        ("de", "1.200 neue Wagen", "1200", "exact"),
    ],
)
def test_an_amount_is_read_as_its_language_writes_it(language, text, value, bound):
    assert [(a.value, a.bound) for a in amounts_in(text, language)] == [(Decimal(value), bound)]


@pytest.mark.parametrize("language", foreign_languages())
def test_any_jumble_of_words_gives_dates_and_amounts_that_lie_within_it(language):
    rng = random.Random(7)
    pieces = [word for code, text, _ in CASES if code == language for word in text.split()]
    pieces += [*table("small_numbers", language), "9" * 60, "31.02.2021", "0", "²", "٣", "İ", "ſix"]
    for _ in range(400):
        text = rng.choice([" ", " ", "\u00a0", "-", ""]).join(rng.choices(pieces, k=8))
        anchor = rng.choice([None, date.min, date.max, TODAY])
        for mention in dates_in(text, language, anchor, ahead=rng.random() < 0.5):
            assert 0 <= mention.start < mention.end <= len(text)
            assert mention.period is None or mention.period.first <= mention.period.last
        assert all(amount.value >= 0 for amount in amounts_in(text, language))


@pytest.mark.parametrize(("language", "mark"), [("fr", "\u202f"), ("fr", " "), ("de", ".")])
def test_any_grouped_number_is_read_back(language, mark):
    rng = random.Random(7)
    for value in (Decimal(rng.randrange(10 ** rng.randrange(3, 12))) / 100 for _ in range(100)):
        text = f"{value:,.2f} €".translate({ord(","): mark, ord("."): ","})
        assert [amount.value for amount in amounts_in(text, language)] == [value]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("fr", "entre 4,4 et 4,6 millions d'euros", [(4_400_000, "exact"), (4_600_000, "exact")]),
        ("de", "um 30 bis 40 Prozent", [(30, "exact"), (40, "exact")]),
        ("fr", "une marge supérieure à 8 %", [(8, "at_least")]),
        ("fr", "Le trafic a dépassé les 900 voyageurs", [(900, "at_least")]),
        ("de", "Der Umsatz überstieg 4 Mio. Euro", [(4_000_000, "at_least")]),
    ],
)
def test_a_range_or_a_threshold_is_not_taken_for_one_exact_figure(language, text, expected):
    assert [(each.value, each.bound.value) for each in amounts_in(text, language)] == expected
