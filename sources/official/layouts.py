"""Our own two layouts: companies' emissions by scope, and any indicator for countries."""

import re

from sources.official import catalogue
from sources.official.action_tracker import rating_in
from sources.official.cells import Row
from sources.official.contents import Company, Contents, Emissions, File, Indicator, Observation
from sources.official.table import heading_name, read_table


def read_emissions(file: File) -> Contents:
    table = read_table(file, "cdp", ["company", "year", "scope", "tonnes"])
    companies: dict[str, list[Company]] = {}  # namesakes are told apart by their identifiers
    for row in table.rows:
        scope = re.fullmatch(r"(?:scope|s)?[ _]?([123])(?:[.,]0+)?", row.text("scope").lower())
        if not scope:
            raise row.bad("scope", "1, 2 or 3")
        year, name = row.needed_year("year"), row.name("company", 400)
        company = _company(row, companies.setdefault(name.casefold(), []))
        if not (figure := row.figure("tonnes")):
            continue
        if (tonnes := float(figure)) < 0:
            raise row.bad("tonnes", "nought or more")
        given = Emissions(row.number, year, int(scope[1]), tonnes)
        twins = [each for each in company.emissions if (each.year, each.scope) == given[1:3]]
        if not twins:
            company.emissions.append(given)
        elif twins[0].tonnes != tonnes:
            raise row.error(f"row {twins[0].row} gives another figure for that year and scope")
    found = [each for namesakes in companies.values() for each in namesakes if each.emissions]
    return Contents("emissions", found, notes=table.notes)


def _company(row: Row, namesakes: list[Company]) -> Company:
    isin, lei = row.identifier("isin", 12), row.identifier("lei", 20)
    for column, value in (("isin", isin), ("lei", lei)):
        if row.text(column) and not value:
            raise row.bad(column, f"an {column.upper()}")
    given = {"isin": isin, "lei": lei, "country": row.text("country")}
    given = {name: value for name, value in given.items() if value}
    fits = [
        place
        for place, each in enumerate(namesakes)
        if all(getattr(each, name).lower() in ("", value.lower()) for name, value in given.items())
    ]
    if len(fits) > 1:
        raise row.error("two companies above have this name. Give its ISIN or LEI")
    if not fits:
        fits = [len(namesakes)]
        namesakes.append(Company(row.number, row.name("company", 400), [], []))
    company = namesakes[fits[0]]
    namesakes[fits[0]] = company._replace(
        isin=company.isin or isin,
        lei=company.lei or lei,
        country=company.country or row.text("country"),
        sector=company.sector or row.text("sector", 300),
    )
    return company


def read_indicators(file: File) -> Contents:
    table = read_table(file, "indicators", ["indicator", "code|country", "year", "value"])
    gathered = catalogue.Gathered()
    indicators: dict[tuple[str, str], Indicator] = {}
    for row in table.rows:
        key = row.name("indicator"), row.text("unit")
        if key not in indicators:
            indicators[key] = _indicator(row, *key)
        is_rating = indicators[key].code == "cat_rating"
        value = ("", rating_in(row, "value")) if is_rating else (row.figure("value"), "")
        cell = Observation(
            row.number, *catalogue.place_in(row, file), row.needed_year("year"), *value
        )
        gathered.add(indicators[key], cell, row)
    found = gathered.indicators
    return Contents(catalogue.name_for(found), indicators=found, notes=table.notes)


def _indicator(row: Row, name: str, unit: str) -> Indicator:
    if not (code := catalogue.known_code(name)):
        return catalogue.unknown(name, unit)._replace(title=row.text("title", 300) or name)
    indicator = catalogue.known(code, name)
    # Claims are checked against these, so megatonnes must not pass for tonnes.
    same = catalogue.QUANTITIES[code].get("units", "pct|per_?cent(age)?")
    if unit and indicator.unit not in ("", unit) and not re.fullmatch(same, heading_name(unit)):
        raise row.bad("unit", f"the unit of {code}: {indicator.unit}")
    return indicator
