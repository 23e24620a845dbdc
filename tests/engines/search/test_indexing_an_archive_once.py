from dataclasses import replace
from datetime import date

import pytest

from engines import notes
from engines.rules.reading.spoken import is_plan
from engines.search import indexing
from engines.search.index import SentenceIndex
from engines.speakers import holds_words
from method.subjects import Profile
from sources.cache import read_cached
from tests.engines.cases import SUBJECT

TEXT = (
    "We will open the Keld depot by June 2022. It will have a café. We will electrify the Marrick "
    "branch by December 2023."
)


@pytest.fixture
def cached(tmp_path):
    head = '<meta charset="utf-8"><meta property="article:published_time" content="2021-03-10">'
    raw = f'<html lang="en">{head}<title>Our roadmap</title><main><p>{TEXT}</p></main>'.encode()
    return read_cached(raw, url="https://orrery.example/plan", charset=None, folder=tmp_path)


def findings(page):
    indexing.part_of.cache_clear()
    hits = SentenceIndex([page]).search({"café": 1}, "a café", lambda days, signs: 1, limit=1)
    return [hit.sentence for hit in hits], holds_words(page, SUBJECT), is_plan(page, SUBJECT)


def forbid_the_rules(monkeypatch):
    for module, name in (
        ("search.indexing", "every_sentence"),
        ("speakers", "speech_of"),
        ("rules.reading.spoken", "spoken_sentences"),
    ):
        monkeypatch.delattr(f"engines.{module}.{name}")


def test_what_was_found_in_a_page_is_not_worked_out_again(cached, monkeypatch):
    first = findings(cached)
    forbid_the_rules(monkeypatch)
    assert findings(cached) == first
    [sentence], speaks, plans = first
    assert (sentence.text, sentence.dated) == ("It will have a café.", date(2021, 3, 10))
    assert sentence.previous == "We will open the Keld depot by June 2022."
    assert speaks
    assert plans


def test_it_is_worked_out_again_under_other_rules(cached, monkeypatch):
    findings(cached)
    monkeypatch.setattr(notes, "_rules", lambda: "a later release")
    monkeypatch.setattr("engines.speakers.speech_of", lambda page, subject: [])
    assert not holds_words(cached, SUBJECT)


def test_an_answer_is_not_taken_for_another_subject_s_or_another_text_s(cached):
    assert is_plan(cached, SUBJECT)
    assert not holds_words(cached, Profile("Tarn Buses", domains=("tarn.example",)))
    assert not is_plan(replace(cached, text="█" * len(cached.text)), SUBJECT)


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:-1] + b"\0"])
def test_a_damaged_note_costs_only_time(cached, tmp_path, damage):
    first = findings(cached)
    for file in tmp_path.iterdir():
        file.write_bytes(damage(file.read_bytes()))
    assert findings(cached) == first


def test_nothing_is_noted_once_the_cache_has_been_emptied_for_an_erasure(cached, tmp_path):
    for file in tmp_path.iterdir():
        file.unlink()
    tmp_path.rmdir()
    assert findings(cached)[0]
    assert not tmp_path.exists()
