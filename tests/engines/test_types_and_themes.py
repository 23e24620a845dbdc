from dataclasses import replace

import pytest

from engines.describing.claims import steered, theme_of, type_of
from engines.describing.words import words_of
from engines.hosted.fitting import by_stance
from engines.interface import Aim, Query
from method.evidence import Stance
from method.topics import Theme
from tests.engines.cases import passage, question


@pytest.mark.parametrize(
    ("language", "text", "claim_type", "theme"),
    [
        ("en", "According to the mayor, our trams are quiet.", "I1", "D6"),
        ("en", "We opened a school in Keld in 2021.", "I2", "D14"),
        ("en", "Our mascot is a heron.", "I3", "D24"),
        ("en", "We installed chargers at Keld.", "I3", "D5"),
        ("en", "The queue suggests demand for broadband.", "I4", "D9"),
        ("en", "A court upheld our patent.", "I5", "D15"),
        ("en", "A study found the vaccine 90% effective.", "I6", "D3"),
        ("en", "We hired 1,200 staff.", "I7", "D13"),
        ("en", "Ours is the largest solar park.", "I8", "D5"),
        ("en", "We opened the museum in 1974.", "I10", "D21"),
        ("en", "Emissions fell because we moved.", "I11", "D4"),
        ("fr", "Notre chiffre d’affaires a crû de 3,5\u00a0%.", "I7", "D12"),
        ("fr", "L’étude confirme l’effet du médicament.", "I6", "D3"),
        ("de", "Wir haben 1.200.000 Fahrgäste befördert.", "I7", "D6"),
        ("de", "Das Wasserkraftwerk wurde 2021 eröffnet.", "I2", "D5"),
        ("xx", "", "I3", "D24"),
    ],
)
def test_a_fact_has_a_type_and_a_theme(language, text, claim_type, theme):
    marks = {"kind": "factual", "status": "pending", "year": 2022}
    assert type_of(text, language=language, **marks) == claim_type
    assert theme_of(text, around=[], language=language) == theme


def test_its_kind_or_status_can_decide_the_type():
    said = {"text": "A study of 40% of them.", "language": "en", "year": None}
    assert type_of(kind="promise", status="pending", **said) == "I9"
    assert type_of(kind="", status="opinion", **said) == "I4"


def test_the_words_around_give_a_theme_only_where_the_statement_has_none():
    around = ["Turbines and the grid"]
    assert theme_of("It will open in June.", around=around, language="en") == "D5"
    assert theme_of("The hospital will open.", around=around, language="en") == "D3"


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_each_language_has_every_list(language):
    words, english = words_of(language), words_of("en")
    assert set(words.themes) == set(Theme) - {Theme.OTHER}
    assert (set(words.types), set(words.searches)) == (set(english.types), set(english.searches))


def test_a_type_adds_a_search_after_the_first():
    planned = [Query("Orrery fine", Aim.FOR), Query("Orrery denied", Aim.AGAINST)]
    assert steered(planned, "I5", language="de")[1].text == "Orrery fine Urteil Behörde"
    assert steered(planned, "I9", language="en") == planned


def test_without_a_model_the_stance_and_the_word_vectors_measure_a_passage():
    claim = question("fact | We carried {8,000} <bicycles> [in 2020].")
    near = replace(passage("Orrery carried 5,000 bikes.", None), stance=Stance.CONTRADICTS)
    close, far = by_stance(claim, [near, passage("Whisk the eggs gently.", None)])
    assert (close.entailment, close.contradiction) == (0, 1)
    assert close.similarity > 0.3 > far.similarity
