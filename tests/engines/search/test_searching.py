from datetime import date

from engines.origins import is_copy, publisher_of
from engines.rules.language.terms import stems
from engines.search.index import SentenceIndex
from tests.engines.cases import page

STORY = (
    "Orrery Rail opened its freight depot at Keld on Monday, after two years of building work "
    "that twice had to stop when the river came over its banks and into the yard."
)


def found(index, words, prior=lambda days, signs: 1):
    hits = index.search(dict.fromkeys(stems(words), 1.0), words, prior, limit=1)
    return [hit.sentence.text for hit in hits]


def test_of_two_sentences_with_the_same_word_the_nearer_in_meaning_comes_first():
    index = SentenceIndex([page("Keld violinists played waltzes. Keld doctors treated patients.")])
    assert found(index, "Keld hospital medicine") == ["Keld doctors treated patients."]


def test_a_change_log_s_entries_are_searched_by_their_own_dates():
    log = "<h2>2.0 - 2023-05-02</h2><p>Added sleeper trains.</p>"
    log += "<h2>1.0 - 2020-01-07</h2><p>Added sleeper buses.</p>"
    index = SentenceIndex([page(log, on=None, title="Changes")])
    new_year = date(2021, 1, 1).toordinal()
    assert found(index, "sleeper", lambda days, _: days < new_year) == ["Added sleeper buses."]
    assert found(index, "sleeper", lambda days, _: days > new_year) == ["Added sleeper trains."]


def test_an_empty_index_finds_nothing():
    assert found(SentenceIndex([]), "anything") == []


def test_a_reprint_with_a_new_opening_is_a_copy_and_another_report_is_not():
    original = page(STORY)
    assert is_copy(page(f"From our wire service. {STORY}", host="wire.example"), original)
    assert not is_copy(page("Keld has a freight depot at last.", host="wire.example"), original)


def test_one_publisher_has_one_origin():
    assert publisher_of("https://blog.paper.co.uk/a") == publisher_of("https://www.paper.co.uk/b")
    assert publisher_of("https://github.com/one/a") != publisher_of("https://github.com/two/a")


def test_a_page_is_read_once_however_many_indexes_it_is_in(monkeypatch):
    shared, extra = page(STORY), page("A sleeper train left Marrick.", path="sleeper")
    SentenceIndex([shared]), SentenceIndex([extra])
    monkeypatch.delattr("engines.search.indexing.every_sentence")
    both = SentenceIndex([extra, page(STORY)])
    assert found(both, "depot") == [STORY]
    assert found(both, "sleeper train") == ["A sleeper train left Marrick."]
