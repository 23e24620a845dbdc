import pytest

from tests.support.tables import table

pytestmark = pytest.mark.django_db


def test_with_no_tables_the_pages_say_so(client):
    assert "has not imported any" in client.get("/indicators/").text
    assert "There are none yet" in client.get("/countries/").text
    assert client.get("/countries/ita/").status_code == 404


def test_the_catalogue_gives_source_unit_licence_coverage_and_freshness(client):
    table("co2", {("ITA", 2000): 5, ("CHL", 2022): 3, ("", 2022): 9})
    page = client.get("/indicators/").text
    for words in ("Our World in Data", "tonnes", "CC BY", "2 countries", "2000 to 2022", "2024"):
        assert words in page


def test_a_country_has_its_series_and_its_score(client, django_assert_max_num_queries):
    table("co2_per_person", {("ITA", 2019): 12, ("ITA", 2021): 11, ("ITA", 2022): 10})
    table("renewables_share", {("ITA", 2023): 72}, unit="%")
    with django_assert_max_num_queries(2):
        page = client.get("/countries/ita/").text
    assert "<strong>60 out of 100</strong>, with a band of ±17" in page
    assert "Missing: Climate Action Tracker rating, ND-GAIN index, Pledged reduction" in page
    assert "From 12 in 2019 to 10 tonnes in 2022" in page
    assert page.count("<line x1=") == 1  # none across the gap
    assert client.get("/countries/ITA/").url == "/countries/ita/"
    assert "/countries/ita/" in client.get("/sitemap-countries-1.xml").text


@pytest.mark.parametrize("source", ["indicators", "owid"])
def test_a_licensed_series_is_not_republished(client, source):
    table("water", {("ITA", 2021): 7351, ("ITA", 2022): 7462}, source=source, licence="Paid")
    page = client.get("/countries/ita/").text
    assert "no licence to republish" in page
    assert "There is no score" in page
    assert "7,351" not in page


def test_fictional_rows_are_marked_and_never_shown_for_a_real_country(client):
    table("co2_per_person", {("ITA", 2022): 1, ("XTA", 2022): 2}, fictional=True)
    assert client.get("/countries/ita/").status_code == 404
    assert "Italy" not in client.get("/countries/").text
    assert "Fictional" in client.get("/countries/xta/").text


def test_a_pledges_year_is_not_taken_for_its_deadline(client):
    table("pledged_reduction", {("ITA", 2023): 55}, unit="%")
    assert client.get("/countries/ita/").text.count("55%, as the pledge stood in 2023") == 2
