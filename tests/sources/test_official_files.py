# ruff: noqa: E501  (a case to a line)

import random
from contextlib import suppress

import pytest

from sources.official import reading
from sources.official.contents import File
from sources.official.wording import targets_in
from sources.web import SourceError
from tests.support.official import CDP, OWID, RANKING, SBTI, TABLES, as_csv, as_json, as_workbook

COUNTRIES = {"norway": "NOR", "peru": "PER", "uk": "GBR", "türkiye": "TUR"}


def read(source, raw, name="file.dat", **more):
    return reading.read(source, File(raw, name, countries=COUNTRIES, **more))


def cells(contents):
    return {
        (each.code, cell.country, cell.year): cell.figure or cell.text
        for each in contents.indicators
        for cell in each.observations
    }


def changed(rows, change):
    return [[change(cell) for cell in row] for row in rows]


def grouped(cell):
    return cell if isinstance(cell, str) else f"{cell:,}"


def continental(cell):
    return cell if isinstance(cell, str) else grouped(cell).translate(str.maketrans(",.", ".,"))


SAVED = {
    "workbook": lambda rows: as_workbook([["Read me"]], [["A title"], [], *rows]),
    "titles": lambda rows: as_csv([["Our export, 2026"], [], *rows, [], ["Source: the web"]]),
    "blank rows": lambda rows: as_csv([each for row in rows for each in (row, [""] * len(row))]),
    "continental": lambda rows: as_csv(changed(rows, continental), ";", "cp1252"),
    "thousands": lambda rows: as_csv(changed(rows, grouped)),
    "tabs": lambda rows: as_csv(rows, "\t", "utf-16"),
    "capitals": lambda rows: as_csv(changed(rows, lambda cell: str(cell).upper())),
    "columns reversed": lambda rows: as_csv([row[::-1] for row in rows], "|", "utf-8-sig"),
    "rows reversed": lambda rows: as_csv([rows[0], *rows[:0:-1]]),
    "json": lambda rows: as_json([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("source", TABLES)
def test_how_a_table_was_saved_makes_no_difference(source, saved):
    plain, other = read(source, as_csv(TABLES[source])), read(source, SAVED[saved](TABLES[source]))
    assert (other.name, other.sha256()) == (plain.name, plain.sha256())


def test_only_targets_set_is_validated_and_the_wording_gives_the_figures():
    contents = read("sbti", as_csv([["A title"], *SBTI]))
    tern, wren = contents.companies
    assert (tern.row, tern.isin, tern.lei, str(contents.dated)) == (3, SBTI[1][1], "", "2026-02-19")
    assert [each[:9] for each in tern.targets] == [
        ("near_term", "Targets set", True, "", "1+2", 2019, 2030, 46.2, "absolute"),
        ("net_zero", "Targets set", True, "", "", None, 2045, None, ""),
    ]
    assert [each.validated for each in wren.targets] == [False, False]


FIRST = (
    "Tern commits to reduce absolute scope 1 and 2 emissions 40% by FY2031 from a FY2020 base year"
)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (". Tern also commits to reduce scope 3 emissions 52% per seat in the same timeframe.", ("3", 2020, 2031, 52, "intensity")),
        (", and absolute scope 3 emissions 20% by 2033 from a 2021 base year.", ("3", 2021, 2033, 20, "absolute")),
        (" and 95% by 2048 from the same base year.", ("1+2", 2020, 2048, 95, "absolute")),
        (". Tern commits to reduce scope 1 and 3 FLAG emissions 30% by 2031.", ("", None, 2031, 30, "absolute")),
        (", and to measure and reduce its scope 3 emissions.", None),
        (". Tern commits that 70% of its scope 3 suppliers will have science-based targets.", None),
        (" and to increase its sourcing of renewable power to 100% by 2029.", None),
        (". Tern commits to reduce scope 3 emissions 4% per year.", None),
    ],
)  # fmt: skip
def test_each_commitment_keeps_its_own_figures(words, expected):
    found = [each[4:9] for each in targets_in(FIRST + words)]
    assert found == [("1+2", 2020, 2031, 40, "absolute"), *filter(None, [expected])]


def test_a_pledge_is_never_validated_and_only_a_countrys_absolute_cut_counts():
    contents = read("net-zero-tracker", as_csv(TABLES["net-zero-tracker"]))
    [company] = contents.companies
    assert [(each.kind, each.validated, each.measure) for each in company.targets] == [
        ("near_term", False, "intensity"),
        ("net_zero", False, ""),
    ]
    assert cells(contents) == {("pledged_reduction", "NOR", None): "51"}


def test_a_slip_in_the_trackers_percentages_is_left_out_and_pointed_out():
    rows = changed(TABLES["net-zero-tracker"], lambda cell: 9000 if cell == 51 else cell)
    contents = read("net-zero-tracker", as_csv(rows))
    assert cells(contents) == {}
    assert "Row 3: 9000 is no percentage, and was left out." in contents.notes


def test_a_heading_tells_the_quantity_and_a_group_is_no_country():
    assert cells(read("owid", as_csv(OWID))) == {
        ("co2", "NOR", 2022): "1234567.5",
        ("co2", "NOR", 2023): "1200",
        ("co2", "XKX", 2023): "800",
        ("co2", "", 2023): "9000000",
        ("ferries_thousands", "NOR", 2022): "1.125",
        ("ferries_thousands", "XKX", 2023): "0",
        ("ferries_thousands", "", 2023): "7.5",
    }


@pytest.mark.parametrize(
    ("heading", "value", "name", "code"),
    [
        ("Coal", 40, "download (2).csv", "coal_share"),
        ("Coal", 400, "download.csv", "coal_download"),
        ("Renewables", 40, "renewable-share-energy.csv", "renewables_renewable_share_energy"),
        ("renewable_share_of_electricity__pct", 40, "a.csv", "renewables_share"),
        ("emissions_total_per_capita", 4, "a.csv", "co2_per_person"),
        ("Annual CO₂ emissions from coal", 4, "a.csv", "annual_co2_emissions_from_coal"),
    ],
)
def test_a_like_heading_is_not_taken_for_a_known_quantity(heading, value, name, code):
    raw = as_csv([["entity", "code", "year", heading], ["Peru", "PER", 2020, value]])
    assert read("owid", raw, name).name == code


def test_climate_trace_keeps_horizons_apart_and_leaves_out_part_years():
    months = [(2023, m, gas) for m in range(1, 13) for gas in ("co2e_20yr", "co2e_100yr")]
    series = [
        {"year": year, "month": month, "gas": gas, "emissionsQuantity": len(gas)}
        for year, month, gas in [*months, (2024, 1, "co2e_20yr")]
    ]
    reply = {"location": {"name": "Peru", "gadmId": "PER"}, "totals": {"timeseries": series}}
    assert cells(read("climate-trace", as_json(reply))) == {
        ("trace_co2e_20yr", "PER", 2023): "108",
        ("trace_co2e_100yr", "PER", 2023): "120",
    }


def test_a_ranking_needs_its_year_and_a_site_is_no_country():
    ranking, site = as_json({"rankings": [RANKING]}), RANKING | {"subsector": "steel", "year": 2022}
    with pytest.raises(SourceError, match="Give the year"):
        read("climate-trace", ranking)
    assert [*cells(read("climate-trace", ranking, year=2021))] == [
        ("trace_co2e_100yr", "NOR", 2021)
    ]
    assert [*cells(read("climate-trace", as_json([site])))] == [
        ("trace_co2e_100yr_by_site", "", 2022)
    ]


@pytest.mark.parametrize(
    ("source", "raw", "message"),
    [
        ("sbti", as_csv([row[:6] for row in SBTI]), "lacks the column “net_zero_status”"),
        ("sbti", as_csv(SBTI[:1]), "no rows"),
        ("sbti", as_workbook(SBTI)[:-40], "damaged workbook"),
        ("sbti", as_csv([*SBTI, SBTI[2]])[:-40], "row 4: it stops part-way"),
        ("owid", b"", "empty"),
        ("owid", as_csv([*OWID, [], ["Peru", "PER", 2020, "lots"]]), "row 7: .* “lots”"),
        ("owid", as_csv([*OWID, ["Norway", "NOR", 2023, 5]]), "row 6: row 3 gives another"),
        ("owid", as_csv(OWID) + b"Peru,PER,2020,1,5,2\n", "row 6: it has more cells"),
        ("owid", as_csv(OWID) + b'"Peru,PER,2020,1\n', "row 6: a quotation mark"),
        ("cdp", b"company;year;scope;tonnes\nTern;2020;1;1.250\n", "row 2: .*thousands or decimals"),
        ("cdp", as_csv([*CDP, ["Tern", "", 2024, "1+2", 5]]), "row 4: .* not 1, 2 or 3"),
        ("climate-action-tracker", b"country,rating\nPeru,Fine\n", "row 2: .* Insufficient"),
        ("indicators", b"indicator,code,year,value,unit\nco2,PER,2020,5,Mt\n", "row 2: .* tonnes"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)  # fmt: skip
def test_a_fault_is_named(source, raw, message):
    with pytest.raises(SourceError, match=message):
        read(source, raw)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("sources.workbooks.LARGEST_UNPACKED", 100)
    with pytest.raises(SourceError, match="unpacks to over"):
        read("sbti", as_workbook(SBTI))


@pytest.mark.parametrize("source", [*TABLES, "climate-trace"])
def test_a_mangled_file_is_read_or_refused_and_never_crashes(source):
    chance, read_some = random.Random(source), False
    rows = TABLES.get(source, [[*RANKING, "year"], [*RANKING.values(), 2020]])
    junk = [b"", b'"', b",", b"\n", b"\0", b"\xff", b"9e99", b"-", b"[", b"null", b"\\ud800", b"."]
    for clean in (as_csv(rows), as_workbook(rows), SAVED["json"](rows)):
        for _ in range(120):
            raw = bytearray(clean)
            for _ in range(chance.randint(1, 3)):
                place = chance.randrange(len(raw))
                raw[place : place + chance.randint(0, 4)] = chance.choice(junk)
            with suppress(SourceError):
                read_some |= bool(read(source, bytes(raw)).sha256())
    assert read_some
