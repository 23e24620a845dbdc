"""The figures here are invented."""

from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.countries.reading import read_statistic
from engines.countries.voting import ballots, cells_for
from engines.countries.wording import terms_for
from method.criteria import criteria

TABLES = {
    "co2": {"ITA": {2000: 500e6, 2010: 440e6, 2021: 320e6, 2022: 300e6}, "CHL": {2022: 100e6}},
    "co2_per_person": {"ITA": {2000: 10, 2022: 5}, "CHL": {2022: 6}, "GEO": {2022: 3}},
    "ghg_per_person": {"ITA": {2022: 7}},
    "renewables_share": {"ITA": {2010: 25, 2022: 40}, "CHL": {2022: 50}},
    "coal_share": {"ITA": {2022: 0}},
}


def verdict(sentence, *, said_on=None, dated=date(2023, 9, 1), as_of=date(2024, 1, 5), around=""):
    statistic = read_statistic(sentence, said_on=said_on, around=around)
    if statistic is None:
        return None
    terms = terms_for(statistic, said_on=said_on, as_of=as_of)
    series = {
        country: {year: Decimal(str(value)) for year, value in years.items()}
        for country, years in TABLES[statistic.indicator].items()
    }
    cells = cells_for(statistic, terms, series, as_of=as_of)
    (answer,) = {
        ballot.verdict
        for ballot in ballots(statistic, terms, cells, dated=dated, numbers=range(len(cells)))
    }
    return answer


ANSWERED = {
    "true": [
        "Italy released 300 Mt of carbon dioxide in 2022.",
        "Italy’s 2022 CO₂ emissions totalled 0.3 gigatonnes.",
        "In 2022, Italian CO2 emissions came to roughly 325 million tonnes.",
        "Italy emitted more than 200 million tonnes of CO2 in 2022.",
        "Per capita CO2 emissions in Chile stood at six tonnes in 2022.",
        "Italy cut its CO2 emissions by 40 per cent between 2000 and 2022.",
        "Italy's CO2 emissions have fallen by 40% since 2000.",
        "Italy's CO2 emissions were more than 30% lower in 2022 than in 2000.",
        "Italy's CO2 emissions fell 6.3% in 2022.",
        "Italy's CO2 emissions fell to 300 million tonnes in 2022.",
        "Italy's CO2 emissions in 2022 were down 200 million tonnes, compared with 2000.",
        "Italy halved its CO2 emissions per head between 2000 and 2022.",
        "Italy emitted three times as much CO2 as Chile in 2022.",
        "In 2022 Chile emitted a third as much CO2 as Italy.",
        "CO2 emissions per person were 20% higher in Chile than in Italy in 2022.",
        "Chile's CO2 emissions were lower than Italy's in 2022.",
        "Half of Chile's electricity came from renewable sources in 2022.",
        "The share of renewables in Italy's electricity rose by 15 points from 2010 to 2022.",
        "Chile had a higher share of electricity from renewables than Italy in 2022.",
        "Coal supplied less than 1% of Italy's power in 2022.",
        "Italy's greenhouse gas emissions were 7 tonnes of CO2e per person in 2022.",
        "L'Italie a émis 300 millions de tonnes de CO2 en 2022.",
        "Les émissions de CO2 de l'Italie ont baissé de 40 % entre 2000 et 2022.",
        "Italiens CO2-Emissionen sind zwischen 2000 und 2022 um 40 Prozent gesunken.",
        "Chile stieß 2022 rund 6,2 Tonnen CO2 pro Kopf aus.",
    ],
    "mostly_true": [
        "Italy emitted 320 million tonnes of CO2 in 2022.",
        "Italy emitted about 350 million tonnes of CO2 in 2022.",
        "Italy's CO2 emissions fell by at least 42% from 2000 to 2022.",
    ],
    "false": [
        "Italy emitted 3 billion tonnes of CO2 in 2022.",
        "Italy's CO2 emissions rose by 40% between 2000 and 2022.",
        "Italy's CO2 emissions grew between 2000 and 2022.",
        "Italy's CO2 emissions rose by less than 5% between 2000 and 2022.",
        "Italy emitted more CO2 per person than Chile in 2022.",
        "Italy's CO2 emissions have fallen by 80% since 2000.",
        "Italy's greenhouse gas emissions, including land use, were 12 tonnes a head in 2022.",
    ],
    "unresolvable": [
        "Italy emitted 300 million tonnes of CO2 in 2023.",
        "Peru emitted 60 million tonnes of CO2 in 2022.",
        "Chile's CO2 emissions rose by 30% between 2000 and 2022.",
        "Italy's greenhouse gas emissions were 12 tonnes per person in 2022.",
        "Italy's carbon emissions were 400 million tonnes in 2022.",
        "Georgia emitted 11 tonnes of CO2 per person in 2022.",
        "Italy's CO2 emissions have fallen by 12% since 2000.",
        "Italy's CO2 emissions rose to 300 million tonnes in 2022.",
        "Italy emitted 335 million tons of CO2 in 2022.",
    ],
}


@pytest.mark.parametrize(
    ("sentence", "expected"), [(said, name) for name, each in ANSWERED.items() for said in each]
)
def test_a_statistic_is_graded_against_its_cells(sentence, expected):
    assert verdict(sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Italy's transport sector emitted 100 million tonnes of CO2 in 2022.",
        "We emitted 2 million tonnes of CO2 in Italy in 2022.",
        "Rome, Italy, emitted 9 million tonnes of CO2 in 2022.",
        "Northern Italy emitted 150 million tonnes of CO2 in 2022.",
        "Italy's consumption-based CO2 emissions were 420 million tonnes in 2022.",
        "Italy emitted 280 million tonnes of CO2 in 2022, including land use.",
        "Italy's greenhouse gas emissions, excluding land use, were 8 tonnes per person in 2022.",
        "Italy emitted 82 million tonnes of carbon in 2022.",
        "Italy's emissions were 410 million tonnes in 2022.",
        "Italy emitted 5 tonnes of CO2 in 2022.",
        "Italy accounted for 1% of CO2 emissions in 2022.",
        "Coal emitted 30 million tonnes of CO2 in Italy in 2022.",
        "Italy's electricity generation emitted 90 million tonnes of CO2 in 2022.",
        "Renewables supplied 19% of Italy's energy in 2022.",
        "Renewables made up 55% of Italy's electricity capacity in 2022.",
        "Wind supplied 20% of Italy's renewable electricity in 2022.",
        "Wind and solar supplied 17% of Italy's electricity in 2022.",
        "Italy produced 2% of renewable electricity in 2022.",
        "Italy's share of renewable electricity generation was 2% of the total in 2022 and 2021.",
        "The share of renewables in Italy's electricity rose by 15% from 2010 to 2022.",
        "Italy generated more electricity from renewables than Chile in 2022.",
        "Italy will emit 200 million tonnes of CO2 in 2030.",
        "Italy aimed to cut CO2 emissions by 55% between 2000 and 2022.",
        "Italy emitted 250 million tonnes of CO2 in 2021/22.",
        "Italy emitted 250 million tonnes of CO2 in 2021-22.",
        "Italy emitted 250 million tonnes of CO2 in fiscal 2022.",
        "Italy emitted 75 million tonnes of CO2 in the first quarter of 2022.",
        "Italy emitted 250 million tonnes of CO2 last year.",
        "Italy emitted 9 billion tonnes of CO2 between 2000 and 2022.",
        "Italy has emitted 9 billion tonnes of CO2 since 2000.",
        "Italy had emitted 25 billion tonnes of CO2 by 2022.",
        "Italy did not emit 900 million tonnes of CO2 in 2022.",
        "Critics say Italy emitted 900 million tonnes of CO2 in 2022.",
        "“Italy emitted 900 million tonnes of CO2 in 2022.”",
        "Italy emitted 900 million tonnes of CO2 in 2022?",
        "Italy and Chile emitted 400 million tonnes of CO2 in 2022.",
        "Italy's CO2 emissions fell by 2% a year between 2000 and 2022.",
        "Italy's annual CO2 emissions fell by an annual 2% between 2000 and 2022.",
        "Italy's CO2 emissions fell below 400 million tonnes in 2022.",
        "Italy's CO2 emissions fell to 60% of their 2000 level in 2022.",
        "Italy's CO2 emissions fell by 40% by 2022.",
    ],
)
def test_what_the_table_does_not_measure_is_not_answered_from_it(sentence):
    assert verdict(sentence) is None


def test_a_figure_for_the_year_in_which_it_was_said_is_an_estimate():
    assert verdict(ANSWERED["false"][0], said_on=date(2022, 11, 1)) is None


def test_a_year_that_had_not_ended_by_the_reports_date_has_no_figure():
    assert verdict(ANSWERED["true"][0], as_of=date(2022, 12, 1)) == "unresolvable"


def test_a_near_miss_is_not_false_if_the_table_may_have_been_revised():
    said, early = "Italy emitted 340 million tonnes of CO2 in 2022.", date(2023, 2, 1)
    assert verdict(said, said_on=early) == "false"
    assert verdict(said, said_on=early, dated=date(2025, 1, 1)) == "unresolvable"
    assert verdict(ANSWERED["false"][0], said_on=early, dated=date(2025, 1, 1)) == "false"


@pytest.mark.parametrize("around", ["Road transport", "Five myths", "Our plants did well."])
def test_a_figure_is_not_false_where_its_surroundings_may_narrow_it(around):
    said = "CO2 emissions in Italy were 9 million tonnes in 2022."
    assert (verdict(said), verdict(said, around=around)) == ("false", "unresolvable")


_WORDS = sorted({word for each in ANSWERED.values() for said in each for word in said.split()})


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(ANSWERED["true"]), st.integers(0, 12), st.sampled_from([*_WORDS, ""]))
def test_a_sentence_with_a_word_changed_is_refused_or_has_a_test(sentence, place, word):
    words = sentence.split()
    words[place % len(words)] = word
    statistic = read_statistic(" ".join(words))
    terms = statistic and terms_for(statistic, said_on=None, as_of=date(2024, 1, 5))
    assert terms is None or all(criteria(terms).values())


@pytest.mark.parametrize(
    ("recorded", "answer"), [(1.6, "unresolvable"), (2.4, "unresolvable"), (1.4, "false")]
)
def test_a_figure_that_is_fairly_rounded_to_one_digit_is_not_called_false(
    monkeypatch, recorded, answer
):
    monkeypatch.setitem(TABLES, "coal_share", {"ITA": {2022: recorded}})
    assert verdict("Coal supplied 2% of Italy's power in 2022.") == answer


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [
        ("Peru emitted 170 million tonnes of CO2 in 2022.", "unresolvable"),
        ("Peru emitted more CO2 than Italy in 2022.", "unresolvable"),
        ("Peru emitted 170 million tonnes of fossil CO2 in 2022.", "false"),
        ("Peru emitted 20 million tonnes of CO2 in 2022.", "false"),
        ("Italy's CO2 emissions rose by 0.4% in 2022.", "unresolvable"),
        ("Italy's CO2 emissions rose by 4% in 2022.", "false"),
        ("Malta got 12% of its electricity from coal in 2022.", "unresolvable"),
        ("Malta generated 12% of its electricity from coal in 2022.", "false"),
        ("Coal generated 0% of Italy's electricity in 2022.", "mostly_true"),
    ],
)
def test_a_figure_that_another_sound_count_would_give_is_not_false(monkeypatch, sentence, answer):
    monkeypatch.setitem(TABLES, "co2", {"PER": {2022: 60e6}, "ITA": {2021: 100e6, 2022: 99.7e6}})
    monkeypatch.setitem(TABLES, "coal_share", {"MLT": {2022: 40}, "ITA": {2022: 0.1}})
    assert verdict(sentence) == answer
