from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from claims.standing import Standing
from companies.findings import store_findings
from companies.models import Disclosure, Match
from companies.showing import disclosure_json
from engines.local.engine import LocalEngine
from method.subjects import Profile
from records.company_names import company_key
from records.models import DataSet
from reports.making import make_analysis
from reports.output import analysis_json
from reports.requests import discard_report
from responses.erasing.carrying_out import erase
from responses.erasing.finding import of_words
from sources.files import read_document
from subjects.models import Subject
from tests.support.published import checked, publish, report, words
from tests.support.reviewing import rule

pytestmark = pytest.mark.django_db

NET_ZERO = "We have a net-zero target for the whole railway."


@pytest.fixture
def imported(django_capture_on_commit_callbacks):
    def store(rows, *, month=3, source="sbti", fictional=False):
        """`rows` gives each company's net-zero status."""
        with django_capture_on_commit_callbacks(execute=True):
            DataSet.objects.filter(source=source, fictional=fictional).update(is_current=False)
            made = DataSet.objects.create(
                source=source,
                dated=date(2026, month, 5),
                licence="Open Test Licence",
                fictional=fictional,
                is_current=True,
            )
            for row, (name, status) in enumerate(rows.items(), start=2):
                company = made.companies.create(row=row, name=name, key=company_key(name))
                validated = status == "Targets set"
                company.targets.create(kind="net_zero", status=status, validated=validated)
        return made

    return store


def said(quote=NET_ZERO, **subject):
    made = report(subject=Subject.objects.create(**{"name": "Tern Rail"} | subject))
    claim = checked(made, quote, "true", "true", "true")
    store_findings([claim], profile=made.profile, subject=made.subject)
    publish(made)
    return claim


def shown(claim):
    return disclosure_json(Standing.now(type(claim).objects.get(pk=claim.pk)))


def answer(admin_client, choice, **more):
    address = reverse("admin:companies_match_change", args=[Match.objects.get().pk])
    return admin_client.post(address, {"choice": choice, **more})


def test_the_page_the_api_and_the_csv_say_only_what_is_known(client, imported):
    imported({"Tern Rail plc": "Committed"})
    claim = said()
    sentence = "No validated net-zero target found in SBTi's list of March 2026."
    page = words(client.get(f"/claims/{claim.public_id}/"))
    for part in (sentence, "Row 2", "Tern Rail plc", "5 March 2026", "Open Test Licence"):
        assert part in page
    assert "disputed" not in page
    given = client.get(f"/api/v1/claims/{claim.public_id}", follow=True).json()["disclosure"]
    assert (given["finding"], given["row"]["net_zero_status"]) == ("disputed", "Committed")
    table = client.get(reverse("edition-csv", args=["tern-rail", 1])).content.decode()
    assert f"disputed,{sentence}" in table


def test_a_claim_waits_for_a_real_list_and_then_goes_on_citing_it(admin_client, imported):
    imported({"Tern Rail": "Targets set"}, fictional=True)
    claim = said()
    assert shown(claim)["finding"] is None
    assert "no SBTi list had been imported" in shown(claim)["words"]
    imported({"Tern Rail": "Committed"})
    imported({"Tern Rail": "Targets set"}, month=9)
    assert shown(claim)["finding"] == "disputed"
    assert shown(claim)["list"]["dated"] == "2026-03-05"
    assert "Earlier list" in words(admin_client.get(f"/claims/{claim.public_id}/"))
    chosen = {"action": "look_up_again", "_selected_action": Disclosure.objects.last().pk}
    admin_client.post(reverse("admin:companies_disclosure_changelist"), chosen)
    assert shown(claim)["finding"] == "verified"
    assert [each["finding"] for each in shown(claim)["earlier"]] == ["disputed"]


def test_staff_settle_a_doubt_and_their_answer_outlives_the_list(admin_client, imported):
    rows = {"Tern Rail Inc.": "Committed", "Tern Rail AG": "Targets set"}
    first = imported(rows)
    claim = said()
    assert (shown(claim)["finding"], shown(claim)["row"]) == (None, None)
    assert "Give the number" in answer(admin_client, "other", number=99).text
    answer(admin_client, first.companies.get(name="Tern Rail AG").pk)
    assert shown(claim)["finding"] == "verified"
    imported(dict(reversed(rows.items())), month=9)
    assert "Row 2, “Tern Rail AG”" in words(admin_client.get("/companies/"))
    assert Match.objects.get().doubt == ""


def test_none_holds_until_a_row_comes_that_staff_never_saw(admin_client, imported):
    imported({"Tern Rail Inc.": "Targets set"})
    claim = said(name="Tern Rail AG")
    answer(admin_client, "none")
    assert (shown(claim)["finding"], shown(claim)["row"]) == ("disputed", None)
    imported({"Tern Rail Inc.": "Targets set"}, month=4)
    assert Match.objects.get().doubt == ""
    imported({"Tern Rail Inc.": "Targets set", "Tern Rail AG": "Committed"}, month=5)
    assert "changed since staff answered" in Match.objects.get().doubt


def test_staff_can_overrule_a_match_that_the_rules_were_sure_of(admin_client, imported):
    imported({"Tern Rail": "Targets set"})
    claim = said()
    given = {"subject": claim.subject_id, "source": "sbti", "choice": "none"}
    admin_client.post(reverse("admin:companies_match_add"), given)
    assert (shown(claim)["finding"], shown(claim)["row"]) == ("disputed", None)


def test_a_person_gets_no_companys_record(client, imported):
    imported({"Tern Rail": "Targets set"})
    assert shown(said(is_person=True)) is None
    assert "Tern Rail" not in words(client.get("/companies/"))


@pytest.mark.parametrize(
    ("name", "quote", "is_its_own"),
    [
        ("Tern Rail", "In 2023, Portugal's emissions fell by 9%.", False),
        ("Portugal", "Portugal cut its emissions by 9%.", False),
        ("Portugal Rail", "Portugal Rail cut its emissions by 9%.", True),
        ("Tern Rail", "We cut our emissions in Portugal by 9%.", True),
        ("Tern Rail", "The UK's CO2 emissions fell by 9% between 2015 and 2020.", False),
    ],
)
def test_a_countrys_figure_is_no_companys_claim(name, quote, is_its_own):
    assert bool(shown(said(quote, name=name))) == is_its_own


def test_a_reduction_claim_shows_emissions_only_if_their_licence_allows(client, imported):
    claim = said("We cut our emissions by a tenth.")
    first = imported({"Tern Rail": ""}, source="cdp").companies.get()
    first.emissions.create(row=2, year=2024, scope=1, tonnes=12500)
    imported({})
    page = words(client.get(f"/claims/{claim.public_id}/"))
    assert "figure not checked" in page
    assert "no licence to republish" in page
    assert "12,500" not in page
    assert shown(claim)["emissions"]["years"] == []
    DataSet.objects.filter(source="cdp").update(licence="With permission of the publisher")
    assert "2024 12,500 Not given Not given" in words(client.get(f"/claims/{claim.public_id}/"))


def test_a_finding_is_hidden_on_withdrawal_and_goes_with_an_erasure(admin_user, imported):
    imported({"Tern Rail": "Targets set"})
    claim = said()
    rule(claim, "withdraw", by=admin_user)
    assert shown(claim) is None
    erase(lambda: of_words("whole railway"), reason="Asked for.", by=admin_user)
    assert not Disclosure.objects.exists()


def test_an_analysis_needs_no_stored_subject_and_takes_its_findings_with_it(tmp_path, imported):
    imported({"TERN RAIL N.V.": "Targets set"})
    path = tmp_path / "said.txt"
    path.write_text("Tern Rail has a validated net-zero target. We opened 12 stations in 2024.")
    made = make_analysis(
        addresses=[str(path)],
        subject=Profile("Tern Rail"),
        archive=None,
        as_of=date(2026, 6, 1),
        extract_only=True,
    )
    climate, other = (claim["disclosure"] for claim in analysis_json(made)["claims"])
    assert (climate["finding"], other) == ("verified", None)
    discard_report(report=made)
    assert not Disclosure.objects.exists()


@pytest.mark.parametrize(
    ("sentence", "statuses"),
    [
        ("Tern Rail's net-zero goal is approved.", ["pending"]),
        ("Tern Rail trains are carbon neutral thanks to offsets.", ["pending"]),
        ("Tern Rail cares about the climate.", []),
        ("The climate is changing fast.", []),
    ],
)
@pytest.mark.models
def test_a_climate_claim_is_a_statement_even_with_no_figure(sentence, statuses):
    page = read_document(sentence.encode(), url="file:///said.txt")
    found = LocalEngine().read_statements(page, Profile("Tern Rail"), as_of=date(2026, 6, 1))
    assert [each.status for each in found if each.kind] == statuses


def test_two_companies_are_compared_like_with_like(client, imported):
    one, other = imported({"Tern Rail": "", "Gull Air": ""}).companies.order_by("row")
    cut = {"kind": "near_term", "measure": "absolute", "target_year": 2030}
    one.targets.create(scopes="1+2", base_year=2020, reduction=50, **cut)
    other.targets.create(scopes="1+2", base_year=2010, reduction=60, **cut)
    other.targets.create(scopes="3", base_year=2010, reduction=90, **cut)
    for name in ("Tern Rail", "Gull Air"):
        Subject.objects.create(name=name)
    page = words(client.get("/companies/compare/?first=gull-air&second=tern-rail"))
    assert "Tern Rail has the more ambitious target" in page
    assert "3.0% a year" in page
    assert "Not comparable: only one has a target" in page
    Subject.objects.filter(name="Gull Air").update(scope="refused")
    assert "Gull Air" not in words(client.get("/companies/compare/?first=gull-air&second=x"))
    assert client.get("/subjects/gull-air/targets/").status_code == 404
    assert client.get("/subjects/tern-rail/targets/").status_code == 200


def test_the_list_makes_no_more_queries_for_more_companies(client, imported):
    names = [f"Tern Line {number}" for number in range(6)]
    imported(dict.fromkeys(names, "Committed"))
    counts = []
    for some in (names[:1], names[1:]):
        for name in some:
            Subject.objects.create(name=name)
        client.get("/companies/")
        with CaptureQueriesContext(connection) as queries:
            assert some[-1] in words(client.get("/companies/"))
        counts.append(len(queries))
    assert counts[0] == counts[1]
