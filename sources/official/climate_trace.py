"""Climate TRACE's replies: one place's emissions, the countries' ranking, or a list of sites.

Each gas and horizon is an indicator of its own, and none shares a code with another source's.
"""

import re
from collections import defaultdict
from decimal import Decimal
from typing import Any

from sources.official import catalogue
from sources.official.cells import Row
from sources.official.contents import Contents, File, Indicator, Observation
from sources.official.table import documents, read_table, table_of
from sources.web import SourceError

_QUANTITY = "emissionsquantity"
_MONTHS = 12


def read(file: File) -> Contents:
    gathered, notes = catalogue.Gathered(), list[str]()
    replies = documents(file)
    if replies is None:
        for row in read_table(file, "climate-trace", ["country", "gas", _QUANTITY]).rows:
            _add_row(gathered, row, file.year)
    for reply in replies or ():
        if isinstance(reply, dict) and "location" in reply:
            _add_place(gathered, file, reply, notes)
            continue
        items, year = reply if isinstance(reply, list) else [reply], file.year
        if isinstance(reply, dict) and "rankings" in reply:
            items = reply["rankings"] or []
            year = int(y) if re.fullmatch(r"[12]\d{3}", y := str(reply.get("year"))) else year
        for row in table_of(file.name, items, ["country", "gas", _QUANTITY]).rows:
            _add_row(gathered, row, year)
    if notes and not gathered.indicators:
        raise SourceError(f"{file.name} has no whole year. {notes[0]}")
    return Contents(_name(gathered.indicators), indicators=gathered.indicators, notes=notes)


def _name(indicators: list[Indicator]) -> str:
    """A file for one place or one year must not replace that for another."""
    cells = [cell for each in indicators for cell in each.observations]
    gases = sorted({each.heading for each in indicators})
    places, years = {cell.entity for cell in cells}, {str(cell.year) for cell in cells}
    if sites := {cell.text[-3:] for cell in cells if cell.text}:
        places = {"sites in " + " ".join(sorted(sites))}
    return ", ".join([*gases, *(min(each) for each in (places, years) if len(each) == 1)])[:200]


def _indicator(row: Row, part: str = "", unit: str = "") -> Indicator:
    gas = row.name("gas", 40).lower()
    horizon = re.fullmatch(r"co2e_(\d+)yr", gas)
    title = f"Greenhouse gas emissions, {horizon[1]}-year horizon" if horizon else ""
    title = title or f"{gas.upper()} emissions"
    made = catalogue.unknown(f"{gas} {part}", prefix="trace")
    return made._replace(
        title=f"{title}, {part.replace('-', ' ')}" if part else title,
        unit=("tonnes of CO₂ equivalent" if horizon else "tonnes") + unit,
        heading=gas,
    )


def _add_row(gathered: catalogue.Gathered, row: Row, year: int | None) -> None:
    if not (year := row.year("year") or year):
        raise row.error("a ranking does not say which year it is for. Give the year")
    code, figure = row.name("country"), row.figure(_QUANTITY)
    name = row.text("name", None)[:150] or code
    if "subsector" in row.table.places or "assettype" in row.table.places:
        # A page of sites does not add up to a country.
        site, where = f"{name} ({row.text('id', 40)})", f"{row.text('sector', 80)}, {code}"
        cell = Observation(row.number, "", site, year, figure, where if figure else "")
        gathered.add(_indicator(row, "by site"), cell, row)
        return
    cell = Observation(row.number, catalogue.country_code(code), name, year, figure)
    gathered.add(_indicator(row), cell, row)
    each = cell._replace(figure=row.figure("emissionspercapita"))
    gathered.add(_indicator(row, "per person", " per person"), each, row)


def _add_place(
    gathered: catalogue.Gathered, file: File, reply: dict[str, Any], notes: list[str]
) -> None:
    places = table_of(f"{file.name}, location", [reply["location"]], ["name"]).rows
    if not places:
        raise SourceError(f"{file.name} does not say which place it is for.")
    # A province has its country's code too, but an id such as DNK.1_1.
    country = catalogue.country_code(places[0].text("gadmid") or places[0].text("country"))
    for section in ("totals", "sectors"):
        series = reply[section].get("timeseries") if isinstance(reply.get(section), dict) else None
        needs = ["year", "month", "gas", _QUANTITY]
        months: dict[tuple[str, int], dict[str, Row]] = defaultdict(dict)
        for row in table_of(f"{file.name}, {section}", series or [], needs).rows:
            code = _indicator(row, row.text("sector", 80)).code
            if row.figure(_QUANTITY):
                months[code, row.needed_year("year")][row.figure("month")] = row
        for (_, year), rows in months.items():
            if len(rows) != _MONTHS:
                if section == "totals":
                    notes.append(f"{year} was left out, as it has {len(rows)} months.")
                continue
            first = next(iter(rows.values()))
            total = sum((Decimal(row.figure(_QUANTITY)) for row in rows.values()), Decimal())
            cell = Observation(first.number, country, places[0].name("name"), year, f"{total:.0f}")
            gathered.add(_indicator(first, first.text("sector", 80)), cell, first)
