"""Net Zero Tracker's export: what companies and countries have pledged. None is validated."""

from collections.abc import Iterator

from sources import wordlists
from sources.official import catalogue
from sources.official.cells import Row
from sources.official.contents import (
    KNOWN,
    LAST_NEAR_YEAR,
    Company,
    Contents,
    File,
    Observation,
    Target,
)
from sources.official.table import read_table

_IS = wordlists.patterns(KNOWN["tracker"])


def read(file: File) -> Contents:
    needs = ["name", "country", "entity_type", "end_target", "end_target_year"]
    table = read_table(file, "net-zero-tracker", needs)
    table.note_missing("isin_id", "interim_target", "status_of_end_target", "last_updated")
    companies, pledges = [], catalogue.Gathered()
    pledged = catalogue.known("pledged_reduction", "Interim or end target, percentage reduction")
    for row in table.rows:
        kind = row.text("entity_type").lower().rstrip(".")
        if kind == "company":
            companies.append(_company(row))
        elif kind == "country" and (cell := _pledge(row)):
            pledges.add(pledged, cell, row)
    dated = max(filter(None, (row.date("last_updated") for row in table.rows)), default=None)
    return Contents("pledges", companies, pledges.indicators, dated, table.notes)


def _company(row: Row) -> Company:
    return Company(
        row=row.number,
        name=row.name("name", 400),
        targets=list(_targets(row)),
        emissions=[],
        source_id=row.text("id_code", 100),
        isin=row.identifier("isin_id", 12),
        country=row.text("country"),
        sector=row.text("industry", 300),
        updated=row.date("last_updated"),
    )


def _targets(row: Row) -> Iterator[Target]:
    for stage in ("interim_target", "end_target"):
        label = row.text(stage)
        if label.lower() in ("", "no target"):
            continue
        year, is_end = row.year(f"{stage}_year"), stage == "end_target"
        kind = "long_term" if is_end and (year or 9999) > LAST_NEAR_YEAR else "near_term"
        is_net_zero = is_end and _IS["net_zero"].search(label)
        measure = "absolute" if is_net_zero or _IS["absolute"].search(label) else ""
        if "intensity" in label.lower() or row.text(f"{stage}_intensity_unit", None):
            measure = "intensity"
        # A cut from business as usual, or of something else, is no cut from a base year.
        reduction = row.percentage(f"{stage}_percentage_reduction") if measure else None
        # The status and the scopes are recorded for the end target alone.
        scopes = [n for n in "123" if is_end and row.text(f"scope_{n}_coverage").lower() == "yes"]
        yield Target(
            kind="net_zero" if is_net_zero else kind,
            status=row.text("status_of_end_target") if is_end else "",
            classification=label,
            scopes="+".join(scopes),
            base_year=row.year(f"{stage}_baseline_year"),
            target_year=year,
            reduction=reduction or None,
            measure=measure if reduction else "",
            wording=row.text(f"{stage}_text", 50_000),
        )


def _pledge(row: Row) -> Observation | None:
    """Its first cut in absolute emissions. A bare promise of net zero names no percentage."""
    for target in _targets(row):
        if target.reduction and target.measure == "absolute":
            years = (("by", target.target_year), ("from", target.base_year))
            text = " ".join(f"{word} {year}" for word, year in years if year)
            country, figure = catalogue.country_code(row.text("country")), f"{target.reduction:g}"
            return Observation(row.number, country, row.name("name"), None, figure, text)
    return None
