from datetime import date

import pytest

from method.subjects import Profile
from sources.services.wikidata import Wikidata
from subjects.lookup import look_up_subject, store_item
from subjects.models import Scope, Subject
from subjects.scope import OutOfScope, covered_profile, vouch_for
from tests.support.internet import json_reply
from tests.support.wikidata import API, FILM, entity, organisation, politician, serve_wikidata

pytestmark = pytest.mark.django_db
DAY = date(2025, 6, 1)
TERN = organisation("Q1", "Tern Rail", "https://www.tern.example/", aliases=["TR", "Tern Trains"])
NAMESAKE = organisation("Q2", "Tern Rail", "https://models.example", description="toy maker")


@pytest.fixture
def wikidata(fetcher, storage, monkeypatch):
    monkeypatch.setattr("sources.services.mediawiki.GAP_IDENTIFIED", 0)
    return Wikidata(fetcher, storage, "https://www.wikidata.org", identified=True)


@pytest.fixture
def store(wikidata, internet, storage):
    def stored(item, **options):
        storage.skip(10**7)
        serve_wikidata(internet, [item])
        return store_item(item=wikidata.item(item["id"], today=DAY), today=DAY, **options)

    return stored


def test_a_company_takes_its_first_sound_codes_from_wikidata(store):
    isins = ["US0378331006", "US0378331005"]
    subject = store(organisation("Q1", "Tern Rail", P946=isins, P1278="5493001KJTIIGC8Y1R12"))
    assert (subject.isin, subject.lei) == ("US0378331005", "5493001KJTIIGC8Y1R12")


def test_a_name_with_one_match_becomes_one_subject_under_any_of_its_names(wikidata, internet):
    parent = organisation("Q3", "Tern Rail Holdings", "https://holdings.example")
    serve_wikidata(
        internet, [TERN | {"claims": TERN["claims"] | entity("", "", P749="Q3")["claims"]}, parent]
    )
    subject = look_up_subject("tern rail", wikidata=wikidata)
    assert subject.profile == Profile(
        "Tern Rail", ("Tern Trains",), ("tern.example",), ("holdings.example",)
    )
    assert (subject.scope, subject.supplied_by) == (Scope.RULE_COVERED, "wikidata")
    assert (subject.wikipedia_title, subject.description) == ("Tern Rail", "company")
    assert look_up_subject("Tern Trains", wikidata=wikidata) == subject
    assert look_up_subject("q1", wikidata=None) == look_up_subject("TERN RAIL", wikidata=None)
    assert subject.history.count() == 1


def test_namesakes_are_listed_and_can_both_be_subjects(wikidata, internet):
    serve_wikidata(internet, [TERN, NAMESAKE])
    with pytest.raises(OutOfScope, match=r"(?s)Q1  Tern Rail: company.*Q2  Tern Rail: toy maker"):
        look_up_subject("Tern Rail", wikidata=wikidata)
    both = [look_up_subject(item_id, wikidata=wikidata) for item_id in ("Q1", "Q2")]
    assert [subject.slug for subject in both] == ["tern-rail", "tern-rail-2"]
    assert [vouch_for(profile=covered_profile(each.profile)) for each in both] == both
    with pytest.raises(OutOfScope, match=r"Several subjects.*Q2, toy maker"):
        look_up_subject("Tern Rail", wikidata=wikidata)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Zinc", "Nothing in Wikidata is called"),
        ("Tern", "(?s)exactly.*Q1  Tern Rail"),
        ("Q77", "no item"),
        ("Ann Lee", "not covered.*politician"),
        ("Gull Bus", "waits for staff.*no website"),
        ("Wings", "neither an organisation nor a person"),
    ],
)
def test_the_operator_is_told_why_there_is_no_subject(wikidata, internet, name, words):
    others = [politician("Q3", "Ann Lee"), organisation("Q4", "Gull Bus")]
    serve_wikidata(internet, [TERN, *others, entity("Q6", "Wings", P31=FILM)])
    for _ in range(2):
        with pytest.raises(OutOfScope, match=words):
            look_up_subject(name, wikidata=wikidata)
    assert not Subject.objects.covered().exists()
    assert not Subject.objects.named("Wings").exists()


def test_a_look_up_that_fails_or_is_off_points_to_vouching(wikidata, internet):
    internet.serve(API, json_reply({}, 502))
    for service in (wikidata, None):
        with pytest.raises(OutOfScope, match=r"(502|is off).*--domain"):
            look_up_subject("Tern Rail", wikidata=service)


@pytest.mark.parametrize("decision", [{"scope": Scope.REFUSED}, {"consent_withdrawn_on": DAY}])
def test_what_staff_decided_is_not_got_round(store, decision):
    first = store(TERN)
    Subject.objects.update(**decision)
    assert store(organisation("Q1", "Renamed", "https://tern.example")) == first
    assert store(organisation("Q8", "Merged", "https://tern.example"), asked_as="Q1") == first
    assert store(organisation("Q9", "A duplicate", "https://tern.example")).is_waiting
    assert not Subject.objects.covered().exists()
    for asked in (
        Profile("Other", ("Tern Rail",), ("other.example",)),
        Profile("Other", (), ("tern.example",)),
        Profile("A duplicate", (), ("tern.example",)),
    ):
        with pytest.raises(OutOfScope, match="Tern Rail is not covered"):
            covered_profile(asked)
    assert store(NAMESAKE).is_covered


def test_an_item_with_an_alias_that_staff_refused_by_hand_waits_for_them(store):
    Subject.objects.create(name="Tern Trains", scope=Scope.REFUSED)
    assert store(TERN).is_waiting


def test_the_operators_subject_gains_its_item_and_keeps_its_lists(store):
    vouched = vouch_for(profile=Profile("Tern Trains", (), ("blog.example", "tern.example")))
    assert store(NAMESAKE) != vouched
    subject = store(TERN)
    assert (subject, subject.profile, subject.wikidata_id) == (vouched, vouched.profile, "Q1")
    assert (subject.scope, subject.supplied_by) == (Scope.OPERATOR, "operator")


def test_a_refusal_by_rule_bars_new_vouching_but_no_subject_that_is_stored(store):
    vouched = vouch_for(profile=Profile("Ann Lee", (), ("bakery.example",)))
    store(politician("Q3", "Ann Lee", aliases=["Annie Lee"]))
    assert covered_profile(Profile("Ann Lee")) == vouched.profile
    with pytest.raises(OutOfScope, match="politician"):
        covered_profile(Profile("Annie Lee", domains=("annie.example",)))


@pytest.mark.parametrize(("domain", "subjects"), [("tern.example", 1), ("other.example", 2)])
def test_an_item_that_waits_for_staff_does_not_block_the_operator(store, domain, subjects):
    assert store(organisation("Q1", "Tern Rail", "https://tern.example", articles=0)).is_waiting
    with pytest.raises(OutOfScope, match="waits for staff"):
        covered_profile(Profile("Tern Rail"))
    subject = vouch_for(profile=covered_profile(Profile("Tern Rail", domains=(domain,))))
    assert (subject.is_covered, subject.domains) == (True, [domain])
    assert Subject.objects.count() == subjects


def test_a_scope_that_is_not_known_covers_nothing():
    assert not Subject.objects.create(name="Tern Rail", scope="novel").is_covered


def test_picking_someone_who_lists_a_firms_website_does_not_hold_the_firm_up(store):
    assert not store(politician("Q3", "Ann Lee", "https://tern.example")).is_covered
    assert covered_profile(Profile("Tern Rail", domains=("tern.example",))).name == "Tern Rail"
    assert store(TERN).is_covered
