"""Which quantity a heading means, and gathering its cells."""

import re
from collections.abc import Iterable

from sources import wordlists
from sources.official.cells import Row
from sources.official.contents import KNOWN, File, Indicator, Observation
from sources.official.table import heading_name

QUANTITIES = wordlists.load(wordlists.DATA / "indicators.toml")
_LONGEST_CODE = 200


def known_code(heading: str) -> str:
    """Blank unless the heading leaves no doubt."""
    name = heading_name(heading)
    for code, quantity in QUANTITIES.items():
        shapes = [code, heading_name(quantity["title"]), *quantity.get("headings", ())]
        if fuel := quantity.get("share_of"):
            shapes.append(KNOWN["owid"]["share"].replace("FUEL", f"(?:{fuel})"))
        if any(re.fullmatch(shape, name) for shape in shapes):
            return code
    return ""


def known(code: str, heading: str) -> Indicator:
    quantity = QUANTITIES[code]
    return Indicator(code, quantity["title"], quantity.get("unit", ""), heading[:300], [])


def unknown(heading: str, unit: str = "", prefix: str = "") -> Indicator:
    code = heading_name(f"{prefix} {heading}")[:_LONGEST_CODE]
    code = f"other_{code}" if code in QUANTITIES or not code else code
    return Indicator(code, heading[:300], unit[:200], heading[:300], [])


def country_code(code: str) -> str:
    """Blank for a region or a group."""
    code = code.upper().rstrip(".")
    code = KNOWN["codes"].get(code, code)
    return code if re.fullmatch("[A-Z]{3}", code) and code not in KNOWN["groups"] else ""


def name_for(indicators: Iterable[Indicator]) -> str:
    """Files with the same quantities are versions of one data set."""
    return ", ".join(sorted(each.code for each in indicators))[:_LONGEST_CODE]


class Gathered:
    """Indicators by their codes, with one value for each place and year."""

    def __init__(self) -> None:
        self._indicators: dict[str, Indicator] = {}
        self._cells: dict[tuple[str, str, int | None], Observation] = {}

    def add(self, indicator: Indicator, cell: Observation, row: Row) -> None:
        if not cell.figure and not cell.text:
            return
        kept = self._indicators.setdefault(indicator.code, indicator)
        if kept.unit.lower() != indicator.unit.lower():
            raise row.error(f"“{kept.title}” is in “{indicator.unit}”, but “{kept.unit}” above")
        place = cell.country or cell.entity.casefold()
        first = self._cells.setdefault((indicator.code, place, cell.year), cell)
        if first is cell:
            kept.observations.append(cell)
        elif (first.figure, first.text) != (cell.figure, cell.text):
            raise row.error(f"row {first.row} gives another “{kept.title}” for {cell.entity}")

    @property
    def indicators(self) -> list[Indicator]:
        return list(self._indicators.values())


def place_in(row: Row, file: File) -> tuple[str, str]:
    """The code and the name of the row's country. The code is blank for any other place."""
    name = row.text("country") or row.name("code" if "code" in row.table.places else "country")
    typed = row.text("code") or name
    code = file.countries.get(typed.lower().replace("’", "'").replace("&", "and"), "")
    if not code and (code := country_code(typed)) not in file.countries.values():
        code = code if code.startswith("X") else ""  # ISO leaves these for anyone to assign
    if not code:
        row.table.note(f"“{name}” is not known as a country. If it is one, give its ISO code.")
    return code, name
