import pytest

from method.scope import Facts, Trait
from sources.services.wikidata import Item, Relative
from subjects.websites import domains_of


def domains(name, *websites, kind=Trait.ORGANISATION, relatives=()):
    return domains_of(Item("Q1", name, "", (), "", websites, relatives, Facts(frozenset({kind}))))


@pytest.mark.parametrize(
    ("name", "website", "own"),
    [
        ("Tern Rail", "https://WWW.Tern.example/", "tern.example"),
        ("Tern Rail", "http://trains.example/en-GB/index.html", "trains.example"),
        ("Tern Rail plc", "https://www.tern-rail.example/corporate/?x=1", "tern-rail.example"),
        ("Tern Rail", "https://tern.github.io", "tern.github.io"),
        ("Tern Rail", "https://tern.wordpress.com/", "tern.wordpress.com"),
        ("Tern Lab", "https://tern.uni.example/", "tern.uni.example"),
        ("GitHub, Inc.", "https://github.com", "github.com"),
    ],
)
def test_a_site_that_is_wholly_its_own_gives_a_domain(name, website, own):
    assert domains(name, website) == ([own], [])


@pytest.mark.parametrize(
    "website",
    [
        "https://github.com/tern",
        "https://github.com/de",
        "https://www.facebook.com/",
        "https://sites.google.com/view/tern",
        "https://m.facebook.com/",
        "https://uni.example/labs/tern",
        "https://tern.uni.example/staff/7",
        "https://directory.example/?id=7",
        "https://directory.example/#/tern",
        "https://github.io/",
        "https://www.gov.uk/",
        "http://192.0.2.7/",
        "ftp://tern.example/",
        "tern",
    ],
)
def test_a_page_on_a_shared_host_gives_none(website):
    assert domains("Tern", website) == ([], [])


@pytest.mark.parametrize("website", ["https://uni.example/~ann", "https://uni.example/de/"])
def test_a_persons_page_at_a_university_is_not_the_universitys_domain(website):
    assert domains("Ann Lee", website, kind=Trait.HUMAN) == ([], [])


def test_an_employers_or_parents_site_is_an_affiliates_even_when_listed_as_its_own():
    parent = (Relative("Gull Group", ("https://gull.example",), above=True),)
    for kind in (Trait.HUMAN, Trait.ORGANISATION):
        found = domains("Ann Lee", "https://gull.example/", kind=kind, relatives=parent)
        assert found == ([], ["gull.example"])
    assert domains("Gull", "https://gull.example/", relatives=parent) == (["gull.example"], [])


def test_affiliates_are_held_to_the_same_rules_and_never_repeat_its_own():
    sites = ["https://x.com/ternbus", "https://freight.tern.example", "https://ferries.example"]
    relatives = tuple(Relative("A part", (site,), above=False) for site in sites)
    found = domains("Tern", "https://tern.example", relatives=relatives)
    assert found == (["tern.example"], ["ferries.example"])
