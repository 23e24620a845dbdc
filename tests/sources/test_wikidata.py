from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from method.scope import Post, Trait
from sources.services.wikidata import Wikidata
from sources.services.wikidata_entities import read_entity
from sources.web import Outage, SourceError
from tests.support.internet import Reply, json_reply
from tests.support.wikidata import (
    API,
    BUSINESS,
    PARTY,
    PUBLIC_OFFICE,
    entity,
    organisation,
    person,
    serve_wikidata,
    statement,
)

TODAY = date(2025, 6, 1)
BASE = "https://www.wikidata.org"


@pytest.fixture
def wikidata(fetcher, storage, monkeypatch):
    monkeypatch.setattr("sources.services.mediawiki.GAP_IDENTIFIED", 0)
    return Wikidata(fetcher, storage, BASE, identified=True)


@pytest.fixture
def item_of(wikidata, internet):
    def first(*entities, **options):
        serve_wikidata(internet, entities, **options)
        return wikidata.item(entities[0]["id"], today=TODAY)

    return first


def test_a_search_finds_labels_and_aliases_and_asks_only_once(wikidata, internet, storage):
    items = [organisation("Q901", "Tern Rail"), entity("Q902", "Sterna", aliases=["Tern"])]
    serve_wikidata(internet, items)
    found = [(m.id, m.label, m.description, m.matched) for m in wikidata.search("tern")]
    assert found == [("Q901", "Tern Rail", "company", "Tern Rail"), ("Q902", "Sterna", "", "Tern")]
    assert len(wikidata.search("TERN")) == 2
    assert wikidata.search("zinc") == wikidata.search("zinc") == []
    assert len(internet.asked(API)) == 2


def test_a_search_reads_on_past_a_page_of_housekeeping_but_not_for_ever(wikidata, internet):
    lists = [entity(f"Q9{n}", "Tern", description="Wikimedia list article") for n in range(90)]
    serve_wikidata(internet, [*lists[:25], organisation("Q1", "Tern Rail"), *lists[25:]])
    assert [match.id for match in wikidata.search("Tern")] == ["Q1"]
    assert [request.param("continue") for request in internet.asked(API)] == [None, "20"]


@pytest.mark.parametrize(
    "reply",
    [
        Reply("<html>Maintenance</html>"),
        json_reply([]),
        json_reply({"success": 1}),
        json_reply({"search": [7], "entities": {"Q1": {"id": 7}}}),
        json_reply({"entities": {"Q2": {"id": "Q2"}}}),
        json_reply({"error": {"code": "maxlag"}}),
        json_reply({}, 429, Retry_After="120"),
        json_reply({}, 503),
        json_reply({}, 403),
        Reply(delay=0.5),
    ],
)
def test_a_failure_is_never_taken_for_nothing_found_nor_kept(fetcher, internet, storage, reply):
    internet.serve(API, reply)
    wikidata = Wikidata(fetcher, storage, BASE, identified=True, most_seconds=0.2)
    for ask in (lambda: wikidata.search("Tern"), lambda: wikidata.item("Q1", today=TODAY)):
        storage.skip(200)
        with pytest.raises((Outage, SourceError)):
            ask()
    assert len(internet.asked(API)) == 2
    assert storage.values() == []


def test_a_turn_that_is_further_off_than_the_limit_is_not_waited_for(wikidata, internet, storage):
    serve_wikidata(internet, [])
    storage.book("www.wikidata.org", gap=25, most_wait=1)
    with pytest.raises(Outage, match="in time"):
        wikidata.search("Tern")
    assert internet.requests == []


def test_a_missing_item_is_none_and_a_merged_one_gives_its_successor(wikidata, internet):
    serve_wikidata(internet, [organisation("Q2", "Tern Rail")], merged={"Q1": "Q2"})
    assert wikidata.item("Q1", today=TODAY).id == "Q2"
    assert wikidata.item("Q3", today=TODAY) is None
    assert wikidata.item("Qx", today=TODAY) is None


def test_names_under_mul_count_and_only_wikipedias_are_articles(item_of):
    firm = organisation("Q1", "Tern Rail", language="mul", aliases=["TR Group"], articles=2)
    firm["sitelinks"] |= {"commonswiki": {}, "enwikiquote": {}}
    item = item_of(firm)
    assert (item.name, item.aliases, item.wikipedia_title) == (
        "Tern Rail",
        ("TR Group",),
        "Tern Rail",
    )
    assert item.facts.articles == 2


def test_deprecated_ended_and_empty_statements_give_no_website(item_of):
    sites = [
        statement("https://wrong.example", "deprecated"),
        statement("https://sold.example", P582="+2019-00-00/9"),
        statement("https://this-year.example", P582="+2025-00-00/9"),
        None,
        ...,
        statement("https://tern.example", "preferred"),
    ]
    item = item_of(organisation("Q1", "Tern", P856=sites, P576=None))
    assert item.websites == ("https://tern.example", "https://this-year.example")
    assert not item.facts.ended


def test_classes_are_walked_a_level_a_call_through_cycles_and_then_kept(item_of, internet):
    classes = [
        entity("Q10", "railway", P279=["Q12", "Q11"]),
        entity("Q11", "carrier", P279=["Q10", "Q12"]),
        entity("Q12", "transport firm", P279=BUSINESS),
    ]
    item = item_of(organisation("Q1", "Tern", P31=["Q10", "Q11"]), *classes)
    assert item.facts.kinds == {Trait.ORGANISATION}
    assert item_of(organisation("Q2", "Gull", P31="Q10")).facts.kinds == {Trait.ORGANISATION}
    assert [asked.param("ids") for asked in internet.asked(API)] == ["Q1", "Q10|Q11", "Q12", "Q2"]


def test_a_party_is_seen_even_if_it_is_also_listed_as_a_business(item_of):
    green = entity("Q10", "green party", P279=PARTY)
    assert Trait.PARTY in item_of(organisation("Q1", "G", P31=[BUSINESS, "Q10"]), green).facts.kinds


def test_a_hierarchy_without_end_is_given_up_as_unknown(item_of, internet):
    chain = [entity(f"Q90{n}", "class", P279=f"Q90{n + 1}") for n in range(50)]
    assert item_of(entity("Q1", "It", P31="Q900"), *chain).facts.kinds == set()
    assert len(internet.asked(API)) == 7


def test_posts_are_classed_and_dated(item_of, internet):
    posts = [
        statement("Q10", P580="+2020-02-00/10", P582="+2024-00-00/9"),
        statement("Q484876", P1366="Q7"),
        statement("Q11", P582=None),
        statement(..., P582=...),
        *(f"Q90{n}" for n in range(60)),
    ]
    seat = entity("Q10", "councillor", P31=PUBLIC_OFFICE)
    agency_head = entity("Q11", "head of the agency", P279="Q484876")
    assert item_of(person("Q1", "Ann", P39=posts), seat, agency_head).facts.posts[:4] == (
        Post({Trait.PUBLIC_OFFICE}, date(2020, 2, 29), date(2024, 12, 31), left=True),
        Post({Trait.PRIVATE_POST}, left=True),
        Post(),
        Post(left=True),
    )


def test_relatives_are_parents_subsidiaries_and_controlling_owners_of_today(item_of):
    owners = [statement("Q4", P1107=0.6), statement("Q6", P1107=0.08), "Q7"]
    firm = organisation(
        "Q1", "Tern", P749=["Q2", statement("Q8", P582="+2001-01-01")], P355="Q3", P127=owners
    )
    others = [organisation(f"Q{n}", f"Firm {n}") for n in (2, 3, 4, 6, 7, 8)]
    found = {(each.name, each.above) for each in item_of(firm, *others).relatives}
    assert found == {("Firm 2", True), ("Firm 4", True), ("Firm 3", False)}


def test_private_life_is_dropped_before_it_is_cached(item_of, wikidata, storage):
    ann = person("Q1", "Ann", description="She was diagnosed with cancer in 2019.")
    assert item_of(ann).description == wikidata.search("Ann")[0].description == ""
    assert b"cancer" not in b"".join(storage.values())


def _paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _paths(value[key], (*path, key))


def _full():
    dated = statement("Q2", P580="+2020-02-31", P582="+2021-00-00/9", P1107=0.7)
    return person(
        "Q1", "Ann", "https://a.example", aliases=["A"], P39=dated, P127=dated, P569="+1990-01-01"
    )


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    st.sampled_from([path for path in _paths(_full()) if path and path != ("id",)]),
    st.sampled_from(
        [None, 7, [], [[]], {}, {"id": 1}, "", "\0\ud800", "+0000-13-99T", "+9-99-99T"]
    ),
)
def test_an_entity_is_read_whichever_part_of_it_is_damaged(path, damage):
    raw = part = _full()
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = damage
    assert '"id":"Q1"' in read_entity(raw).model_dump_json()
