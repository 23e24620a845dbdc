"""A chart's data from Our World in Data: Entity, Code, Year, and a column for each quantity."""

import re
from pathlib import PurePath

from sources.decoding import tidy
from sources.official import catalogue
from sources.official.cells import Table
from sources.official.contents import KNOWN, Contents, File, Indicator, Observation
from sources.official.table import heading_name, read_table

_RULES = KNOWN["owid"]
_KEYS = ("entity", "code", "year")
_ROUNDING = 0.5  # by which a share may pass 100
_FEW = 5  # places that have older figures for electricity


def read(file: File) -> Contents:
    table = read_table(file, "owid", _KEYS)
    columns: dict[str, list[Observation]] = {
        name: []
        for name in table.places
        if name not in _KEYS and not re.search(_RULES["not_values"], name)
    }
    for name in list(columns):
        texts = (row.text(name, None) for row in table.rows)
        is_known = catalogue.known_code(name) or _share_code(name)
        if not is_known and not any(re.match(r"[-+−.,]?\d", text) for text in texts):
            table.note(f"The column “{name}” has no numbers, and was left out.")
            del columns[name]
    for row in table.rows:
        if re.fullmatch(r"-\d+|\d{1,3}", row.text("year")):
            table.note("Years before 1000 were left out.")
            continue
        entity, year = row.name("entity"), row.needed_year("year")
        country = catalogue.country_code(row.text("code"))
        for name, cells in columns.items():
            if figure := row.figure(name):
                cells.append(Observation(row.number, country, entity, year, figure))
    rows = {row.number: row for row in table.rows}
    gathered = catalogue.Gathered()
    are_shares = _are_shares_of_electricity(file, columns)
    for name, cells in columns.items():
        indicator = _indicator(file, table, name, are_shares)
        for cell in cells:
            gathered.add(indicator, cell, rows[cell.row])
    found = gathered.indicators
    return Contents(catalogue.name_for(found), indicators=found, notes=table.notes)


def _indicator(file: File, table: Table, name: str, are_shares: bool) -> Indicator:
    heading = tidy(table.header[table.places[name]])
    unit = file.units.get(name, "")
    if code := catalogue.known_code(heading):
        return catalogue.known(code, heading)
    if code := _share_code(name):
        if are_shares and unit in ("", "%"):
            table.note("A column headed with just a fuel was read as its share of electricity.")
            return catalogue.known(code, heading)
        # "Coal" in two charts may be two things.
        heading = f"{heading} ({PurePath(file.name).stem})"
    bracket = re.search(r"\(([^()]+)\)$", table.header[table.places[name]].strip())
    return catalogue.unknown(heading, unit or (tidy(bracket[1]) if bracket else ""))


def _share_code(name: str) -> str:
    fuels = {code: each.get("share_of") for code, each in catalogue.QUANTITIES.items()}
    return next((code for code, fuel in fuels.items() if fuel and re.fullmatch(fuel, name)), "")


def _are_shares_of_electricity(file: File, columns: dict[str, list[Observation]]) -> bool:
    """Charts of output, of emissions and of primary energy have the same bare headings."""
    chart = heading_name(PurePath(file.name).stem)
    if re.search(_RULES["other_charts"], chart) and not ("elec" in chart and "share" in chart):
        return False
    cells = [cell for name in columns if _share_code(name) for cell in columns[name]]
    early = {cell.entity for cell in cells if (cell.year or 0) < _RULES["electricity_since"]}
    in_range = all(0 <= float(cell.figure) <= 100 + _ROUNDING for cell in cells)
    return in_range and (len(early) <= _FEW or "elec" in chart)
