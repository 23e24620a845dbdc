import random
from collections import Counter

import pytest

from sources.addresses import page_key
from sources.live.leads import Lead, LeadIndex, shortlist, worth_reading

SITE = "https://mill.example"


@pytest.mark.parametrize(
    ("path", "year"),
    [
        ("/2019/03/04/a-new-shed", 2019),
        ("/news/2019-03-04-a-new-shed.html", 2019),
        ("/press/20190304", 2019),
        ("/news/our-goals-for-2030", None),
        ("/news/tagging-our-sheep?p=7", None),
        ("/", None),
        ("/wp-content/uploads/2021/03/plan.pdf", 2021),
        ("/files/plan.docx?v=2", None),
    ],
)
def test_a_document_is_kept_with_the_year_in_its_address(path, year):
    assert worth_reading([Lead(SITE + path)]) == [Lead(SITE + path, year=year)]


@pytest.mark.parametrize(
    "path",
    [
        "/tag/wool/",
        "/news/page/3",
        "/news?page=2",
        "/2019/03/",
        "/logo.PNG?v=2",
        "/login",
        "/wp-content/a",
    ],
)
def test_lists_and_furniture_are_dropped(path):
    assert worth_reading([Lead(SITE + path)]) == []


def test_a_shortlist_has_the_plans_and_every_year_however_lopsided_the_site():
    products = [Lead(f"{SITE}/shop/{n}") for n in range(500)]
    recent = [Lead(f"{SITE}/news/{n}", year=2024) for n in range(500)]
    old = [Lead(f"{SITE}/news/old-{year}", year=year) for year in range(2010, 2020)]
    plan = Lead(f"{SITE}/roadmap")
    leads = [*products, *recent, *old, plan]
    for seed in range(5):
        chosen = shortlist(leads, size=20, seed=seed)
        assert {plan, *old} <= set(chosen)
        assert Counter(lead.year for lead in chosen)[2024] == 9
        assert chosen == shortlist(
            random.Random(seed).sample(leads, len(leads)), size=20, seed=seed
        )
    assert shortlist(leads, size=20, seed=1) != shortlist(leads, size=20, seed=2)


def test_the_index_needs_two_words_or_a_rare_one_and_ignores_the_subjects_name():
    leads = [Lead(f"{SITE}/news/marram-opening-{n}") for n in range(9)]
    leads += [Lead(f"{SITE}/a", "Dye house opening delayed"), Lead(f"{SITE}/news/dye%20works")]
    index = LeadIndex(leads, ignoring=["Marram Looms"])
    found = index.search("Marram Looms dye houses opening", limit=5)
    assert [result.url for result in found] == [lead.url for lead in leads[-2:]]
    assert index.search("Marram Looms opening", limit=5) == []


def test_spellings_of_one_address_share_a_key_and_other_pages_do_not():
    same = ["http://www.Mill.example/a/?utm_source=x#top", "https://mill.example:443/a"]
    assert len(set(map(page_key, same))) == 1
    assert page_key(f"{SITE}/a?p=1") != page_key(f"{SITE}/a?p=2")
