import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subjects.search import NameIndex, _rank, _words

NAMES = {
    "Ørsted": ["DONG Energy"],
    "Marlow’s Mills Ltd": ["MML"],
    "Société Fluviale S.A.": [],
    "Tern Rail": [],
    "Northern Tern Rail Holdings": [],
    "Łódź Straßen & Wasser GmbH": [],
    "北方电力": [],
}


def find(query, named):
    return NameIndex(named).find(query)


def found(query):
    return find(query, [(name, [name, *aliases]) for name, aliases in NAMES.items()])


@pytest.mark.parametrize(
    ("name", "queries"),
    [
        ("Ørsted", ["orsted", "ØRSTED A/S", "Orstde", "orstd", "Oersted", " \ufefførsted\r\n"]),
        ("Ørsted", ["dong energy", "Dong", "dong enrgy", "ors"]),
        ("Marlow’s Mills Ltd", ["marlow's mills", "Marlows Mills Limited", "Marlow´s", "M.M.L."]),
        ("Société Fluviale S.A.", ["societe fluviale", "Socie\u0301te\u0301", "fluviale societe"]),
        ("Łódź Straßen & Wasser GmbH", ["lodz strassen and wasser"]),
        ("Tern Rail", ["ternrail", "ternrial"]),
        ("北方电力", ["北方电力"]),
    ],
)
def test_a_name_is_found_however_it_is_typed(name, queries):
    assert {query: found(query) for query in queries} == {query: [name] for query in queries}


@pytest.mark.parametrize(
    "query", ["", "?!", "o", "ltd", "A/S", "the", "Fern Rail", "Tern Air", "MMR", "Oracle", "sted"]
)
def test_another_name_finds_nothing(query):
    assert found(query) == []


def test_the_whole_name_comes_before_a_longer_one_that_holds_it():
    names = [(name, [name]) for name in ("Northern Tern Rail Holdings", "Tern Rail")]
    assert find("the tern rail plc", names) == ["Tern Rail", "Northern Tern Rail Holdings"]


@settings(derandomize=True)
@given(st.text(max_size=30), st.text("abcøé", min_size=1, max_size=8))
def test_any_name_finds_itself(noise, word):
    name = f"{word} {noise}"
    assert find(f" {name} ", [("it", [name])]) == ["it"]


_NAME = st.lists(st.text("abc", min_size=1, max_size=11), min_size=1, max_size=2).map(" ".join)


@settings(derandomize=True)
@given(_NAME, st.lists(_NAME, max_size=40))
def test_the_index_finds_all_that_ranking_every_name_would(query, names):
    ranked = {n for n, name in enumerate(names) if _rank(_words(query), _words(name)) is not None}
    assert set(find(query, [(n, [name]) for n, name in enumerate(names)])) == ranked
