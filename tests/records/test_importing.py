import hashlib
import io
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from records import importing
from records.models import Company, DataSet, Observation, Upload
from records.sample import import_sample
from reliability.record_sources import records_settings
from reports.importing import refreshing, uploads
from reports.models import Job
from sources.official.contents import File
from sources.web import SourceError
from tests.support.internet import Reply, json_reply
from tests.support.official import OWID, RANKING, RATINGS, SBTI, as_csv, as_workbook

pytestmark = pytest.mark.django_db
UPLOAD = "/admin/records/dataset/upload/"
REAL = Path(__file__).parents[3] / "shared" / "data" / "climate"


def command(*arguments):
    call_command("import_records", *map(str, arguments), "--json", stdout=(out := io.StringIO()))
    return json.loads(out.getvalue())["data_sets"]


@pytest.fixture
def run(tmp_path):
    def run(source, raw, *options):
        (tmp_path / "file").write_bytes(raw)
        return command(source, tmp_path / "file", *options)[0]

    return run


@pytest.fixture
def online(settings, internet, fetcher, monkeypatch):
    addresses = {source: f"{internet.base}/{source}" for source in records_settings()["addresses"]}
    settings.RELIABILITY_RECORDS = records_settings() | {"addresses": addresses, "gap": 0}
    monkeypatch.setattr("reports.outside.fetcher", lambda: fetcher)
    return internet


def test_a_file_whose_name_begins_with_a_tilde_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("~targets 2026.csv").write_bytes(as_csv(SBTI))
    assert command("sbti", "~targets 2026.csv")[0]["companies"] == 2


def test_an_import_keeps_its_date_licence_and_hash_and_a_repeat_changes_nothing(run):
    first = run("sbti", as_csv(SBTI), "--licence", "Ours")
    assert (first["date"], first["licence"], first["companies"]) == ("2026-02-19", "Ours", 2)
    assert first["sha256"] == hashlib.sha256(as_csv(SBTI)).hexdigest()
    assert run("sbti", as_workbook(SBTI)) == first | {"changed": False}
    assert DataSet.objects.count() == 1
    assert Company.objects.get(row=2).key == importing.company_key("Tern Rail")


@pytest.mark.parametrize(
    ("source", "older", "newer"), [("sbti", SBTI[::2], SBTI), ("owid", OWID[:2], OWID)]
)
@pytest.mark.parametrize("order", [1, -1])
def test_the_newer_file_is_in_use_whichever_came_last(run, source, older, newer, order):
    for rows in [older, newer][::order] * 2:
        run(source, as_csv(rows))
    assert DataSet.objects.count() == 2
    assert DataSet.objects.current().get().sha256 == hashlib.sha256(as_csv(newer)).hexdigest()


def test_a_wrong_date_or_licence_is_put_right_by_a_new_version(run):
    run("owid", as_csv(OWID), "--date", "2025-06-01")
    assert run("owid", as_csv(OWID), "--date", "2024-06-01")["current"]
    again = run("owid", as_csv(OWID), "--licence", "CC0")
    assert (again["current"], again["date"], again["licence"]) == (True, "2024-06-01", "CC0")


def test_a_failure_part_way_leaves_the_earlier_version_in_use(run, monkeypatch):
    run("sbti", as_csv(SBTI[::2]))
    monkeypatch.setattr(importing, "_store_indicators", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run("sbti", as_csv(SBTI))
    assert (DataSet.objects.get().is_current, Company.objects.count()) == (True, 1)


@pytest.mark.postgresql
@pytest.mark.skipif(connection.vendor != "postgresql", reason="It needs PostgreSQL.")
@pytest.mark.django_db(transaction=True)
def test_the_same_import_several_times_at_once_is_stored_once():
    def store(reading):
        try:
            return importing.store(reading).changed
        finally:
            connection.close()

    reading = importing.read("sbti", File(as_csv(SBTI), "list"), importing.Given())
    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(store, [reading] * 3)) == [False, False, True]


def test_countries_are_known_by_name_and_another_place_is_pointed_out(run):
    result = run("climate-action-tracker", as_csv([*RATINGS, ["EU", "insufficient"]]))
    assert [*Observation.objects.order_by("row").values_list("country", flat=True)] == [
        "GBR",
        "TUR",
        "",
    ]
    assert "“EU” is not known as a country" in result["notes"][0]


def test_the_demos_rows_are_fictional_and_replace_nothing_real(run):
    run("sbti", as_csv(SBTI))
    import_sample()
    import_sample()
    assert (DataSet.objects.current().count(), DataSet.objects.real().count()) == (4, 1)
    assert set(Observation.objects.values_list("country", flat=True)) == {"XTA"}


def test_charts_are_downloaded_all_or_none_with_their_units(online, settings):
    settings.RELIABILITY_RECORDS["charts"] = ["ferries", "coal"]
    online.serve("/owid/grapher/ferries.csv", Reply(as_csv(OWID)))
    coal = Reply("Entity,Code,Year,Coal\nPeru,PER,2020,3\n")
    online.serve("/owid/grapher/coal.csv", Reply("No", 403), coal)
    online.serve(
        "/owid/grapher/coal.metadata.json", json_reply({"columns": {"Coal": {"unit": "TWh"}}})
    )
    with pytest.raises(SourceError, match="may not be passed on"):
        command("owid")
    assert not DataSet.objects.exists()
    assert [each["name"] for each in command("owid")] == ["co2, ferries_thousands", "coal_coal"]


def test_the_apis_are_read_page_by_page_and_year_by_year(online):
    row = {"region": "NOR", "scenario": "Historical", "year": 2020, "version": "3/4/2025"}
    online.serve(
        "/climate-action-tracker/country-emissions/records/",
        json_reply({"next": "http://tracker.example/?page=2", "results": [row | {"value": None}]}),
        json_reply({"next": None, "results": [row | {"value": 1.125}]}),
    )
    [result] = command("climate-action-tracker")
    assert (result["date"], Observation.objects.get().figure) == ("2025-03-04", "1.125")
    assert online.requests[-1].param("page") == "2"
    replies = json_reply({"rankings": [RANKING]}), json_reply({"rankings": None})
    online.serve("/climate-trace/rankings/countries", *replies)
    command("climate-trace")
    assert Observation.objects.get(indicator__code="trace_co2e_100yr").year == 2015


def test_the_timer_downloads_only_what_is_chosen_and_stale(online, settings):
    refreshing.start_stale()
    assert not Job.objects.exists()
    settings.RELIABILITY_RECORDS["refresh"] = ["sbti"]
    online.serve("/sbti", Reply(as_workbook(SBTI)))
    refreshing.start_stale()
    refreshing.run(Job.objects.get())()
    assert Company.objects.count() == 2
    for days, state in ((6, "done"), (8, "waiting")):
        Job.objects.update(state="done", next_run=timezone.now() - timedelta(days=days))
        refreshing.start_stale()
        assert Job.objects.get().state == state


def test_a_source_with_no_address_cannot_be_downloaded(monkeypatch):
    with pytest.raises(SourceError, match="no open address"):
        command("cdp")
    monkeypatch.setenv("RELIABILITY_REFRESH", "SBTi, cdp")
    with pytest.raises(ImproperlyConfigured, match="names cdp"):
        records_settings()


def upload(client, rows):
    file = SimpleUploadedFile("list.csv", as_csv(rows))
    return client.post(UPLOAD, {"source": "sbti", "licence": "Ours", "file": file}, follow=True)


def test_a_small_upload_is_imported_at_once_and_a_bad_one_keeps_the_form(admin_client):
    page = upload(admin_client, OWID).text
    assert "company_name" in page
    assert 'value="Ours"' in page
    assert "Companies: 2" in upload(admin_client, SBTI).text
    assert (Upload.objects.count(), DataSet.objects.get().licence) == (1, "Ours")


@pytest.mark.parametrize(("rows", "outcome"), [(SBTI, "Companies: 2"), (OWID, "lacks the col")])
def test_a_large_upload_is_left_to_a_worker(admin_client, monkeypatch, rows, outcome):
    monkeypatch.setattr(uploads, "_AT_ONCE", 50)
    monkeypatch.setattr(uploads, "_PIECE", 50)
    assert "Waiting for a worker" in upload(admin_client, rows).text
    assert not DataSet.objects.exists()
    uploads.run(Job.objects.get())()
    assert outcome in admin_client.get("/admin/records/upload/").text


def test_staff_need_permission_to_upload(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("clerk", is_staff=True))
    assert upload(client, SBTI).status_code == 403


@pytest.mark.slow
@pytest.mark.skipif(not REAL.is_dir(), reason="It needs the real files in ../shared.")
def test_the_real_files_import():
    for source in DataSet.Publisher.values:
        for path in REAL.glob(f"{source}-*"):
            command(source, path)
    assert Company.objects.filter(data_set__source="sbti").count() == 14_152
    assert Company.objects.filter(targets__kind="net_zero", targets__validated=True).count() == 2446
    codes = set(DataSet.objects.current().values_list("indicators__code", flat=True))
    assert codes >= {"co2", "co2_per_person", "ghg_per_person", "renewables_share", "coal_share"}
