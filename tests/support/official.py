"""Small official files of our own. Every company and figure is invented."""

# ruff: noqa: E501  (a row to a line)

import csv
import io
import json
import zipfile
from xml.sax.saxutils import escape

WORDING = "Tern Rail commits to reduce absolute scope 1 and 2 emissions 46.2% by 2030 from a 2019 base year."
SBTI = [
    ["company_name", "isin", "lei", "near_term_status", "near_term_target_year", "long_term_target_year", "net_zero_status", "net_zero_year", "full_target_language", "date_updated"],
    ["Térn Rail AG", "XS0000000017", "NA", "Targets set", 2030, "", "Targets set", "FY2045", WORDING, "2026-02-19"],
    ["Wren, Sons & Co", "", "", "Committed", "", "", "Commitment removed", "", "", "2025-11-27"],
]  # fmt: skip
TRACKER = [
    ["Name", "Country", "Entity_type", "End_target", "End_target_year", "Interim_target", "Interim_target_year", "Interim_target_percentage_reduction", "Interim_target_baseline_year", "Scope_1_coverage"],
    ["Tern Rail", "CHE", "Company", "Net zero", 2045, "Emissions intensity target", 2030, 37.5, 2019, "Yes"],
    ["Norway", "NOR", "Country", "Other", 2050, "Emissions reduction target", 2030, 51, 1995, ""],
    ["Peru", "PER", "Country", "Net zero", 2050, "Reduction v. BAU", 2030, 33, "", ""],
    ["Oslo", "NOR", "City", "Net zero", 2040, "Emissions reduction target", 2030, 80, 2005, ""],
]  # fmt: skip
OWID = [
    ["Entity", "Code", "Year", "Annual CO₂ emissions", "Ferries (thousands)"],
    ["Norway", "NOR", 2022, 1234567.5, 1.125],
    ["Norway", "NOR", 2023, 1200, ""],
    ["Kosovo", "OWID_KOS", 2023, 800, 0],
    ["World", "OWID_WRL", 2023, 9000000, 7.5],
]
RATINGS = [["Country", "Rating"], ["UK", "Insufficient"], ["Türkiye", "1.5°C compatible"]]
CDP = [
    ["company", "isin", "year", "scope", "tonnes"],
    ["Tern Rail", "XS0000000017", 2024, "Scope 1", 12500.5],
    ["Tern Rail", "", 2024, 3, 2400000],
]
INDICATORS = [
    ["indicator", "country", "year", "value"],
    ["ND-GAIN index", "Norway", 2023, 61.25],
    ["Ferries", "PER", 2023, 1400],
]
RANKING = {"country": "NOR", "name": "Norway", "gas": "co2e_100yr", "emissionsQuantity": 4.1e7}
TABLES = {
    "sbti": SBTI,
    "net-zero-tracker": TRACKER,
    "owid": OWID,
    "climate-action-tracker": RATINGS,
    "cdp": CDP,
    "indicators": INDICATORS,
}


def as_csv(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding, "replace")


def as_json(value):
    return json.dumps(value).encode()


def as_workbook(*sheets):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{float(value):.17g}</v></c>"

    raw, numbers = io.BytesIO(), range(len(sheets))
    with zipfile.ZipFile(raw, "w", zipfile.ZIP_DEFLATED) as book:
        listed = "".join(f'<sheet r:id="s{n}"/>' for n in numbers)
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="urn:r">{listed}</workbook>')
        links = "".join(f'<Relationship Id="s{n}" Target="s{n}.xml"/>' for n in numbers)
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for n, rows in enumerate(sheets):
            body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            book.writestr(f"xl/s{n}.xml", f"<worksheet><sheetData>{body}</sheetData></worksheet>")
    return raw.getvalue()
