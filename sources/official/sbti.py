"""The Science Based Targets initiative's list of companies."""

import re
from collections.abc import Iterator

from sources.official.cells import Row
from sources.official.contents import KNOWN, LAST_NEAR_YEAR, Company, Contents, File, Target
from sources.official.table import read_table
from sources.official.wording import targets_in

_STATUSES = {status.lower(): status for status in KNOWN["sbti"]["statuses"]}
_VALIDATED = "Targets set"
_YEARS = {
    "near_term": "near_term_target_year",
    "long_term": "long_term_target_year",
    "net_zero": "net_zero_year",
}


def read(file: File) -> Contents:
    table = read_table(file, "sbti", ["company_name", "near_term_status", "net_zero_status"])
    table.note_missing("isin", "lei", *_YEARS.values(), "full_target_language", "date_updated")
    companies = [
        Company(
            row=row.number,
            name=row.name("company_name", 400),
            targets=list(_targets(row)),
            emissions=[],
            source_id=re.sub(r"[.,]0$|[., ](?=\d{3})", "", row.text("sbti_id", 100)),
            isin=row.identifier("isin", 12),
            lei=row.identifier("lei", 20),
            country=row.text("location"),
            sector=row.text("sector", 300),
            updated=row.date("date_updated"),
        )
        for row in table.rows
    ]
    dated = max((each.updated for each in companies if each.updated), default=None)
    return Contents("companies", companies, dated=dated, notes=table.notes)


def _targets(row: Row) -> Iterator[Target]:
    language = row.text("full_target_language", 50_000)
    years = {kind: _first_year(row, column) for kind, column in _YEARS.items()}
    worded = [each._replace(kind=each.kind or _kind(each, years)) for each in targets_in(language)]
    for kind, year in years.items():
        status = row.text(f"{kind}_status")
        status = _STATUSES.get(status.lower().rstrip("."), status)
        if status and status.lower() not in _STATUSES:
            row.table.note(f"The status “{status}” is not known, and counts as not validated.")
        found = [each for each in worded if each.kind == kind]
        if kind == "net_zero":  # the columns alone say whether there is one, and for when
            found = [each._replace(target_year=year) for each in found[:1] if status == _VALIDATED]
        if status and not found:
            whole = language if kind == "near_term" else ""
            found = [Target(kind, target_year=year, wording=whole)]
        for target in found:
            yield target._replace(
                status=status,
                validated=status == _VALIDATED,
                classification=row.text(f"{kind}_target_classification"),
            )


def _first_year(row: Row, column: str) -> int | None:
    several = re.fullmatch(r"(?:FY)?(\d{4})(?: ?[,;/] ?(?:FY)?\d{4})+", row.text(column))
    return int(several[1]) if several else row.year(column)


def _kind(target: Target, years: dict[str, int | None]) -> str:
    due = target.target_year
    if not due or due == years["near_term"]:
        return "near_term"
    return "long_term" if due == years["long_term"] or due > LAST_NEAR_YEAR else "near_term"
