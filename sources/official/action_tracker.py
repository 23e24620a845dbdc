"""Climate Action Tracker: its ratings, from the operator's file, and the rows of its API."""

import re
from collections import defaultdict
from datetime import date

from sources.official import catalogue
from sources.official.cells import Row, Table
from sources.official.contents import KNOWN, Contents, File, Indicator, Observation
from sources.official.table import heading_name, read_table
from sources.web import SourceError


def read(file: File) -> Contents:
    table = read_table(file, "ratings", ["country|code", "rating|scenario"])
    if "rating" in table.places:
        return _ratings(table, file)
    if missing := [name for name in ("year", "value") if name not in table.places]:
        raise SourceError(f"{file.name} lacks the column “{missing[0]}”.")
    return _emissions(table, file)


def rating_in(row: Row, column: str) -> str:
    if not (text := row.text(column)):
        return ""
    if rating := KNOWN["ratings"].get(heading_name(text.replace("º", "°"))):
        return str(rating)
    raise row.bad(column, "one of " + ", ".join(dict.fromkeys(KNOWN["ratings"].values())))


def _ratings(table: Table, file: File) -> Contents:
    gathered, indicator = catalogue.Gathered(), catalogue.known("cat_rating", "rating")
    for row in table.rows:
        dated = row.date("date")
        year = row.year("year") or (dated.year if dated else None)
        cell = Observation(
            row.number, *catalogue.place_in(row, file), year, "", rating_in(row, "rating")
        )
        gathered.add(indicator, cell, row)
    dated = max(filter(None, (row.date("date") for row in table.rows)), default=None)
    return Contents("ratings", indicators=gathered.indicators, dated=dated, notes=table.notes)


def _emissions(table: Table, file: File) -> Contents:
    """Many are projections, so none shares a code with a measured quantity."""
    rivals: dict[tuple[str, str, int], list[Row]] = defaultdict(list)
    for row in table.rows:
        if row.figure("value"):
            key = _indicator(row).code, catalogue.place_in(row, file)[1], row.needed_year("year")
            rivals[key].append(row)
    gathered = catalogue.Gathered()
    for (_, _, year), rows in rivals.items():
        newest = max(map(_version, rows))
        row, *others = (each for each in rows if _version(each) == newest)
        if any(other.figure("value") != row.figure("value") for other in others):
            table.note("Values that one version gives twice, differently, were left out.")
            continue
        cell = Observation(row.number, *catalogue.place_in(row, file), year, row.figure("value"))
        gathered.add(_indicator(row), cell, row)
    dated = max((day for row in table.rows if (day := _version(row)) > date.min), default=None)
    return Contents("emissions", indicators=gathered.indicators, dated=dated, notes=table.notes)


def _indicator(row: Row) -> Indicator:
    parts = [row.text(name) for name in ("indicator", "variable", "scenario", "sector")]
    if row.text("per_capita").lower() in ("true", "1", "yes"):
        parts.append("per person")
    title, unit = ", ".join(dict.fromkeys(filter(None, parts))), row.text("unit")
    code = catalogue.unknown(f"{title} {unit}", prefix="cat").code
    return catalogue.unknown(title or "Emissions", unit)._replace(code=code)


def _version(row: Row) -> date:
    """The API puts the month first."""
    if found := re.fullmatch(r"(\d\d?)/(\d\d?)/(\d{4})", row.text("version")):
        try:
            return date(int(found[3]), int(found[1]), int(found[2]))
        except ValueError:
            pass
    return row.date("version") or date.min
